"""A home town that the data does not link."""

from triflow_graph.domain.request import Request
from triflow_graph.solver.shaping.base import Atlas, Shaped


def stay_alone(request: Request) -> Shaped:
    """The request without its journey there and back."""
    note = f"Nothing in the data links {request.origin}, so only the stay is planned."
    return Shaped(request.model_copy(update={"origin": None, "home": request.origin}), note)


def without_unlinked_home(request: Request, atlas: Atlas) -> Shaped | None:
    """A timetable that runs on other dates is a link: the answer is then a no that offers those dates."""
    home = request.origin
    if home is None or request.anywhere:
        return None
    trip = atlas.problem_for(request).trip
    if trip.policy.full_days_only or any(home in link for link in trip.world.links):
        return None
    pairs = (pair for city in trip.bases for pair in ((home, city), (city, home)))
    return None if any(atlas.ever_joins(*pair) for pair in pairs) else stay_alone(request)
