"""Keeping the rows that meet a rule, with a record of those that did not."""

import operator
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ...core.arguments import Array
from ...core.declared import Codes, Declared, Respellings
from ...core.numerals import MISSING_MARKS
from ...core.record import Condition, Conditions, Excluded, Labelled
from ...core.refusal import Mend, Refusal, raise_first, with_whole_mends
from ...core.samples.coding import coding_of
from ...core.samples.sample import require_same_unit
from ...core.spelling import Spellings, as_text, folded, number_in, quoted, resembles
from ...core.wording import count_of, format_input
from ..checks import ask_about
from ..checks.doubtful_levels import identifying
from ..checks.repeats import about_shared_ids
from ..levels import Levels, comparable
from ..names import find_column, require_table
from ..origin import derived
from ..people import rows_are_people
from ..selection import Selection
from .rules import Join, Rule, Term, Test, parse, rewritten, written_name

_SIGNS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_AMONG = ("==", "!=", "in", "not in")
_MIRRORED = str.maketrans("<>", "><")
_ISO_DATE = re.compile(r"\d{4}-\d\d?-\d\d?(?P<time>[ T]\d.*)?")
#: A row's verdict is 1 or 0, or this if a missing value leaves it open. Then "and" is the least, and "or" the most.
_UNDECIDED = 0.5


def _tests(rule: Rule) -> Iterator[Test]:
    if isinstance(rule, Test):
        yield rule
    else:
        for part in rule.parts:
            yield from _tests(part)


def _condition(table: pd.DataFrame, test: Test) -> Condition:
    """A test with its columns found, and each value as a number or as the name of a level."""

    def is_column(term: Term) -> bool:
        return term.kind == "name" or (
            term.kind == "word" and bool(Spellings(table.columns).matching(term.text))
        )

    left, sign, right = test.left, test.sign, test.right
    if sign in _SIGNS and left.kind in ("number", "text") and is_column(right[0]):
        left, sign, right = right[0], sign.translate(_MIRRORED), (left,)
    column = find_column(table, left.text)
    if sign in _SIGNS and is_column(right[0]):
        return Condition(column, sign, other=find_column(table, right[0].text))
    labels = coding_of(table[column]).labels
    codes, names = list(labels), Spellings(labels.values())

    def value(term: Term) -> Any:
        if sign in _AMONG:
            # A label may itself be a number. Quoted, the label is meant, and bare, the code.
            is_short = term.kind == "number" and len(term.text) < 16
            return labels.get(term.number, term.number) if is_short else term.text
        found = names.matching(term.text) if term.kind != "number" else ()
        return codes[found[0]] if found else term.text if term.number is None else term.number

    return Condition(column, sign, tuple(map(value, right)))


def _is_mistaken(value: float | str, names: Sequence[str]) -> bool:
    """Whether a value that a column lacks is a number among words, a word among numbers, or a misspelling."""
    are_words = {number_in(name) is None for name in names}
    if not isinstance(value, str):
        return are_words == {True}
    if number_in(value) is not None or value.casefold() in MISSING_MARKS:
        return False
    return are_words == {False} or any(resembles(value, name, is_rare=True) for name in names[:200])


