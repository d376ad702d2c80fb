"""The names of months and weekdays. In English whatever the locale, unlike those of Python's calendar module."""

import datetime as dt

# English first, then German, French, Spanish and Italian. Without accents, as `fold` leaves them.
MONTH_NAMES = (
    ("january", "januar", "janvier", "enero", "gennaio"),
    ("february", "februar", "fevrier", "febrero", "febbraio"),
    ("march", "marz", "mars", "marzo"),
    ("april", "avril", "abril", "aprile"),
    ("may", "mai", "mayo", "maggio"),
    ("june", "juni", "juin", "junio", "giugno"),
    ("july", "juli", "juillet", "julio", "luglio"),
    ("august", "aout", "agosto"),
    ("september", "septembre", "septiembre", "settembre"),
    ("october", "oktober", "octobre", "octubre", "ottobre"),
    ("november", "novembre", "noviembre"),
    ("december", "dezember", "decembre", "diciembre", "dicembre"),
)
WEEKDAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = tuple(names[0][:3] for names in MONTH_NAMES)
WEEKDAYS = tuple(name[:3] for name in WEEKDAY_NAMES)
SPREADSHEET_EPOCH = dt.date(1899, 12, 30)

# Patterns for the English names, whole or short. The first three letters of a match are in MONTHS or WEEKDAYS.
MONTH = "|".join([*(names[0] for names in MONTH_NAMES), "sept", *MONTHS])
WEEKDAY = "|".join([*WEEKDAY_NAMES, "tues", "weds", "thurs", "thur", *WEEKDAYS])

_NUMBERS = {name: number for number, names in enumerate(MONTH_NAMES, 1) for name in names} | {"sept": 9}
_NUMBERS |= {name[:3]: number for name, number in _NUMBERS.items() if not name.startswith("jui")}


def month_number(word: str) -> int | None:
    """From 1, for a folded name in any of the languages, whole or cut to three letters."""
    return _NUMBERS.get(word)
