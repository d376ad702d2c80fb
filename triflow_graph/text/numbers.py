"""English words for numbers."""

_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PLACES = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)

CARDINALS = {word: number for number, word in enumerate(f"zero {_SMALL} eighteen nineteen".split())}
CARDINALS |= {word: 10 * number for number, word in enumerate(_TENS.split(), 2)} | {"fourty": 40}
ORDINALS = {word: number for number, word in enumerate(_PLACES.split(), 1)} | {"thirtieth": 30}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9, "trillion": 10**12}

# The longest first, so that "sixteen" is not read as "six".
CARDINAL = "|".join(sorted(CARDINALS.keys() - {"zero"}, key=lambda word: (-len(word), word)))
ORDINAL = "|".join(ORDINALS)


def small_number(word: str) -> int | None:
    """The value of "3", "3rd", "three" or "third"."""
    word = word.lower()
    figures = word[:-2] if word.endswith(("st", "nd", "rd", "th")) else word
    if figures.isdecimal():
        return int(figures)
    return CARDINALS.get(word, ORDINALS.get(word))


def ordinal(number: int) -> str:
    """As in "1st" and "12th"."""
    ending = "th" if 3 < number % 100 < 21 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
