"""A drive's sheets, drawn as PDFs."""
