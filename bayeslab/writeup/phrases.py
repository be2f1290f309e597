"""Words and numbers that every design's write-up shares."""

import math
import re
from collections.abc import Iterable, Sequence

from ..core.arguments import Array
from ..core.spreads import unequal_sds
from ..core.wording import format_input, format_interval, share
from .runs import tidied, verbatim

_SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_JOINS_ON = re.compile(r"(because|since|as|to|in order|so that|so as|for|on|from|following|based on)\b")


def sentences(*parts: str) -> str:
    """Join those that have anything to say."""
    return " ".join(filter(None, parts))


def counted(number: int, noun: str = "", plural: str = "") -> str:
    """Write "one pair", "three pairs" or "12 pairs"."""
    numeral = _SMALL_NUMBERS[number] if number < 10 else f"{number:,}"
    return sentences(numeral, noun if number == 1 or not noun else plural or f"{noun}s")


def roughly(value: float, digits: int = 2) -> str:
    return format_input(float(f"{value:.{digits}g}"))


def is_share(symbol: str, value: float) -> str:
    """Write "R² = .250" or "R² < .001"."""
    return f"{symbol} = {share(value)}".replace("= <", "<").replace("= >", ">")


def finest(samples: Iterable[tuple[float | None, int]]) -> float:
    """The `spread` that suits the most precise of some means, given each one's SD and n, so that all match."""
    return min((sd * min(4 / math.sqrt(n), 1) for sd, n in samples if sd), default=1)


def estimate(value: float, lower: float, upper: float, *, kind: str = "CI") -> str:
    """Write "1.20, 95% CI [0.40, 2.00]"."""
    return f", 95% {kind} ".join(format_interval(value, lower, upper))


def about_spreads(groups: Sequence[Array], comparisons: Sequence[Array], below: float) -> str:
    """The sentence on groups whose SDs differ enough to matter, though the user or the test went on."""
    if not (found := unequal_sds(groups, comparisons, below)):
        return ""
    low, high = (
        roughly(end(sd for sd, each in zip(found[0], groups, strict=True) if len(each) > 1), 3)
        for end in (min, max)
    )
    return (
        f"The groups' SDs differed, from {low} to {high}. The analysis assumes that they are equal, so it may over- or "
        "understate the evidence."
    )


def each_labelled(labels: Iterable[str], cautions: Iterable[str]) -> str:
    """The cautions of the first few studies or tests that have any, each under its label."""
    told = [f"For {label}: {each}" for label, each in zip(labels, cautions, strict=True) if each]
    return sentences(
        *told[:3], f"There were such doubts about {counted(len(told) - 3)} more." if told[3:] else ""
    )


def rationale(reason: str) -> str:
    """The user's reason for the prior as a sentence, whether it was typed as one or as a clause."""
    if not isinstance(reason, str):
        raise TypeError('reason says in words why you chose the prior, as in reason="because ...".')
    if not (words := tidied(reason)):
        return ""
    if words.startswith("Because ") and "," not in words:
        words = f"b{words[1:]}"
    opening = "We chose this prior" + " because" * (not _JOINS_ON.match(words))
    stop = "" if re.search(r"[.!?。][\"'”’)]?$", words) else "."
    return sentences(opening * words[0].islower(), verbatim(words) + stop)
