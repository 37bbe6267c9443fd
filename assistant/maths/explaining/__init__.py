"""Findings in; reasons, named mistakes and mends out."""
