"""Says why: why a place won, what to confirm, and why there is no plan."""
