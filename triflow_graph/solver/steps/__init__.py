"""What each planning step offers its chooser, and how the choice is validated."""
