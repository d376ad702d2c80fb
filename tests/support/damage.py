"""Seeded damage to a file's text, for fuzz tests."""

import os
import random
import re

SEEDS = range(int(os.environ.get("TRIFLOW_FUZZ_SEEDS", "12")))

_ODD = [
    *("", "0", "-1", "1e999", "NaN", "9" * 400, "999.5", "25:61:00", "99991231", "00000000", "٣", "²", "İ"),
    *("null", "[]", "{}", "true", '""', '"', ",", "\n", "\0", "|", "{{", "}}", "[[", "=", "<b>", "&amp;", "%s"),
]
_TOKEN = re.compile(r'"[^"\n]*"|\w+(?:[.:]\d+)*|.', re.S)


def damaged(text, seed):
    """With a few of its words and figures replaced by odd ones, or by others of its own."""
    rng, tokens = random.Random(seed), _TOKEN.findall(text)
    values = [index for index, token in enumerate(tokens) if len(token) > 1 or token.isalnum()]
    for index in rng.sample(values, rng.randint(1, 3)):
        tokens[index] = rng.choice(_ODD) if rng.random() < 0.7 else tokens[rng.choice(values)]
    return "".join(tokens)
