"""Simulated players' games, acted out on the simulated table and filmed."""
