"""A budget in a currency that no rate converts."""

from triflow_graph.domain.money import format_money
from triflow_graph.domain.request import Request, UnconvertedBudget
from triflow_graph.domain.rules import OwnBed, Spend
from triflow_graph.solver.shaping.base import Shaped


def without_foreign_budget(request: Request) -> Shaped | None:
    """The request in the destination's currency. None if it has other amounts, which would change their meaning."""
    if request.budget is None or request.currency is None or request.meal_price:
        return None
    if any(isinstance(rule, Spend) or (isinstance(rule, OwnBed) and rule.price) for rule in request.rules):
        return None
    aside = UnconvertedBudget(amount=request.budget, currency=request.currency)
    note = (
        f"There is no exchange rate for {aside.currency}, so the plan is costed in the local currency, and the budget "
        f"of {format_money(aside.amount, aside.currency)} does not limit it."
    )
    return Shaped(request.model_copy(update={"budget": None, "currency": None, "unconverted_budget": aside}), note)
