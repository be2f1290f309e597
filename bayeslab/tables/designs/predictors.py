"""A predictor or a covariate as numbers: amounts as they are, and two categories as 0 and 1."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...core.arguments import Array
from ...core.record import Coded
from ...core.refusal import Mend
from ...core.samples.coding import coding_of
from ...core.samples.sample import is_constant
from ...core.spelling import folded, number_in, quoted, typed
from ...core.wording import format_list
from ..levels import Levels
from ..selection import Selection

_CATEGORY_NAME = re.compile(
    r"(.*[ _.])?(group|grp|condition|cond|arm|category|ethnicity|race|gender|sex|country|site)([ _.].*)?",
    re.IGNORECASE,
)


class ManyCategories(Exception):
    """A column that was wanted as numbers holds more than two categories."""

    def __init__(self, column: str, cause: str, *mends: Mend) -> None:
        self.column, self.cause, self.mends = column, cause, mends


def sorted_by_kind(table: pd.DataFrame, columns: Sequence[str]) -> tuple[list[str], list[str]]:
    """The columns that hold amounts, and those that hold categories."""

    def holds_amounts(column: str) -> bool:
        if table[column].dtype.kind in "iufmM":
            return True
        levels = Levels.of(table, column)
        numerals = levels.counts[[number_in(name) is not None for name in levels.names]].sum()
        points = len(levels.coding.labels.keys() - levels.coding.off_scale)
        return bool(points > 2 or (not points and 2 * numerals > levels.counts.sum()))

    amounts = list(filter(holds_amounts, columns))
    return amounts, [column for column in columns if column not in amounts]


def predictor(chosen: Selection, column: str) -> tuple[Array, tuple[Coded, ...]]:
    """A column's numbers, with how its categories were coded if it has two."""
    if column in chosen.samples:
        sample, cells = chosen.samples[column], chosen.table[column]
        codes = [typed(code) for code in np.unique(sample.values[~np.isnan(sample.values)])[:14]]
        # Labels alone do not tell a rating scale from marital status.
        is_labelled = set(codes) <= coding_of(cells).labels.keys() or isinstance(
            cells.dtype, pd.CategoricalDtype
        )
        if (
            2 < len(codes) < 14
            and not set(codes) <= sample.real
            and (is_labelled or _CATEGORY_NAME.fullmatch(str(column)))
        ):
            raise ManyCategories(
                column,
                f"{column!r} holds the codes {format_list(codes)}, which may stand for categories",
                Mend(
                    "they are amounts, on a scale with equal steps",
                    {"real": [(column, codes)]},
                    effect="fits one slope",
                ),
            )
        return sample.values, ()
    levels = chosen.levels[column].in_order(chosen.table)
    if len(names := levels.names) > 2:
        raise ManyCategories(column, f"{column!r} has {len(names)} categories ({quoted(names, most=5)})")
    order = [1, 0] if len(names) == 2 and is_yes(names[0]) else list(range(len(names)))
    return levels.spread(order), (Coded(str(column), names[order[0]], names[order[1]]),) if names[1:] else ()


def is_yes(level: str) -> bool:
    """Whether a level is the one that people count, or code as 1."""
    return folded(level) in ("yes", "y", "true", "1", "correct", "success")


def require_variation(name: str, values: Array, consequence: str) -> None:
    if is_constant(values):
        raise ValueError(f"{name!r} has the same value for everyone who has complete data, so {consequence}.")
