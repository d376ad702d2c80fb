"""Fits the weights by which the request reader tells what a remark means. `--check` prints their accuracy instead.

The remarks in scripts/meanings/ and scripts/remarks/ are model-written and model-labelled.
"""

import random
import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import log_softmax

from triflow_graph.agents.reading.gist import LIKELY, MEANINGS, SURE, Weights, chances, cues
from triflow_graph.agents.reading.relevance import words_of
from triflow_graph.agents.reading.sheet import Sheet

ROOT = Path(__file__).parents[1]
PENALTY = 0.1  # on the squares of the weights
LEAST_WEIGHT = 0.1  # smaller ones are left out of the file
STORIES = 1200  # so many remarks of life story stand for "none" as well
Remark = tuple[list[str], int]  # its words, and the index of its meaning


def lines_of(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def remarks() -> list[Remark]:
    folder = ROOT / "scripts" / "meanings"
    lines = [(line, index) for index, name in enumerate(MEANINGS) for line in lines_of(folder / f"{name}.txt")]
    stories = random.Random(0).sample(lines_of(ROOT / "scripts" / "remarks" / "background.txt"), STORIES)
    lines += [(re.sub(r"(?<= )[A-Z][a-z]+", "Xxx", story), 0) for story in stories]
    return [(words_of(Sheet(line).low), index) for line, index in lines]


def in_company(examples: list[Remark]) -> list[Remark]:
    """Each again beside a short remark of no meaning, as it would stand in a request."""
    rng, idle = random.Random(0), [words for words, index in examples if not index and len(words) < 9]
    return [(rng.choice((words + rng.choice(idle), rng.choice(idle) + words)), index) for words, index in examples]


def fit(examples: list[Remark]) -> Weights:
    """Multinomial logistic regression, over the cues that more than one remark has."""
    known = {word for word, count in Counter(w for words, _ in examples for w in set(words)).items() if count > 1}
    names = sorted(cue for cue, count in Counter(c for w, _ in examples for c in cues(w, known)).items() if count > 1)
    column = {name: index for index, name in enumerate(names)}
    examples = examples + in_company(examples)
    cells = [(row, column[cue]) for row, (w, _) in enumerate(examples) for cue in cues(w, known) if cue in column]
    table = csr_matrix((np.ones(len(cells)), tuple(zip(*cells, strict=True))))
    truth = np.eye(len(MEANINGS))[[index for _, index in examples]]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logs = log_softmax(table @ weights.reshape(-1, len(MEANINGS)), axis=1)
        slopes = table.T @ (np.exp(logs) - truth)
        return PENALTY * weights @ weights - (truth * logs).sum(), slopes.ravel() + 2 * PENALTY * weights

    start, options = np.zeros(len(names) * len(MEANINGS)), {"maxiter": 100, "maxcor": 5}
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x.reshape(-1, len(MEANINGS))
    rows = {name: as_text(row) for name, row in zip(names, best, strict=True)}
    return {name: row for name, row in rows.items() if row or name in known}


def as_text(row: np.ndarray) -> str:
    return " ".join(f"{index} {round(10 * row[index])}" for index in np.flatnonzero(abs(row) >= LEAST_WEIGHT))


def report(examples: list[Remark]) -> None:
    """Every fifth remark is judged by weights that were fitted on the others."""
    weights = fit([one for index, one in enumerate(examples) if index % 5])
    guesses = [(chances(cues(words, weights), weights), truth) for words, truth in examples[::5]]
    for least in (LIKELY, SURE):
        said = [(int(np.argmax(odds)), truth) for odds, truth in guesses if max(odds[1:]) >= least]
        right, meaningful = sum(guess == truth for guess, truth in said), sum(truth > 0 for _, truth in guesses)
        print(f"At {least}: {right / meaningful:.1%} of {meaningful} are known, and {right / len(said):.1%} rightly")


def main() -> None:
    if "--check" in sys.argv:
        report(remarks())
        return
    lines = [f"{name},{row}" for name, row in fit(remarks()).items()]
    target = ROOT / "triflow_graph" / "data" / "gists.csv"
    target.write_text("\n".join(["# Fitted by scripts/build_gists.py", *lines, ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
