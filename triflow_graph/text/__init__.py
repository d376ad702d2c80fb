"""One table each of clock times, months, numbers and currencies, for every reader."""
