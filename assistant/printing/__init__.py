"""From decks to paper: card pictures, print jobs and the audit of a printed set."""
