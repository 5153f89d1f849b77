"""A PDF, read back as its reader sees it."""

from io import BytesIO

import segno
from PIL import Image
from pypdf import PdfReader

A4, LETTER = (210, 297), (216, 279)


class Printed:
    def __init__(self, data):
        self.data, self.reader = data, PdfReader(BytesIO(data))
        self.pages = [" ".join(page.extract_text().split()) for page in self.reader.pages]
        self.text = " ".join(self.pages)

    @property
    def millimetres(self):
        """The paper's size, which is the same on every page."""
        boxes = (page.mediabox for page in self.reader.pages)
        (size,) = {(round(box.width / 72 * 25.4), round(box.height / 72 * 25.4)) for box in boxes}
        return size

    def sizes_of(self, said=""):
        """The sizes in points of each piece of text that has this in it."""
        found = set()

        def note(text, page_matrix, text_matrix, _font, size):
            if text.strip() and said in text:
                found.add(round(size * abs(page_matrix[3] * text_matrix[3]), 1))

        for page in self.reader.pages:
            page.extract_text(visitor_text=note)
        return found

    def holds(self, secret):
        """In the text, even across lines, or else in a link or the file's metadata."""
        links = [note.get_object() for page in self.reader.pages for note in page.annotations or []]
        return secret in f"{self.text.replace(' ', '')} {links} {self.reader.metadata}" or (
            secret.encode() in self.data
        )


def has_code(pdf_page, url):
    """Whether the page's pictures are that address's QR code and nothing else."""
    rows = list(segno.make_qr(url, error="m").matrix_iter(border=4))
    wanted = bytes(0 if dark else 255 for row in rows for dark in row)
    size = (len(rows), len(rows))
    images = (found.image.convert("L") for found in pdf_page.images)
    return {image.resize(size, Image.Resampling.NEAREST).tobytes() for image in images} == {wanted}
