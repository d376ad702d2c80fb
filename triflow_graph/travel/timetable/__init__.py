"""Public transport: the stored timetable, and the search for rides in it."""
