from io import BytesIO

import pytest
from pypdf import PdfReader


@pytest.mark.parametrize("path", ["", "/history", "/standings", "/rules"])
def test_the_browsers_own_footer_prints_no_key(pad, site, scoring, new_phone, path):
    printed = new_phone(site + scoring + path).pdf(display_header_footer=True, format="A4")
    text = "".join(page.extract_text() for page in PdfReader(BytesIO(printed)).pages)
    assert "Scorepad" in text
    assert pad.scoring_key[:10] not in text
