"""From codes to a table: its plane, the cards on it, the paper that they do not explain, and groups."""
