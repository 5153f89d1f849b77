"""QR codes in a page."""

import re

import segno


def drawing_of(url):
    """The `d` of the SVG path that draws this address's code."""
    svg = segno.make_qr(url, error="m").svg_inline(border=4, light="#fff")
    return re.findall(r' d="(.+?)"', svg)[-1]


def drawings_in(element):
    """The same for each code in this part of a page."""
    return [code.select("path")[-1]["d"] for code in element.select("svg.qr")]
