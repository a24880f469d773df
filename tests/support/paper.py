"""Reads a PDF as people do: its words, and its QR codes as a camera sees them."""

from contextlib import closing

import pypdfium2
import zxingcpp


def words(pdf):
    """Return each page's text, on one line."""
    with closing(pypdfium2.PdfDocument(pdf)) as pages:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


def scanned(pdf, dots_per_inch=150):
    """Return the links in each page's QR codes, sorted."""
    with closing(pypdfium2.PdfDocument(pdf)) as pages:
        images = [page.render(dots_per_inch / 72, grayscale=True).to_pil() for page in pages]
        found = [zxingcpp.read_barcodes(image, zxingcpp.BarcodeFormat.QRCode) for image in images]
    return [sorted(code.text for code in page) for page in found]
