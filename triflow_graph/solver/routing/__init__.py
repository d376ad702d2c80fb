"""Which cities, in what order, for how many nights, and by which legs."""
