"""Simulated studies as researchers would save them: honest ones, and ones with a fault."""

import numpy as np
import pandas as pd

MEASURES = {
    "normal": lambda rng, n: rng.normal(*rng.choice([(0, 1), (50, 10), (100, 15), (4, 1)]), n).round(
        rng.integers(1, 3)
    ),
    "times": lambda rng, n: rng.lognormal(6.3, rng.uniform(0.15, 0.5), n).round(),
    "ratings": lambda rng, n: rng.normal(rng.uniform(2.5, 5), 1.3, n).round().clip(1, rng.choice([5, 7])),
    "counts": lambda rng, n: rng.poisson(
        rng.uniform(1, 10) * rng.choice([np.ones(n), rng.gamma(3, 1 / 3, n)])
    ),
}


def background(rng, n):
    """Columns whose values repeat, though every row is another person."""
    days = np.datetime64("2026-03-02") + np.sort(rng.integers(0, rng.integers(3, 30), n))
    return {
        "age": rng.integers(18, rng.choice([24, 30, 65]), n),
        "sex": rng.choice(["f", "m", "other"], n, p=[0.6, 0.36, 0.04]),
        "date": days.astype(str),
        "order": np.resize(
            np.array([[1, 2, 3, 4], ["A", "B", "C", "D"]][rng.integers(2)])[: rng.integers(2, 5)], n
        ),
        "mood": rng.integers(1, 8, n),
        "turn": np.arange(n) % rng.choice([2, 4, 6, 8]) + 1,
        "room": np.arange(n) // 22 + 1,
    }


def ids(rng, n):
    return [np.arange(n) + 1, np.arange(n) + 101, np.array([f"S{each + 1:02}" for each in range(n)])][
        rng.integers(3)
    ]


def some_of(rng, columns):
    return {
        str(name): columns[name] for name in rng.permutation(list(columns))[: rng.integers(len(columns) + 1)]
    }


def long_study(rng, measure):
    sizes = rng.integers(8, rng.choice([20, 60, 150]), 2)
    n, group = sizes.sum(), np.repeat(["a", "b"], sizes)
    columns = {
        "group": rng.permutation(group) if rng.random() < 0.5 else group,
        **some_of(rng, background(rng, n)),
    }
    return pd.DataFrame(
        ({"code": ids(rng, n)} if rng.random() < 0.5 else {}) | columns | {"score": MEASURES[measure](rng, n)}
    )


def wide_study(rng, measure):
    n = rng.integers(8, 80)
    scores = MEASURES[measure](rng, 2 * n)
    columns = some_of(rng, {"code": ids(rng, n), **background(rng, n)})
    return pd.DataFrame(columns | {"a": scores[:n], "b": scores[n:]})


def side_by_side(rng, measure):
    first, second = rng.integers(5, 30, 2)
    scores = MEASURES[measure](rng, first + second)
    return pd.DataFrame({"a": pd.Series(scores[:first]), "b": pd.Series(scores[first:])})


def trial_study(rng, measure):
    """No effect, a row for each trial, and the people in a column whose name says nothing."""
    people, trials = 2 * rng.integers(4, 25), rng.choice([2, 3, 5, 10, 20, 40])
    person = np.repeat(np.arange(people), trials)
    numbering = ids(rng, people) if rng.random() < 0.7 else np.tile(ids(rng, people // 2), 2)
    scores = MEASURES[measure](rng, len(person))
    if measure in ("normal", "times"):
        scores = (scores + rng.normal(0, 0.5 * scores.std(), people)[person]).round(2)
    columns = {"who": numbering[person], "group": np.where(person < people // 2, "a", "b"), "score": scores}
    extras = {"trial": np.tile(np.arange(trials) + 1, people), "age": rng.integers(18, 40, people)[person]}
    table = pd.DataFrame(columns | some_of(rng, extras))
    table = table[rng.random(len(table)) > rng.choice([0, 0.1])]
    return table.sample(frac=1, random_state=rng) if rng.random() < 0.25 else table


def with_slip(rng, measure):
    """A study in which one score got a digit twice, or lost its decimal point."""
    table = long_study(rng, measure)
    row = rng.choice(np.flatnonzero(table["score"].abs() >= 1))
    typed = f"{table['score'][row]:g}"
    slipped = float(typed.replace(".", "") if "." in typed else typed + typed[-1])
    return table.assign(score=table["score"].mask(table.index == row, slipped)), slipped
