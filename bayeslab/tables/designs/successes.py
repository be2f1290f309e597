"""A count of successes from a column of answers."""

import numpy as np
import pandas as pd

from ...core.arguments import listed
from ...core.data import Binomial
from ...core.declared import Codes, Respellings
from ...core.models.counts import whole_counts
from ...core.record import Counted, of_cells
from ...core.refusal import Mend, Refusal, with_whole_mends
from ...core.spelling import quoted
from ...core.wording import count_of
from ..checks import ask_about
from ..names import find_column
from ..origin import record_of
from ..selection import Selection
from .two_levels import unused_rows


@with_whole_mends
def binomial_from_table(
    table: pd.DataFrame,
    *,
    outcome: str,
    success: object,
    failure: object = (),
    counts: str | None = None,
    missing: Codes = (),
    real: Codes = (),
    same: Respellings = (),
    independent_rows: bool = False,
) -> Binomial:
    """Count how often the column `outcome` holds the answer `success`.

    If it holds more than two answers, `failure` lists those to count against it, and the rest are left out.
    The other keywords are as for `contingency_from_table`.

    Examples
    --------
    >>> table = pd.DataFrame({"choice": ["left", "right", "left", "left"]})
    >>> binomial_from_table(table, outcome="choice", success="left").summary()
    '3 successes in 4 trials'
    """
    outcome, failures = find_column(table, outcome), listed(failure)
    named = {outcome: [success, *failures]}
    chosen = Selection(
        table,
        categories=[outcome],
        named=named,
        only_named=bool(failures),
        missing=missing,
        real=real,
        same=same,
    )
    answers = chosen.levels[outcome]
    hit, misses = answers.find(success), list(dict.fromkeys(map(answers.find, failures)))
    others = [place for place in range(len(answers.names)) if place != hit]
    if hit in misses:
        raise ValueError(f"{answers.names[hit]!r} cannot be both a success and a failure.")
    ask_about(chosen, "test", independent_rows=independent_rows or counts is not None)
    sizes = np.ones(len(table)) if counts is None else whole_counts(table[[find_column(table, counts)]])[:, 0]
    given = np.bincount(answers.places + 1, sizes, len(answers.names) + 1)[1:].astype(int)
    if not misses and len(others) > 1:
        rest = [answers.names[place] for place in others]
        raise Refusal(
            f"Besides {answers.names[hit]!r}, {outcome!r} holds {quoted(rest, most=6)}. Say which of those "
            "count as failures, since a code for a missing answer should not.",
            Mend(
                "they all do",
                {"failure": rest},
                effect=f"counts {count_of(given[others].sum(), 'failure')}",
            ),
        )
    used = [hit, *(misses or others)]
    counted = Counted(str(outcome), answers.names[hit], tuple(answers.names[place] for place in used[1:]))
    earlier = record_of(table) if counts is None else of_cells(record_of(table))
    record = (*earlier, *chosen.record, counted, *unused_rows(answers, used, sizes))
    return Binomial(successes=int(given[hit]), trials=int(given[used].sum()), record=record)
