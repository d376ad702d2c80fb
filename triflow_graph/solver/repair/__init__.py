"""Changes a plan that exists: for governance, for a revision, and for `check --fix`."""
