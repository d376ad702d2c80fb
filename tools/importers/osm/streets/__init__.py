"""The walking network and the drawn map of an extract."""