class _Judge:
    """Gives each row of a table its verdict under a rule."""

    def __init__(self, table: pd.DataFrame, rule: Rule, id: str | None, **declared: Any) -> None:
        self._table, self._rule = table, rule
        self.conditions = {test: _condition(table, test) for test in _tests(rule)}
        scores, named = [], defaultdict[str, list[Any]](list)
        for each in self.conditions.values():
            columns = [each.column, *filter(None, [each.other])]
            are_numbers = all(table[name].dtype.kind in "iuf" for name in columns)
            if each.other and (are_numbers or each.sign not in _AMONG):
                scores += columns
            elif each.sign not in _AMONG and each.values and not isinstance(each.values[0], str):
                scores.append(each.column)
            else:
                for name in columns:
                    named[name] += each.values
        self.chosen = Selection(table, scores=scores, categories=list(named), named=named, id=id, **declared)
        #: What the user declared, to which the checks add what the rule itself shows.
        self.declared: Declared = self.chosen.declared
        # Who writes `rt != -999` or `rt > 0` knows of the code.
        known = [(each.column, value) for each in self.conditions.values() for value in each.values]
        known += [
            (name, code)
            for name, value in known
            if value == 0 and name in scores
            for code in _negatives(table[name])
        ]
        self.chosen.declared = replace(
            self.declared, real=[*self.declared.real, *(each for each in known if each[0] in scores)]
        )

    @property
    def gaps(self) -> dict[str, Any]:
        """The empty rows of each column that is compared with something."""
        gaps = {name: each.places < 0 for name, each in self.chosen.levels.items()}
        gaps |= {name: np.isnan(each.values) for name, each in self.chosen.samples.items()}
        tests = [each for each in self.conditions.values() if each.sign != "missing"]
        return {name: gaps[name] for each in tests for name in (each.column, each.other) if name in gaps}

    def asks_if_missing(self, column: str) -> bool:
        return Condition(column, "missing") in self.conditions.values()

    def verdicts(self, rule: Rule) -> Array:
        if isinstance(rule, Test):
            return self._test(rule, self.conditions[rule])
        parts = np.array([self.verdicts(part) for part in rule.parts])
        return np.asarray({"and": parts.min(axis=0), "or": parts.max(axis=0), "not": 1 - parts[0]}[rule.word])

    def _test(self, test: Test, condition: Condition) -> Array:
        column, sign, values, other, _ = condition
        samples, levels = self.chosen.samples, self.chosen.levels
        if sign == "missing":
            return self._is_missing(levels[column])
        if other and {column, other} <= samples.keys():
            return _compared(samples[column].values, sign, samples[other].values)
        if other:
            left, right = comparable(levels[column], levels[other])
            return _compared(left, sign, right)
        raise_first(self._about_numbers(column, test))
        if sign in _AMONG:
            found = self._is_among(levels[column], values, must_occur=sign in ("==", "in"))
            return found if sign in ("==", "in") else 1 - found
        if isinstance(values[0], str):
            return _against_date(levels[column], sign, values[0])
        return _compared(samples[column].values, sign, np.float64(values[0]))

    def _is_missing(self, levels: Levels) -> Array:
        if marks := [
            name for name in levels.names if name.casefold() in MISSING_MARKS and name not in levels.real
        ]:
            entries = self.declared.entries(marks, levels.column)
            rows = count_of(int(levels.spread((name in marks for name in levels.names), False).sum()), "row")
            raise Refusal(
                f"{levels.column!r} holds {quoted(marks)}, which may be a category or a missing value.",
                Mend("it is a missing value", {"missing": entries}, effect=f"takes {rows} as empty"),
                Mend("it is a category", {"real": entries}, effect=f"takes {rows} as filled"),
            )
        return (levels.places < 0).astype(float)

    def _about_numbers(self, column: str, test: Test) -> Iterator[Refusal]:
        """A number may be a proportion among percentages, or one value's code and another's label."""
        coding, values = coding_of(self._table[column]), self._table[column]
        for term in (test.left, *test.right):
            if (number := term.number) is None:
                continue
            if coding.is_percentage and not term.text.endswith("%"):
                meant = (Term("number", f"{format_input(each)}%") for each in (100 * number, number))
                numbers = pd.to_numeric(values, errors="coerce").to_numpy(float)
                require_same_unit(
                    column, number, coding, numbers, *(self._meaning(test, term, each) for each in meant)
                )
            label = coding.labels.get(number) if term.kind == "number" else None
            if label and label != term.text and term.text in coding.labels.values():
                yield Refusal(
                    f"In {column!r}, {term.text} is a label, and also the code of the label {label!r}.",
                    *(self._meaning(test, term, Term("text", each)) for each in (term.text, label)),
                )

    def _meaning(self, test: Test, term: Term, meant: Term) -> Mend:
        left, *right = (meant if old == term else old for old in (test.left, *test.right))
        rule = rewritten(
            self._rule, lambda each, _: Test(left, test.sign, tuple(right)) if each is test else each
        )
        return Mend(f"you mean {meant}", {"rule": rule})

    def _is_among(self, levels: Levels, values: tuple[float | str, ...], *, must_occur: bool) -> Array:
        wanted = np.zeros(len(levels.names))
        for value in values:
            wanted[found := levels.matching(value)] = 1
            if found:
                continue
            if isinstance(value, str) and all(map(_ISO_DATE.fullmatch, [value, *levels.names])):
                wanted[found := levels.places[_against_date(levels, "==", value) == 1]] = 1
                if len(found):
                    continue
            # To leave out what is not there does no harm, unless something else was meant.
            if must_occur or _is_mistaken(value, levels.names):
                raise Refusal(
                    f"There is no {as_text(value)!r} in that column. {_contents(self._table, levels.column)}"
                )
        return levels.spread(wanted, _UNDECIDED)

    def recorded(self, rule: Rule) -> Condition | Conditions:
        """The rule as a paper may give it."""
        if isinstance(rule, Join):
            return Conditions(rule.word, tuple(map(self.recorded, rule.parts)))
        condition = self.conditions[rule]
        is_named = condition.sign in _AMONG and not condition.other
        if self.chosen.holds_ids(condition.column, surely=not is_named):
            return condition._replace(values=(), hidden=len(condition.values))
        if not is_named:
            return condition
        levels = self.chosen.levels[condition.column]
        spelt = (
            levels.names[found[0]] if (found := levels.matching(each)) else as_text(each)
            for each in condition.values
        )
        return condition._replace(values=tuple(spelt))


