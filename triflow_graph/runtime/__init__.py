"""What the nodes stand on: a run's settings and agents, its cache, and the making of results."""
