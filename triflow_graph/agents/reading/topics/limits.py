"""Offers a statement to the readers of limits on the days, each only if the text has a word for it."""

from triflow_graph.agents.reading.statements import Statement
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.distances import read_figure, read_little_walking
from triflow_graph.agents.reading.topics.indoors import read_indoors
from triflow_graph.agents.reading.topics.sight_limits import read_free_sights, read_sights_a_day
from triflow_graph.agents.reading.topics.stairs import read_pushchair, read_stairs
from triflow_graph.agents.reading.topics.town_modes import read_town_modes


def read_limits(claims: Claims, statement: Statement) -> bool:
    """Whether the statement gave a figure for a limit. Other readers may find more in one that did not."""
    sheet = statement.sheet
    if sheet.mentions("stair hill climb steep slope incline uphill steps flat level"):
        read_stairs(claims, statement)
    if sheet.mentions("pushchair pram stroller bugg"):
        read_pushchair(claims, statement)
    if sheet.mentions("sight attraction activit visit thing stop place outing spot site"):
        read_sights_a_day(claims, statement)
    if sheet.mentions("free pay paid spend money fee charg cost price ticket admission entr zero"):
        read_free_sights(claims, statement)
    if sheet.mentions("dry warm indoor inside roof rain cold heat weather cover outdoor outside open interior"):
        read_indoors(claims, statement)
    may_be_a_figure = sheet.mentions("walk foot feet step driv wheel road car km kilo mile met min hour hr anything")
    if (may_be_a_figure or statement.has(r"\d+km")) and read_figure(claims, statement):
        return True
    if sheet.mentions("mobility walk leg feet"):
        read_little_walking(claims, statement)
    if sheet.mentions("mobility walk foot feet public transit tram metro subway underground tube bus taxi cab uber"):
        read_town_modes(claims, statement)
    return False
