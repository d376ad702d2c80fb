"""What a model may say about a request, and the words that a quote needs for a set value to be believed."""

from typing import Any

from pydantic import BaseModel, Field, field_validator

MOST_REQUIREMENTS = 40

# Each name that the model may use, and the field of the request that it feeds.
FIELDS = {
    "origin": "origin",
    "destination": "destinations",
    "region": "region",
    "city_count": "city_count",
    "in_order": "ordered",
    "nights_in_city": "nights",
    "start": "start",
    "end": "days",
    "days": "days",
    "nights": "days",
    "people": "people",
    "adults": "people",
    "children": "children",
    "budget": "budget",
    "currency": "currency",
    "house_rule": "house_rules",
    "room_type": "room_type",
    "hotel_class": "hotel_class",
    "cuisine": "cuisines",
    "avoid_cuisine": "avoid_cuisines",
    "diet": "diets",
    "meal_price_min": "meal_price",
    "meal_price_max": "meal_price",
    "mode": "modes",
    "banned_mode": "banned_modes",
    "must_see": "must_see",
    "avoid": "avoid",
    "interest": "interests",
    "wish": "wishes",
    "pace": "pace",
    "wheelchair": "wheelchair",
    "not_before": "not_before",
    "not_after": "not_after",
    "leave_after": "leave_window",
    "leave_before": "leave_window",
    "return_after": "return_window",
    "return_before": "return_window",
    "arrive_by": "arrive_by",
    "home_by": "home_by",
    "arrival_time": "arrival",
    "arrival_mode": "arrival",
    "departure_time": "departure",
    "departure_mode": "departure",
    "minutes_to_station": "departure",
    "buffer_minutes": "departure",
    "booked": "pinned",
    "closed": "closures",
}

_MODES = {
    "flight": r"fl[iy]|flew|flown|plane|air|jet|land",
    "train": r"train|rail",
    "coach": r"coach|bus",
    "ferry": r"ferr|boat|ship|sail|sea",
    "drive": r"driv|car|road|wheel\b|licen[cs]e",
    "taxi": r"taxi|cab|uber",
}
CHILD = r"kid|child|toddler|bab[yi]|infant|sons?\b|daughter|teen|little one|twins|boys?\b|girls?\b|\w+.year.old"
COMPANION = (
    r"wife|husband|partner|spouse|half\b|fianc|\w*friend|mate|buddy|colleague|honeymoon"
    r"|m[ou]m|mother|dad|father|parent|folks|brother|sister|sibling|cousin|aunt|uncle|niece|nephew|gran|in-law|both"
)
# The beginnings of words, by field and value.
CUES = {
    "house_rule": {
        "pets": r"pet|dog|cats?\b|pupp|kitten|animal|pooch|hound|labrador|poodle|terrier|retriever|spaniel|beagle"
        r"|rabbit|parrot|furry|four.legged|canine|feline",
        "smoking": r"smok|cigar|vap|pipe|light up",
        "parties": r"parties|partying|(?:a|to|the|house|birthday) party(?! of)|celebrat|get.together|gathering",
        "children": CHILD,
        "visitors": r"visitor|guests? (?:over|round|in|to)|friends? (?:over|round|com|drop|visit)|host|invit|entertain",
    },
    "room_type": {
        "entire": r"entire|whole (?:place|flat|house|home|apart)|to (?:our|my)sel|apartment|flat\b|cottage",
        "private": r"priva|own (?:bed)?room|rooms? of (?:our|my) own",
        "shared": r"shar|dorm|bunk",
        "not_shared": r"shar|dorm|bunk|stranger",
    },
    "hotel_class": {
        "economy": r"econom|cheap|basic|budget (?:hotel|room|lodg|accom|stay)|frills|hostel|(?:[12]|one|two).star",
        "midscale": r"mid|moderately priced|(?:3|three).star",
        "upscale": r"upscale|upmarket|smart|boutique|(?:4|four).star",
        "luxury": r"luxur|posh|fanc|lavish|swank|finest|high.end|top.end|(?:5|five).star",
    },
    "diet": {
        "vegetarian": r"veget|veggie|meat",
        "vegan": r"vegan|plant|animal product",
        "halal": r"halal|muslim",
        "kosher": r"kosher|kashrut",
        "gluten_free": r"gluten|co?eliac|wheat",
    },
    "pace": {
        "relaxed": r"relax|slow|easy|leisure|laz|gentl|unhurried|rush|hurry|chill|laid.back|our time|downtime",
        "moderate": r"moderate|balanc|steady|medium",
        "intensive": r"intens|pack|busy|cram|as much as|as many as|full.on|whirlwind|non.?stop|fast|every minute",
    },
    "wheelchair": {"true": r"wheelchair|step.free|accessib|mobility|stairs|steps|disab|walker|scooter|crutch"},
    "in_order": {"true": r"then\b|order|first\b|after|followed|before|finish|ending"},
    "currency": {
        "EUR": r"€|eur",
        "GBP": r"£|gbp|pound|quid|sterling",
        "JPY": r"¥|jpy|yen",
        "CNY": r"¥|cny|yuan|rmb",
        "INR": r"₹|inr|rupee",
        "CHF": r"chf|franc",
        "USD": r"\$|usd|dollar|buck",
    },
    "mode": _MODES,
    "banned_mode": _MODES,
    "arrival_mode": _MODES,
    "departure_mode": _MODES,
}
# Words that the clause must also hold, for claims that a bare number or name could not bear out.
CONTEXT = {
    "meal_price_min": r"meal|dinner|lunch|food|eat|restaurant|dining|head",
    "meal_price_max": r"meal|dinner|lunch|food|eat|restaurant|dining|head",
    "arrival_time": r"arriv|land|get (?:in|there|to)|gets in|pull|reach|touch|be there",
    "departure_time": r"leav|depart|flight|train|ferry|bus|coach|home|back|out\b|takes? off",
    "leave_after": r"leav|depart|out|set off|flight|train|go",
    "leave_before": r"leav|depart|out|set off|flight|train|go",
    "return_after": r"return|back|home",
    "return_before": r"return|back|home",
    "arrive_by": r"arriv|land|get (?:in|there|to)|reach|be there",
    "home_by": r"return|back|home",
    "not_before": r"before|until|till|after|from|earl|start|morning|up\b|sleep|lie",
    "not_after": r"by\b|after|until|till|before|late|bed|end|past",
    "booked": r"book|reserv|ticket|paid|staying at|table at",
    "closed": r"clos|shut|renovat|refurb|not open",
}


class Claim(BaseModel):
    """One thing that the request states."""

    # Read more loosely than the schema that is sent, so that one bad entry does not spoil the rest.
    quote: str = ""
    field: str = Field("", json_schema_extra={"enum": list(FIELDS)})
    value: str = ""

    @field_validator("*", mode="before")
    @classmethod
    def _as_text(cls, given: Any) -> str:
        return str(given).strip() if isinstance(given, str | int | float) else ""


class Extraction(BaseModel):
    requirements: list[Claim]
