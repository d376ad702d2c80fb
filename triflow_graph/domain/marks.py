"""The keys of `Place.extra` that importers set and the planner reads."""

from triflow_graph.domain.places import Leg, Place

WIKIDATA = "wikidata"  # the place's id there
NOTED = "noted"  # an encyclopaedia has an article on this restaurant or hotel
CHAIN = "chain"
IN_GRAND_HOTEL = "in_grand_hotel"  # a restaurant, café or bar that is priced as its hotel is
BEHIND_A_GATE = "behind_a_gate"  # a restaurant in the grounds of a sight that needs a ticket
HAS_FEE = "has_fee"  # entry costs something, but the data does not say how much
SMALL = "small"  # a museum in no more than a town house
HAS_MUSEUM = "has_museum"  # a sight with a museum of its own, which is part of the visit
BY_BOAT = "by_boat"  # on an island with no bridge. All places on one island bear the same value.
AFTER_DARK = "after_dark"  # a sight for the evening, whatever its hours: a night cruise, a night market
SUMMER_ONLY = "summer_only"  # of no use in the other seasons, whatever its hours: an open-air water park
DISHES = "dishes"  # the well-known dishes that a restaurant serves
SPECIALITIES = "specialities"  # those of them that it is named after
SITE = "site"  # the large site that a sight lies in. All sights of one site bear the same value.
PLAIN = "plain"  # from a pack of format 1. Its estimates are not fitted, so that plans saved from it keep theirs.
RANKED = "ranked"  # its prominence comes from its place in a list of the best known sights
IN_GUIDE = "in_guide"
SAVED = "saved"  # one of the traveller's own saved places
MOST_GUESTS = "most_guests"  # in one room, for a party that asks to share beyond what the price is for
ALSO_FROM = "also_from"  # the other datasets that added to the row
UNCONFIRMED = "unconfirmed"  # a live row that its service did not offer when it was asked again
JOURNEY = "journey"  # of a leg that a service offered only together with the other legs that bear this value

_INFERRING = ("osm:", "wikivoyage:", "csv:", "saved:")


def datasets_of(row: Place | Leg) -> list[str]:
    """The ids of every dataset that the row owes credit to."""
    return [row.dataset, *row.extra.get(ALSO_FROM, ())]


def has_inferred_prominence(place: Place) -> bool:
    """Whether it has no rating, and a prominence worked out from a map, a guide or a list. Others have other scales."""
    is_inferred = place.dataset.startswith(_INFERRING) or RANKED in place.extra
    return is_inferred and place.rating is None and place.prominence is not None


def has_chains_marked(place: Place) -> bool:
    """Whether it would bear the mark if it were a chain's. The map's importer sets it, though not in format 1."""
    return place.dataset.startswith("osm:") and PLAIN not in place.extra
