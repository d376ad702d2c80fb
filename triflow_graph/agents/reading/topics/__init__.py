"""What a statement may be about. Each reader turns one kind of statement into rules."""
