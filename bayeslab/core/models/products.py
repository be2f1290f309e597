"""Columns that the user computed as products. A model would treat them as variables in their own right."""

from collections.abc import Collection, Iterator, Mapping
from itertools import combinations_with_replacement

import numpy as np

from ..arguments import Array
from .cells import Cells, cells_of

#: A column is a product if that explains all but this share of what its parts leave. It allows for rounding.
_ROUNDING = 1e-3
#: Fewer people could fit by chance, and more add nothing.
_FEWEST_ROWS, _MOST_ROWS = 10, 500


def products_among(variables: Mapping[str, Array]) -> Iterator[tuple[str, str, str]]:
    """Each column that is a product of others, centred or not, with its two parts."""
    names, columns = list(variables), [each[:: -(-len(each) // _MOST_ROWS)] for each in variables.values()]
    if len(names) < 2 or len(columns[0]) < _FEWEST_ROWS:
        return
    x = np.column_stack(columns)
    x = (x - x.mean(axis=0)) / np.where(x.std(axis=0) > 0, x.std(axis=0), 1)
    for first, second in combinations_with_replacement(range(len(names)), 2):
        parts = np.column_stack([np.ones(len(x)), x[:, [first, second]]])
        every = np.column_stack([x, x[:, first] * x[:, second]])
        left = every - parts @ np.linalg.lstsq(parts, every)[0]
        shared, squares = left[:, -1] @ left[:, :-1], (left**2).sum(axis=0) + 1e-9
        for place in np.flatnonzero(shared**2 > (1 - _ROUNDING) * squares[-1] * squares[:-1]):
            name, one, other = names[place], names[first], names[second]
            # The dummy variables of a few groups can be put together from each other in many ways.
            if len(set(x[:, place])) > 2 or np.array_equal(
                variables[name], variables[one] * variables[other]
            ):
                yield name, one, other


def refuse_as_predictors(variables: Mapping[str, Array], tested: Collection[str]) -> None:
    """Refuse a product among a regression's variables, if it or one of its parts is `tested`."""
    for name, one, other in products_among(variables):
        if {name, one, other} & set(tested):
            raise ValueError(
                f"{name!r} is the product of {one!r} and {other!r}. As a column of its own, it could reverse their "
                "slopes, or pass for an interaction where there is none. Leave it out, and add the interaction "
                f"{(one, other)!r}, which is centred, and is tested only beside its parts."
            )


def refuse_as_covariates(cells: Cells) -> None:
    """Refuse a covariate that is another one times a group's code."""
    levels = np.array(cells_of(cells.between), dtype=object)
    for place, factor in enumerate(cells.between if len(cells.covariates) > 1 else ()):
        for level in factor.levels:
            code = (levels[:, place] == level)[cells.groups].astype(float)
            for name, one, other in products_among({**cells.covariates, factor.name: code}):
                if other == factor.name:
                    raise ValueError(
                        f"{name!r} is the product of {one!r} and a code for {other!r}. As a covariate, it would have "
                        f"the groups compared where {one!r} is 0. Leave it out: the report says if their slopes "
                        "differ. For two groups, a regression can test that as an interaction."
                    )
