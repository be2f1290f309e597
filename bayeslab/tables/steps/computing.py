"""A new column from others. Their scores are checked first, since a difference hides a 99."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...core import arguments
from ...core.arguments import Array
from ...core.declared import Codes, Respellings
from ...core.record import Computed, Missing
from ...core.refusal import Mend, Refusal, with_whole_mends
from ...core.samples.coding import Coding
from ...core.samples.sample import is_constant
from ...core.spelling import format_rows, quoted
from ...core.wording import count_of, format_input, format_list
from ..checks import ask_about
from ..id_columns import names_people
from ..levels import Levels, combined, comparable
from ..names import Names, columns_named, find_column, new_name
from ..origin import derived
from ..people import identity_of
from ..selection import Selection
from .recoding import clear_number

_NUMBER_IN_TEXT = re.compile(r"(?:^[-−–－] |(?<!\w)[-−–－])?[.,]?\d(?:[.,]?\d)*(?:e-?\d+)?")
_BOUND = re.compile(r"(?i)[<>≤≥]|\d ?\+$|\b(under|over|below|above|less|more|fewer|least|most|up to)\b")
#: The first letter after a number.
_UNIT = re.compile(r"\d ?([^\W\deE])")


class Operation(NamedTuple):
    """One way to compute a column."""

    #: With a place for each column or number that it takes.
    words: str
    function: Callable[..., Any]

    @property
    def inputs(self) -> int:
        return self.words.count("{}")


OPERATIONS = {
    "difference": Operation("{} minus {}", np.subtract),
    "sum": Operation("{} plus {}", np.add),
    "product": Operation("{} times {}", np.multiply),
    "ratio": Operation("{} divided by {}", np.divide),
    "log": Operation("the natural log of {}", np.log),
    "root": Operation("the square root of {}", np.sqrt),
    "absolute": Operation("the absolute value of {}", np.abs),
    "number": Operation("the number within the text of {}", np.positive),
    "mean": Operation("the mean of {}", np.mean),
    "centred": Operation("{} minus its mean", lambda x: x - x.mean()),
    "z": Operation(
        "the z-score of {}", lambda x: np.nan if is_constant(x) else (x - x.mean()) / x.std(ddof=1)
    ),
    "split": Operation(
        "1 where {} is at least {}, and otherwise 0",
        lambda x, cut: (x >= cut) | np.isclose(x, cut, rtol=1e-14, atol=0),
    ),
    "match": Operation("1 where {} equals {}, and otherwise 0", np.equal),
}


@with_whole_mends
def compute_column(
    table: pd.DataFrame,
    operation: str,
    *of: str | float,
    name: str,
    by: Names = (),
    between: Names = (),
    within: Names = (),
    plus: float = 0,
    missing: Codes = (),
    real: Codes = (),
    same: Respellings = (),
) -> pd.DataFrame:
    """Add a column `name`, computed from columns or numbers.

    The operations are "difference", "sum", "product", "ratio", "split" (1 where the first is at least the
    second) and "match" (1 where they agree, as text too) of two, and "number" (0.53 from "[0.53]"), "log", "root",
    "absolute", "mean", "centred" and "z" of one.
    With `by`, the last three use the mean and SD of each group, such as each person's trials. If that is
    by person, `between` and `within` are as for `per_person`.
    A code in `missing` or `real` that is meant for one of two columns is a pair, as in ``("rating", 9)``.
    A result that does not exist, such as the log of 0, is refused. `plus` is added to the first column beforehand.

    Examples
    --------
    >>> table = pd.DataFrame({"pre": [3, 4], "post": [5, 5]})
    >>> compute_column(table, "difference", "post", "pre", name="gain")["gain"].tolist()
    [2.0, 1.0]
    """
    name, plus = new_name(table, name), arguments.number("plus", plus)
    if not isinstance(operation, str) or operation not in OPERATIONS:
        raise ValueError(f"There is no operation called {operation!r}. There are {quoted(OPERATIONS)}.")
    words, function = OPERATIONS[operation]
    if len(of) != (needed := OPERATIONS[operation].inputs):
        raise ValueError(f"{operation!r} takes {count_of(needed, 'column')}, not {len(of)}.")
    of = tuple(
        find_column(table, each) if isinstance(each, str) else arguments.number("A constant", each)
        for each in of
    )
    columns, by, source = [each for each in of if isinstance(each, str)], columns_named(table, by), table
    declared: dict[str, Any] = {"missing": missing, "real": real, "same": same}
    if operation == "number" and columns:
        source = _with_numbers(Selection(table, categories=columns, **declared), columns[0])
    scores = [each for each in columns if operation != "match" or table[each].dtype.kind in "iuf"]
    known = identity_of(table)
    id = next((each for each in by if (each == known.id if known else names_people(each))), None)
    between, within = columns_named(table, between), columns_named(table, within)
    chosen = Selection(source, scores=scores, factors=by, id=id, between=between, **declared)
    # Each person's z-scores are made to find the extreme trials.
    ask_about(chosen, "trimming" if operation == "z" and by else "step", averaged_over=within if id else None)
    if operation == "match":
        matched = Selection(table, categories=columns, **declared)
        sides = [
            matched.levels[each] if isinstance(each, str) else Levels.of(table.assign(x=each), "x")
            for each in of
        ]
        inputs, read = np.array(comparable(*sides)), matched.record
    else:
        inputs = np.array(
            [
                chosen.samples[each].values if isinstance(each, str) else np.full(len(table), each)
                for each in of
            ]
        )
        read = ()
    inputs[0] += plus
    cells, people = chosen.cells, chosen.people
    if people and id:
        cells = combined([cells, people.places], len(table))
    present, values = ~np.isnan(inputs).any(axis=0) & (cells >= 0), np.full(len(table), np.nan)
    rows = np.flatnonzero(present)
    with np.errstate(all="ignore"):
        for part in pd.Series(rows).groupby(cells[rows]).indices.values():
            values[rows[part]] = function(*inputs[:, rows[part]])
    if operation == "mean":
        # A person's mean is theirs on a trial without a response too.
        values = np.where(cells >= 0, pd.Series(values).groupby(cells).transform("first"), np.nan)
    if operation == "match" and len(columns) == 1 and chosen.holds_ids(columns[0]):
        words, of = words.replace("equals {}", "equals a listed value"), (columns[0],)
    words = words.replace("{}", f"({{}} + {format_input(plus)})" if plus else "{}", 1)
    fact = Computed(name, words, of, tuple(by))
    if (undefined := present & ~np.isfinite(values)).any():
        raise _refuse_undefined(chosen, fact, operation, inputs[0], undefined)
    result = table.copy(deep=False)
    result[name] = values
    return derived(
        result,
        table,
        *read,
        *chosen.record,
        fact,
        codings={name: Coding(is_computed=True)},
        declared=chosen.declared,
    )


def _refuse_undefined(chosen: Selection, fact: Computed, operation: str, first: Array, rows: Any) -> Refusal:
    words = fact.formula.format(
        *(repr(each) if isinstance(each, str) else format_input(each) for each in fact.of)
    )
    words += f", separately for each {format_list(map(repr, fact.by))}" if fact.by else ""
    cause = f"In {format_rows(chosen.table.index[rows])}, there is no such number as {words}"
    if operation == "log" and not first[rows].any():
        zeros = Mend(
            "0 stands for a missing score", {"missing": chosen.declared.entries([0], *chosen.scores)}
        )
        return Refusal(
            f"{cause}, because the score is 0.",
            Mend("0 is a real amount, such as no errors", {"plus": 1}, effect="adds 1 to every score first"),
            zeros.leaving_out(int(rows.sum()), int((~np.isnan(first)).sum()), "score"),
        )
    why = {"z": "those scores do not vary", "ratio": "that divides by 0"}.get(
        operation, "the score is out of its range"
    )
    return Refusal(f"{cause}, because {why}. Check those values, or choose another operation.")


def _with_numbers(chosen: Selection, column: str) -> pd.DataFrame:
    """The table, with each cell of `column`, such as "[0.532]" or "25 years", reduced to its one number."""
    levels, numbers, table = chosen.levels[column], list[Any](), chosen.table
    for place, level in enumerate(levels.names):
        is_absent = level.casefold() in ("none", "[]") or clear_number(level) is np.nan
        found = (
            [np.nan]
            if is_absent
            else [
                clear_number(each.replace(" ", ""))
                for each in _NUMBER_IN_TEXT.findall(re.sub("(?i)^minus ", "-", level))
            ]
        )
        if len(found) != 1 or found[0] is None or _BOUND.search(level):
            raise Refusal(
                f"In {column!r}, {level!r} ({format_rows(table.index[levels.places == place])}) does not hold "
                "one clear number. Recode it first, or leave its rows out.",
                Mend(f"{level!r} means that no answer was given", {"missing": [level]}).leaving_out(
                    int(levels.counts[place]), int(levels.counts.sum()), "score"
                ),
            )
        numbers += found
    units = {unit[1].casefold(): level for level in levels.names if (unit := _UNIT.search(level))}
    if len(units) > 1 and not levels.real:
        raise Refusal(
            f"In {column!r}, {quoted(units.values(), most=4)} may be in different units. If so, recode them first.",
            Mend(
                "they are in one unit",
                {"real": [(column, [*units.values()])]},
                effect="takes each number as it is",
            ),
        )
    result = table.copy(deep=False)
    result[column] = levels.spread(numbers)
    return derived(
        result,
        table,
        codings={
            column: Coding(missing=next((each for each in levels.record if isinstance(each, Missing)), None))
        },
    )
