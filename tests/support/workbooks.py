"""Makes XLSX files to upload."""

from io import BytesIO

from openpyxl import Workbook


def workbook(**sheets):
    """Return a workbook's bytes, given each sheet's rows by its name."""
    book, content = Workbook(), BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()
