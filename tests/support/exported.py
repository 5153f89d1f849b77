"""A pad's rubbers as its export tells them, for tests that look at nothing but the pages."""


def rubbers_in(phone, link):
    """Each rubber that counts, as "2025-04-03 Anna & Calle, Bo & David: 9 10".

    The numbers are the tricks of the pair that is named first, with "+ns3" for honours.
    """
    return [_in_words(rubber) for rubber in phone.client.get(f"{link}/pad.json").json["rubbers"]]


def _in_words(rubber):
    deals = [deal for game in rubber["games"] for deal in game["deals"]] + rubber["not_counted"]
    told = ("+".join(str(d[key]) for key in _FACTS if key in d) or d["kind"] for d in deals)
    pairs = "{north} & {south}, {east} & {west}".format(**rubber["seats"])
    return f"{rubber['date']} {pairs}: {' '.join(told)}"


_FACTS = ("ns_tricks", "honours", "bidder")
