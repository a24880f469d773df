"""A printable sheet, described once, as a print page (`page`) or a PDF (`pdf`).

Nothing is imported here: `page` also runs on the phone, which has no ReportLab.
"""
