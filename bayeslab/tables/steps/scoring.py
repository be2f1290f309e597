"""A questionnaire's score. The items are checked first, since a sum hides a 99."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ...core import arguments
from ...core.arguments import Array
from ...core.declared import Codes
from ...core.record import Labelled, Scored
from ...core.refusal import Mend, Refusal, with_whole_mends
from ...core.samples.coding import Coding
from ...core.spelling import format_rows, quoted, typed
from ...core.wording import format_input, format_list
from ..checks import ask_about
from ..names import columns_named, new_name
from ..origin import derived
from ..selection import Selection

#: An item runs against the rest if its correlation with their sum is this many standard errors below 0. An item
#: that is unrelated to them gets there in 1 study in 200.
_AGAINST = 2.6


@with_whole_mends
def score_scale(
    table: pd.DataFrame,
    *,
    name: str,
    items: Sequence[str],
    summary: str = "mean",
    reverse: Sequence[str] = (),
    ends: tuple[float, float] | None = None,
    least: int | None = None,
    as_keyed: Sequence[str] = (),
    missing: Codes = (),
    real: Codes = (),
) -> pd.DataFrame:
    """Add a column `name` with each row's mean or sum of a questionnaire's `items`.

    Parameters
    ----------
    reverse, ends
        The items that are scored backwards, and the lowest and highest possible answers, which reversing needs.
        An answer beyond `ends` is refused.
    least
        The fewest items that a person must have answered; all of them, if left out. A sum over fewer than all
        is their mean times the number of items, so that a skipped item does not count as 0.
    as_keyed
        Items whose direction is right, although they run against the others.

    Examples
    --------
    >>> table = pd.DataFrame({"calm": [1, 2, 5], "tense": [4, 4, 2]})
    >>> score_scale(table, name="stress", items=["calm", "tense"], reverse=["calm"], ends=(1, 5))["stress"].tolist()
    [4.5, 4.0, 1.5]
    """
    name = new_name(table, name)
    items, reverse, as_keyed = (columns_named(table, each) for each in (items, reverse, as_keyed))
    least = len(items) if least is None else arguments.count("least", least, least=1)
    if summary not in ("mean", "sum"):
        raise ValueError(f'summary must be "mean" or "sum", not {summary!r}.')
    if len(set(items)) < max(len(items), 2):
        raise ValueError("A scale needs at least two items, each named once.")
    if least > len(items):
        raise ValueError(f"Nobody can have answered {least} of {len(items)} items.")
    if strays := [item for item in reverse if item not in items]:
        raise ValueError(f"{quoted(strays)} cannot be reversed without being among the items.")
    if (reverse or ends is not None) and np.shape(ends or ()) != (2,):
        raise ValueError(
            "Give the lowest and highest possible answers, such as ends=(1, 7). Reversing needs them."
        )
    ends = None if ends is None else arguments.bounds(*ends)

    chosen = Selection(table, scores=items, missing=missing, real=real)
    answers = np.column_stack([sample.values for sample in chosen.samples.values()])
    if ends:
        # Known ends settle which values are answers, however rarely they were given.
        possible = set(answers[(answers >= ends[0]) & (answers <= ends[1])].tolist())
        for item, sample in chosen.samples.items():
            chosen.samples[item] = replace(sample, real=sample.real | (possible - sample.coding.off_scale))
    ask_about(chosen, "step", one_measure=True)
    if ends:
        _require_within(chosen, answers, ends)
        backwards = np.isin(items, reverse)
        answers[:, backwards] = sum(ends) - answers[:, backwards]
    whole = answers[~np.isnan(answers).any(axis=1)]
    _require_one_direction(whole, items, reverse, as_keyed, ends)
    answered, scored = (~np.isnan(answers)).sum(axis=1), table.copy(deep=False)
    totals = np.nansum(answers, axis=1) * (len(items) if summary == "sum" else 1)
    scored[name] = np.where(answered >= least, totals / np.maximum(answered, 1), np.nan)
    fact = Scored(
        name,
        summary,
        len(items),
        len(set(reverse)),
        _alpha(whole),
        least,
        int((answered < least).sum()),
        ends,
    )
    read = (each for each in chosen.record if not (isinstance(each, Labelled) and each.column in reverse))
    return derived(scored, table, *read, fact, codings={name: Coding(is_computed=True)})


def _require_one_direction(
    whole: Array, items: list[str], reverse: list[str], as_keyed: list[str], ends: tuple[float, float] | None
) -> None:
    """Ask about the item that runs most clearly against the sum of the others."""
    if len(whole) < 3:
        return
    own = whole - whole.mean(axis=0)
    rest = own.sum(axis=1, keepdims=True) - own
    r = (own * rest).sum(axis=0) / np.maximum(np.sqrt((own**2).sum(axis=0) * (rest**2).sum(axis=0)), 1e-300)
    r[np.isin(items, as_keyed)] = 0
    if np.arctanh(np.clip(r.min(), -0.999, 0)) * np.sqrt(len(whole) - 3) < -_AGAINST:
        item, low, high = items[r.argmin()], typed(whole.min()), typed(whole.max())
        turned = {"reverse": tuple(each for each in items if (each in reverse) != (each == item))}
        raise Refusal(
            f"The answers to {item!r} run against the other items (r = {r.min():.2f}), so it takes away from the score "
            "what they add. Check the questionnaire's key.",
            Mend(
                f"{item!r} is {'not ' * (item in reverse)}a reversed "
                f"item{f', on a scale from {low} to {high}' * (not ends)}",
                turned | ({} if ends else {"ends": (low, high)}),
                effect="turns it round for everyone",
            ),
            Mend("it is scored as the key says", {"as_keyed": [item]}, effect="changes nothing"),
        )


def _require_within(chosen: Selection, answers: Array, ends: tuple[float, float]) -> None:
    if (beyond := (answers < ends[0]) | (answers > ends[1])).any():
        values = list(map(typed, np.unique(answers[beyond])))
        rows, places = (np.unique(each) for each in np.nonzero(beyond))
        where = f"{quoted((chosen.scores[at] for at in places), most=4)} ({format_rows(chosen.table.index[rows])})"
        wider = typed(min(ends[0], *values)), typed(max(ends[1], *values))
        raise Refusal(
            f"Answers run from {format_input(ends[0])} to {format_input(ends[1])}, but {format_list(values, most=6)} "
            f"stands in {where}.",
            Mend("it stands for a missing answer", {"missing": values}).leaving_out(
                int(beyond.sum()), int((~np.isnan(answers)).sum()), "answer"
            ),
            Mend("the scale runs from {} to {}".format(*wider), {"ends": wider}, effect="keeps every answer"),
        )


def _alpha(whole: Array) -> float | None:
    """Cronbach's α, from the rows that have every answer."""
    if len(whole) < 3 or not (total := whole.sum(axis=1).var()) > 1e-12 * whole.var():
        return None
    count = whole.shape[1]
    return float(count / (count - 1) * (1 - whole.var(axis=0).sum() / total))
