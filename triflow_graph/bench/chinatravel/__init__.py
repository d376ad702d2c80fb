"""ChinaTravel: its queries, its plan format, its labels and its scores."""
