"""QR codes, drawn as inline SVG."""

import segno
from markupsafe import Markup

QUIET_ZONE = 4


def qr_svg(url: str, label: str) -> Markup:
    """A QR code that opens `url`, named `label` for screen readers.

    It fills the width it is given. It carries its own white ground, because many cameras
    cannot read light on dark.
    """
    code = segno.make_qr(url, error="m")
    drawing = code.svg_inline(
        border=QUIET_ZONE, dark="#000", light="#fff", omitsize=True, svgclass="qr", lineclass=None
    )
    named = Markup('<svg role="img" aria-label="{}" shape-rendering="crispEdges"').format(label)
    return named + Markup(drawing.removeprefix("<svg"))
