"""What a request leaves to the planner: its dates, its stops along a drive, and where to go at all."""
