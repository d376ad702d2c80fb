from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from triflow_graph.solver.selection.program import Program, sum_of


@given(st.lists(st.tuples(st.integers(-5, 20), st.integers(1, 9)), min_size=1, max_size=7), st.integers(0, 25))
def test_an_exact_solution_is_the_best_of_all(items, room):
    program = Program()
    variables = [program.variable(gain) for gain, _ in items]
    program.require([(variable, size) for variable, (_, size) in zip(variables, items, strict=True)], high=room)

    def total(taken, column):
        return sum(item[column] * count for item, count in zip(items, taken, strict=True))

    best = max(total(taken, 0) for taken in product((0, 1), repeat=len(items)) if total(taken, 1) <= room)
    found = program.solve(exact=True)
    assert total(found, 1) <= room
    assert total(found, 0) == best


def test_rows_that_only_fractions_could_meet_have_no_solution():
    program = Program()
    program.require([(program.variable(), 2), (program.variable(), 2)], 1, 1)
    assert program.solve(exact=False) is None


def test_a_row_that_needs_one_of_nothing_has_no_solution():
    program = Program()
    program.variable(1)
    program.require(sum_of([]), low=1)
    assert program.solve(exact=False) is None
