"""The `triflow` command."""

import gc
import os

# Loading the libraries makes many objects and little garbage. Searching them took a quarter of a run.
gc.set_threshold(1_000_000)
# Our arrays are small, and starting numpy's pool of threads takes longer than it could save.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# To find its plugins, Pydantic reads the metadata of every installed package. The command uses none.
os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