def _negatives(cells: "pd.Series[Any]") -> list[float]:
    numbers = pd.to_numeric(cells, errors="coerce")
    return list(numbers[numbers < 0].unique())


def _compared(left: Array, sign: str, right: Any) -> Array:
    # 0.3 − 0.1 is 0.2, although no float says so.
    left = np.where(np.isclose(left, right, rtol=1e-14, atol=0), right, left)
    return np.where(np.isnan(left) | np.isnan(right), _UNDECIDED, _SIGNS[sign](left, right))


def _against_date(levels: Levels, sign: str, date: str) -> Array:
    texts = [date, *levels.names]
    are_dates = all(map(_ISO_DATE.fullmatch, texts))
    moments = (
        pd.to_datetime(pd.Series(texts), format="ISO8601", errors="coerce", utc=True) if are_dates else None
    )
    if moments is None or moments.isna().any():
        raise ValueError(
            f"{levels.column!r} and {date!r} cannot be put in order. That takes numbers, or dates as '2026-03-01' or "
            "'2026-03-01 9:00'."
        )
    # A day holds all its times.
    moments = moments if ":" in date else moments.dt.normalize()
    return levels.spread(_SIGNS[sign](moments[1:], moments[0]).astype(float), _UNDECIDED)


@with_whole_mends
def keep_rows(
    table: pd.DataFrame,
    rule: str,
    *,
    reason: str = "",
    selection: bool | None = None,
    id: str | None = None,
    missing: Codes = (),
    real: Codes = (),
    same: Respellings = (),
) -> pd.DataFrame:
    """The rows that meet `rule`. Reports on them give the rule, the `reason`, and the counts before and after.

    A rule is made of comparisons (``==``, ``!=``, ``<``, ``<=``, ``>``, ``>=``), ``in (...)`` and
    ``is missing``, joined by ``and``, ``or`` and ``not``. Text goes in quotation marks, and a column's name in
    backticks if it has spaces or signs in it. A labelled value may be given by its code or by its label.
    A row that a missing value leaves undecided is left out, and counted apart.

    Parameters
    ----------
    selection
        Whether the rule only chooses what to analyse, such as one study, so that a report speaks of no exclusion.
        If it is left out, that holds for a rule that has no reason, and names the levels to keep.
    id
        In a table of trials, the column that says whose each row is. Reports then say how many people remain.
    missing, real, same
        As for `anova`.

    Examples
    --------
    >>> table = pd.DataFrame({"age": [17, 25, 40], "attention check": ["passed", "passed", "failed"]})
    >>> keep_rows(table, "age >= 18 and `attention check` == 'passed'")["age"].tolist()
    [25]
    """
    require_table(table)
    structure, id = parse(rule), None if id is None else find_column(table, id)
    judge = _Judge(table, structure, id, missing=missing, real=real, same=same)
    chosen, rule = judge.chosen, rule.strip()
    ask_about(chosen, "trimming")
    verdicts = judge.verdicts(structure)
    kept, undecided = verdicts == 1, verdicts == _UNDECIDED
    raise_first(_about_baseline_values(judge, structure, rule, undecided))
    # An empty cell is plainly none of the levels that a rule asks for.
    is_plain = kept.any() and _names_levels(structure, judge)
    if not is_plain and undecided.sum() > (kept.sum() or (verdicts == 0).sum()):
        raise _refuse_undecided(judge, structure, rule, kept, undecided)
    if not kept.any():
        contents = (_contents(table, name) for name in chosen.declared.used)
        raise Refusal(" ".join([f"The rule {rule} keeps no row.", *contents]))
    because = " ".join(str(reason or "").split()).removesuffix(".")
    if selection is None:
        selection = not because and _names_levels(structure, judge)
    # Ids that may start again in each group do not count the people, and nothing here depends on asking.
    are_counted = chosen.people and not any(about_shared_ids(chosen, chosen.people, ()))
    people = (chosen.people.count(), chosen.people.count(kept)) if chosen.people and are_counted else None
    if not people and rows_are_people(table):
        people = len(table), int(kept.sum())
    fact = Excluded(
        int((~kept).sum()),
        len(table),
        judge.recorded(structure),
        because,
        int(undecided.sum()),
        people,
        selection,
    )
    read = (each for each in chosen.record if not isinstance(each, Labelled))
    identity = chosen.people.identity if chosen.people else None
    return derived(table.loc[kept], table, *read, fact, declared=judge.declared, identity=identity)


