"""A user's own constraints, from their own code."""

from triflow_graph import plan
from triflow_graph.constraints import Cap, Constraint, Fault, Filter

TRIP = {"destinations": ["Amberport"], "start": "2027-05-04", "days": 3}


def museums(result):
    return [item.name for item in result.itinerary.items("visit") if "Museum" in item.name]


class NoMuseums(Constraint):
    name = "no_museums"

    def check(self, itinerary, trip):
        faults = [Fault(f"{i.name} is a museum", i.source) for i in itinerary.items("visit") if "Museum" in i.name]
        return self.verdict("no museums", faults)


class NoMuseumsCompiled(NoMuseums):
    def compile(self, trip):
        yield Filter("sight", lambda place: "Museum" not in place.name)


class OneMuseum(Constraint):
    name = "one_museum"

    def compile(self, trip):
        yield Cap(1, weight=lambda place: "Museum" in place.name)

    def check(self, itinerary, trip):
        count = sum("Museum" in item.name for item in itinerary.items("visit"))
        return self.verdict("one museum at most", [Fault(f"{count} museums")] * (count > 1))


class NeverContent(Constraint):
    name = "never_content"

    def check(self, itinerary, trip):
        return self.verdict("", [Fault("not this one")])


def test_the_plain_trip_has_several_museums():
    assert len(museums(plan(TRIP))) > 1


def test_a_check_alone_is_honoured_by_backtracking():
    result = plan(TRIP, constraints=[NoMuseums()])
    assert result.ok and museums(result) == []
    assert result.checks[-1].rule == "no_museums"


def test_a_compiled_filter_steers_the_search():
    assert museums(plan(TRIP, constraints=[NoMuseumsCompiled()])) == []


def test_an_additive_cap_holds_through_scheduling_and_governance():
    assert len(museums(plan(TRIP, constraints=[OneMuseum()]))) == 1


def test_a_check_that_never_passes_ends_as_a_search_limit():
    result = plan(TRIP | {"days": 1}, constraints=[NeverContent()])
    assert (result.status, result.itinerary) == ("search_limit", None)
    assert "never_content" in result.message
