"""A p-value as the tail of what guessing predicts."""

from matplotlib.axes import Axes

from bayeslab.core.wording import format_percent
from bayeslab.explore.controls import Slider, Switch
from bayeslab.explore.panel import Explorer
from bayeslab.plot import style

from .tails import Tail, draw_tail, fixed_trials

CUPS = 12


def compute(right: int, two_sided: bool) -> Tail:
    return fixed_trials(right, CUPS, two_sided=two_sided)


def draw(tail: Tail, ax: Axes) -> None:
    draw_tail(tail, ax, highest_score=CUPS, top=0.28, xlabel=f"Right answers out of {CUPS}")
    ax.set_xticks(range(CUPS + 1))
    style.title(ax, f"The solid bars add up to {tail.p_in_words}")


def describe(tail: Tail) -> str:
    return (
        f"Someone who is guessing scores exactly {tail.observed} out of {CUPS} in "
        f"{format_percent(tail.chances[tail.observed])} of tastings. That score and the more extreme ones "
        f"(the solid bars) make up {format_percent(round(tail.p_value, 12))} of tastings, so {tail.p_in_words}."
    )


guessing_tail = Explorer(
    controls={
        "right": Slider("Right answers", CUPS // 2, CUPS, 1, value=9),
        "two_sided": Switch("Two-sided"),
    },
    compute=compute,
    draw=draw,
    describe=describe,
    assumes=f"{CUPS} cups, a number set in advance. H0 says that each answer is a guess, right half of the time. "
    "Two-sided also counts the scores that lie as far below the middle.",
)
