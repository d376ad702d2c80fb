"""A small integer programme, solved by HiGHS."""

from collections.abc import Iterable

import highspy
import numpy as np
from numpy.typing import NDArray

from triflow_graph.solver.deadline import SearchLimitError, seconds_to_search

INFINITY = float("inf")
LinearSum = Iterable[tuple[int, float]]

_CORE_SIZE = 30
_NODE_LIMIT = 20_000  # a count, not a time, so that the answer does not depend on the machine
_GAP = 0.15
_EXACT_GAP = 0.5  # an exact objective is a whole number, bar its tie-break


def sum_of(variables: Iterable[int]) -> list[tuple[int, float]]:
    return [(variable, 1) for variable in variables]


class Program:
    """Maximises over non-negative integers."""

    def __init__(self) -> None:
        self._gains: list[float] = []
        self._most: list[float] = []
        self._bounds: list[tuple[float, float]] = []
        self._row_starts = [0]
        self._columns: list[int] = []
        self._weights: list[float] = []
        self._contradiction = False

    def variable(self, gain: float = 0, most: int = 1) -> int:
        self._gains.append(gain)
        self._most.append(most)
        return len(self._gains) - 1

    def require(self, row: LinearSum, low: float = -INFINITY, high: float = INFINITY) -> None:
        merged: dict[int, float] = {}
        for column, weight in row:
            merged[column] = merged.get(column, 0) + weight
        if not merged:
            self._contradiction |= not low <= 0 <= high
            return
        self._columns += merged
        self._weights += merged.values()
        self._row_starts.append(len(self._columns))
        self._bounds.append((low, high))

    def solve(self, *, exact: bool) -> list[int] | None:
        """Values, or None if there are provably none. Unless `exact`, near the best will do.

        Raises SearchLimitError.
        """
        if self._contradiction or not self._gains:
            return None if self._contradiction else []
        low, high = np.zeros(len(self._gains)), np.array(self._most, dtype=float)
        relaxed = self._run(low, high, integer=False, gap=0)
        if relaxed is None:
            return None
        values, reduced = relaxed
        fractional = np.abs(values - values.round()) > 1e-7
        if fractional.any() and not exact:
            # Nearly every choice is settled by the relaxation. Search the close calls first.
            free = fractional.copy()
            free[np.argsort(np.abs(reduced), kind="stable")[: _CORE_SIZE + len(self._bounds) // 2]] = True
            settled = values.round()
            core = self._run(np.where(free, low, settled), np.where(free, high, settled), integer=True, gap=_GAP)
            if core is not None:
                return [int(value) for value in core[0].round()]
        if fractional.any():
            whole = self._run(low, high, integer=True, gap=_EXACT_GAP if exact else _GAP)
            if whole is None:
                return None
            values = whole[0]
        return [int(value) for value in values.round()]

    def _run(
        self, low: NDArray[np.float64], high: NDArray[np.float64], *, integer: bool, gap: float
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]] | None:
        model = highspy.HighsLp()
        model.num_col_, model.num_row_ = len(self._gains), len(self._bounds)
        model.col_cost_, model.col_lower_, model.col_upper_ = -np.array(self._gains, dtype=float), low, high
        bounds = np.array(self._bounds, dtype=float).reshape(-1, 2)
        model.row_lower_, model.row_upper_ = bounds[:, 0].copy(), bounds[:, 1].copy()
        matrix = model.a_matrix_
        matrix.format_ = highspy.MatrixFormat.kRowwise
        matrix.start_, matrix.index_, matrix.value_ = self._row_starts, self._columns, self._weights
        if integer:
            model.integrality_ = [highspy.HighsVarType.kInteger] * len(self._gains)
        solver = highspy.Highs()  # type: ignore[no-untyped-call]
        options: dict[str, bool | int | float | str] = {
            "output_flag": False,
            "threads": 1,
            "time_limit": seconds_to_search(),
            "presolve": "on" if integer else "off",
            "mip_rel_gap": 0.0,
            "mip_abs_gap": float(gap),
            "mip_max_nodes": _NODE_LIMIT,
            "mip_feasibility_tolerance": 1e-9,
            "mip_heuristic_run_feasibility_jump": False,
            "mip_heuristic_run_rins": False,
            "mip_heuristic_run_rens": False,
            "mip_heuristic_run_root_reduced_cost": False,
            "mip_allow_restart": False,
        }
        for name, value in options.items():
            solver.setOptionValue(name, value)
        solver.passModel(model)
        solver.run()
        if solver.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
            return None
        if solver.getInfo().primal_solution_status != highspy.kSolutionStatusFeasible:
            raise SearchLimitError
        solution = solver.getSolution()
        return np.array(solution.col_value), np.array(solution.col_dual)
