"""A whole class: its list of names, its seating, and a lesson at every table."""
