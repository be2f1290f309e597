"""A predictor or a covariate as numbers: amounts as they are, and two categories as 0 and 1."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations_with_replacement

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
#: A column is a product if that explains all but this share of what its parts leave. It allows for rounding.
_ROUNDING = 1e-3
#: Fewer people could fit by chance, and more add nothing.
_FEWEST_ROWS, _MOST_ROWS = 10, 500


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


def refuse_own_products(variables: Mapping[str, Array], tested: Collection[str]) -> None:
    """Refuse a column that was computed as the product of others, if it or one of them is `tested`."""
    names, x = list(variables), np.column_stack(list(variables.values()))
    x = x[:: -(-len(x) // _MOST_ROWS)]
    x = (x - x.mean(axis=0)) / np.where(x.std(axis=0) > 0, x.std(axis=0), 1)
    for first, second in (
        combinations_with_replacement(range(len(names)), 2) if len(x) >= _FEWEST_ROWS else ()
    ):
        parts = np.column_stack([np.ones(len(x)), x[:, [first, second]]])
        every = np.column_stack([x, x[:, first] * x[:, second]])
        left = every - parts @ np.linalg.lstsq(parts, every)[0]
        shared, squares = left[:, -1] @ left[:, :-1], (left**2).sum(axis=0) + 1e-9
        for place in np.flatnonzero(shared**2 > (1 - _ROUNDING) * squares[-1] * squares[:-1]):
            name, pair = names[place], (names[first], names[second])
            # The dummy variables of a few groups can be put together from each other in many ways.
            is_meant = len(set(x[:, place])) > 2 or np.array_equal(
                variables[name], variables[pair[0]] * variables[pair[1]]
            )
            if is_meant and {name, *pair} & set(tested):
                raise ValueError(
                    f"{name!r} is the product of {pair[0]!r} and {pair[1]!r}. As a column of its own, it could reverse "
                    f"their slopes, or pass for an interaction where there is none. Leave it out, and add the "
                    f"interaction {pair!r}, which is centred, and is tested only beside its parts."
                )