def _names_levels(rule: Rule, judge: _Judge) -> bool:
    if isinstance(rule, Join):
        return rule.word != "not" and all(_names_levels(part, judge) for part in rule.parts)
    return judge.conditions[rule].sign in ("==", "in")


def _about_baseline_values(judge: _Judge, structure: Rule, rule: str, undecided: Any) -> Iterator[Refusal]:
    """A value that each person has in one row, such as an age at baseline, leaves their other rows undecided."""
    people = judge.chosen.people
    for name, blank in judge.gaps.items() if people and undecided.any() else ():
        if (
            people
            and blank[undecided].any()
            and people.have_one_each(~blank)
            and not judge.asks_if_missing(name)
        ):
            rows = int((blank & undecided).sum())
            yield Refusal(
                f"{name!r} stands in only one row of each person, so the rule cannot decide on {rows:,} "
                f"of their others.",
                Mend(
                    "it holds for all of a person's rows",
                    {"columns": [name]},
                    "fill_down",
                    f"fills {count_of(rows, 'row')}",
                ),
                Mend("an empty cell should fail", {"rule": _strict(structure, rule, [name])}).leaving_out(
                    rows, len(blank), "row"
                ),
            )


def _strict(structure: Rule, rule: str, blank: list[str]) -> str:
    whole = f"({rule})" if isinstance(structure, Join) else rule
    return " and ".join([whole, *(f"{written_name(str(name))} is not missing" for name in blank)])


def _refuse_undecided(judge: _Judge, structure: Rule, rule: str, kept: Any, undecided: Any) -> Refusal:
    blank = [name for name, rows in judge.gaps.items() if rows[undecided].any()]
    strict = _strict(structure, rule, blank)
    return Refusal(
        f"The rule keeps {count_of(kept.sum(), 'row')}, and cannot decide on {undecided.sum():,}, where "
        f"{quoted(blank)} is empty. Those would be left out too.",
        *identifying(judge.chosen.table),
        Mend(
            "an empty cell should pass",
            {"rule": _allowing_blanks(structure, blank)},
            effect=f"keeps {count_of((kept | undecided).sum(), 'row')}",
        ),
        *[
            Mend("an empty cell should fail", {"rule": strict}).leaving_out(
                int((~kept).sum()), len(kept), "row"
            )
        ]
        * bool(kept.any()),
    )


def _contents(table: pd.DataFrame, name: str) -> str:
    column, codes = table[name], {label: code for code, label in coding_of(table[name]).labels.items()}
    levels = [
        f"{each} ({as_text(codes[each])})" if each in codes else each for each in Levels.of(table, name).names
    ]
    if column.dtype.kind in "iuf" and len(levels) > 12:
        return f"{name!r} runs from {column.min():g} to {column.max():g}."
    return f"{name!r} holds {quoted(levels, most=20) or 'nothing'}."


def _allowing_blanks(rule: Rule, blank: list[str]) -> str:
    """The rule, in which an empty cell of these columns passes its own test but excuses no other."""

    def lenient(test: Test, negated: bool) -> str:
        terms = (test.left, *test.right) if test.sign != "missing" else ()
        names = [
            term
            for term in terms
            if term.kind in ("name", "word") and folded(term.text) in map(folded, blank)
        ]
        return str(test) + "".join(
            f" and {name} is not missing" if negated else f" or {name} is missing" for name in names
        )

    return rewritten(rule, lenient)
