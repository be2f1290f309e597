"""The standard error that more people cannot remove."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from bayeslab.explore.controls import Slider, Steps
from bayeslab.explore.panel import Explorer
from bayeslab.plot import style

from .noise import STUDY, WORD_SD, Variances, variances

_PEOPLE = np.geomspace(10, 3000, 60)


class Precision(NamedTuple):
    people: int
    words: int
    here: Variances
    along: Variances


def compute(people: int, words: int, word_sd: float) -> Precision:
    return Precision(people, words, variances(people, words, word_sd), variances(_PEOPLE, words, word_sd))


def draw(study: Precision, ax: Axes) -> None:
    x, ticks = np.log(_PEOPLE), [10, 30, 100, 300, 1000, 3000]
    style.frame(
        ax, x=(2.2, 8.1), y=(-5, 65), xlabel="Participants", ylabel="Standard error of the effect (ms)"
    )
    ax.set_xticks(np.log(ticks), [f"{each:,}" for each in ticks])
    style.curve(ax, x, study.along.se, style.DATA, "the real standard error", near=6.5)
    style.curve(ax, x, study.along.averaged_se, style.NEUTRAL, "what averaging reports", near=3.4)
    style.dot(ax, np.log(study.people), study.here.se, style.DATA)
    style.dot(ax, np.log(study.people), study.here.averaged_se, style.NEUTRAL)


def describe(study: Precision) -> str:
    floor = study.here.words**0.5
    return (
        f"With {study.people:,} people and {study.words} words per list, the standard error is {study.here.se:.1f} ms, "
        f"and averaging reports {study.here.averaged_se:.1f} ms. "
    ) + (
        f"No number of people brings it below {floor:.1f} ms."
        if floor
        else "The words are all alike, so there is no floor."
    )


more_people = Explorer(
    controls={
        "people": Steps("Participants", [10, 15, 20, 30, 50, 100, 200, 300, 500, 1000, 3000], value=30),
        "words": Steps("Words per list", [5, 10, 15, 20, 30, 40, 60, 100, 150], value=10),
        "word_sd": Slider("SD of the words (ms)", 0, 80, 5, value=WORD_SD),
    },
    compute=compute,
    draw=draw,
    describe=describe,
    assumes=STUDY,
)
