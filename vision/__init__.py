"""Pixels in; located codes and groups of cards out."""
