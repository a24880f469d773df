"""Makes the QR codes that the pages, the PDFs and the terminal show."""

import qrcode


def matrix(text: str, *, small: bool = False) -> list[list[bool]]:
    """Return the rows of the code's modules, with its light border. A dark module is True.

    A `small` code has less error correction, which is enough on a screen.
    """
    code = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_L if small else qrcode.ERROR_CORRECT_M)
    code.add_data(text)
    return code.get_matrix()


def svg_path(text: str) -> tuple[int, str]:
    """Return the code's width in modules, and an SVG path of its dark modules."""
    rows = matrix(text)
    return len(rows), "".join(
        f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark
    )
