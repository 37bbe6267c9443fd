"""Decks and their cards: the model, card codes, files, proofreading and generators."""
