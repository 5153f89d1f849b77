"""A simulated evening: what is really played, and up to three phones that try to record it.

truth      deals the cards
phone      is the page's script
player     is the person who holds it, and `scorer` is what they tap
answers    is what they say when they are asked
repairs    is all that they may correct afterwards
transport  takes their requests to the pad
over_http  does so through the web application, with the fields that `forms` fills in
run        keeps the time, and sends old requests again
check      compares the pad with the truth, and `story` tells an evening that fails
"""
