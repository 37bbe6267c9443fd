"""The application: decks, the judge, games, the store, the pages and the command line."""

import os

# Before numpy loads. Its matrices here are small, and idle OpenBLAS threads spin, doubling the CPU used.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
