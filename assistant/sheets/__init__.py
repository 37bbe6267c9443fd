"""Spreadsheets in and out: files or pasted text to numbered rows of text, and rows to files."""
