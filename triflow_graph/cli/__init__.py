"""The `triflow` command."""

import os

# Our arrays are small, and starting numpy's pool of threads takes longer than it could save.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
