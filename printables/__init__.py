"""Faces in; PDF, SVG and PNG out. Owns the QR patterns and the card's geometry."""
