"""Reads tables and rosters that are pasted from a spreadsheet, and puts them into a draft."""
