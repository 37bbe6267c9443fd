"""Lay cards on a table and film them, so that everything can be tried with no printer or camera."""

from vision.simulator.conditions import CONDITIONS, Condition
from vision.simulator.items import Card, Glare, Hand, Item, Paper, Pencil, Thumb
from vision.simulator.studio import Studio

__all__ = ["CONDITIONS", "Card", "Condition", "Glare", "Hand", "Item", "Paper", "Pencil", "Studio", "Thumb"]
