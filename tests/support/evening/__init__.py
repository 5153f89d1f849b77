"""Simulated evenings: what is really played, and up to three phones that try to record it.

truth      deals the cards, and `sides` tells them with the seats that a screen or the pad has
phone      is the page's script
player     is the person who holds it, and `scorer` is what they tap
answers    is what they say when they are asked
repairs    is all that they may correct afterwards
transport  takes their requests to the pad
over_http  does so through the web application, with the fields that `forms` fills in
away       is a phone that scores an earlier evening with no connection
run        keeps the time, makes the server's clock jump, and sends old requests again
check      compares the pad with the truth, and `story` tells an evening that fails
"""
