"""A guide's judgement of a city's places."""
