"""A PDF, read back as its reader sees it."""

from io import BytesIO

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

    def holds(self, secret):
        """In the text, even across lines, or else in a link or the file's metadata."""
        links = [note.get_object() for page in self.reader.pages for note in page.annotations or []]
        return secret in f"{self.text.replace(' ', '')} {links} {self.reader.metadata}" or (
            secret.encode() in self.data
        )
