"""Fits the weights by which the request reader tells life story from what bears on the trip, and prints their accuracy.

The remarks in scripts/remarks/ and scripts/meanings/ are model-written and model-labelled.
"""

from collections import Counter
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import expit

from triflow_graph.agents.reading.life_story import LIKELY, SURE
from triflow_graph.agents.reading.relevance import chance, features, words_of
from triflow_graph.agents.reading.sheet import Sheet

ROOT = Path(__file__).parents[1]
FOLDS = 5
PENALTY = 0.3  # on the squares of the weights
BACKGROUND_COUNTS = 2.0  # times, as such remarks are rarer among the examples than in a rambling request
Remark = tuple[list[str], bool]  # its words, and whether it is background


def remarks() -> list[Remark]:
    requests = [path for path in sorted(ROOT.glob("scripts/meanings/*.txt")) if path.stem != "none"]
    found = []
    for path in (*sorted(ROOT.glob("scripts/remarks/*.txt")), *requests):
        lines = path.read_text(encoding="utf-8").splitlines()
        found += [(words_of(Sheet(line).low), path.stem == "background") for line in lines]
    return found


def fit(examples: list[Remark]) -> dict[str, float]:
    """Logistic regression, over the features that more than one remark has."""
    known = {word for word, count in Counter(w for words, _ in examples for w in set(words)).items() if count > 1}
    rows = [features(words, known) for words, _ in examples]
    names = sorted(name for name, count in Counter(name for row in rows for name in row).items() if count > 1)
    column = {name: index for index, name in enumerate(names)}
    cells = [(index, column[name]) for index, row in enumerate(rows) for name in row if name in column]
    table = csr_matrix((np.ones(len(cells)), tuple(zip(*cells, strict=True))))
    truth = np.array([is_background for _, is_background in examples], dtype=float)
    counts = np.where(truth, BACKGROUND_COUNTS, 1)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = table @ weights
        cost = counts @ (np.logaddexp(0, scores) - truth * scores) + PENALTY * weights @ weights
        return cost, table.T @ (counts * (expit(scores) - truth)) + 2 * PENALTY * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, best.round(2).tolist(), strict=True))


def report(examples: list[Remark]) -> None:
    """Each remark is judged by weights that were fitted without it."""
    chances: dict[bool, list[float]] = {True: [], False: []}
    for fold in range(FOLDS):
        weights = fit([one for index, one in enumerate(examples) if index % FOLDS != fold])
        for words, is_background in examples[fold::FOLDS]:
            chances[is_background].append(chance(features(words, weights), weights))
    for verdict, least in (("Set aside", LIKELY), ("Not listed", SURE)):
        life, trip = (np.mean(np.array(chances[kind]) >= least) for kind in (True, False))
        print(f"{verdict}: {life:.1%} of {len(chances[True])} background, {trip:.1%} of {len(chances[False])} others")


def main() -> None:
    examples = remarks()
    report(examples)
    lines = [f"{name},{weight:g}" for name, weight in fit(examples).items()]
    target = ROOT / "triflow_graph" / "data" / "relevance.csv"
    target.write_text("\n".join(["# Fitted by scripts/build_relevance.py", *lines, ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
