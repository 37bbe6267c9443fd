"""Simulated players and filmed games, for the demo, the forecast, tests and benchmarks."""
