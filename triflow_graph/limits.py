"""Sizes past which input is refused. Each is well above real use."""

MAX_REQUEST_CHARACTERS = 20_000
MAX_DAYS = 60
MAX_CITIES = 12
MAX_PEOPLE = 100
MAX_RULES = 100
MAX_UNDO_STEPS = 10
MAX_CHOICES = 8
MAX_TOOL_ROWS = 50_000
MAX_JSON_DEPTH = 64
MAX_WHOLE_FILE_BYTES = 512 * 1024**2  # of a file that is held in memory at once
MAX_UNPACKED_BYTES = 8 * 1024**3
