"""Distances, and the words that make a limit of a figure."""

import re

DISTANCE = (
    r"(?:\d+ ?(?:-|to|or) ?)?(?P<n>\d{1,6}(?:[.,]\d+)?|half an?(?= )|an?(?= )|a couple(?: of)?)[- ]?"
    r"(?P<unit>kms?|k|kilomet\w+|miles?|mi|m|met(?:er|re)s?|mtrs?|yards?|steps)(?P<half> and a half)?"
)
WALKING_KMH = 4.5
_KM_IN = {"k": 1, "mi": 1.609, "m": 0.001, "y": 0.000914, "s": 0.00075}
LIMITING = (
    r"no|not|never|nothing|max\w*|most|under|less|below|within|limit\w*|cap\w*|up to|only|tops|manages?|keep|can|than"
    r"|short|exceed\w*|longest|tire[sd]?|enough|plenty|anything over|if[\w ]+ (?:over|longer|further)"
)
A_DAY = r"(?:a|per|each|every|any|in a|in 1)(?: \w+)? day|daily|/ ?day"


def km_of(distance: re.Match[str]) -> float:
    """For a match of DISTANCE."""
    figure, unit = distance["n"], distance["unit"]
    number = (
        float(figure.replace(",", ".")) if figure[0].isdigit() else {"h": 0.5}.get(figure[0], 1 + ("cou" in figure))
    )
    number += 0.5 if distance["half"] else 0
    return round(number * _KM_IN["mi" if unit.startswith("mi") else unit[0]], 2)
