"""The facts of a result's record, as a paper's sentences."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import singledispatch

from ..core import record as facts
from ..core.record import Condition, Conditions, Fact
from ..core.spelling import as_text, number_in
from ..core.wording import bounded, format_input, format_list
from .names import Names
from .phrases import counted, sentences
from .runs import unmarked, verbatim

_ROLE = "in the preparation of the data"
_MOST_CHANGES_TOLD = 8
#: Each comparison, and its opposite.
_SIGNS = {
    "==": ("was", "was not"),
    "!=": ("was not", "was"),
    "<": ("was below", "was at least"),
    "<=": ("was at most", "was above"),
    ">": ("was above", "was at most"),
    ">=": ("was at least", "was below"),
    "in": ("was", "was not"),
    "not in": ("was not", "was"),
    "missing": ("was missing", "was not missing"),
}
_MARKS = {
    "unchosen": "as not holding the data",
    "summary": "for holding only a summary, a remark or a heading",
    "hidden": "for being hidden in the workbook",
    "filtered": "for being switched off by an SPSS filter",
    "preview": "for being marked by Qualtrics as a preview, a test or spam",
}


def _columns(columns: Sequence[str], names: Names) -> str:
    if len(columns) > 3:
        return f"{len(columns)} variables"
    return format_list(names.mentioned(str(column), _ROLE) for column in columns)


def _value(raw: object, names: Names, of: str = "") -> str:
    """A cell's value. Only one that is a level of the result, or that a rule names, has a name to give."""
    text = as_text(raw)
    shown = names.mentioned(text, "", of=str(of)) if of or names.knows(text) else verbatim(text)
    if number_in(text) is None:
        return f"“{shown}”"
    return text if unmarked(shown) == text else shown


def _rule(rule: Condition | Conditions, names: Names, negated: bool = False, outer: str = "") -> str:
    if isinstance(rule, Conditions):
        if rule.word == "not":
            return _rule(rule.parts[0], names, not negated, outer)
        word = "and" if (rule.word == "and") != negated else "or"
        words = f" {word} ".join(_rule(part, names, negated, word) for part in rule.parts)
        return f"({words})" if outer not in ("", word) else words
    column, verb = _columns([rule.column], names), _SIGNS[rule.sign][negated]
    if rule.hidden:
        return f"{column} {verb} {'among ' * (rule.hidden > 1)}{counted(rule.hidden, 'listed value')}"
    if rule.other:
        return f"{column} {verb} {_columns([rule.other], names)}"
    values = [_value(each, names, rule.column * (verb in _SIGNS["=="])) for each in rule.values]
    if verb == "was not" and values[1:]:
        return f"{column} was neither {' nor '.join(values)}"
    return sentences(column, verb, " or ".join(filter(None, [", ".join(values[:-1]), *values[-1:]])))


@singledispatch
def _sentence(fact: Fact, names: Names, columns: Sequence[str] = ()) -> str:
    """One fact. `columns` are all those of which the same was true."""
    raise NotImplementedError(type(fact).__name__)


@_sentence.register
def _(fact: facts.Excluded, names: Names, columns: Sequence[str] = ()) -> str:
    before, after = fact.people or (0, 0)
    kept, rule = fact.of - fact.count, _rule(fact.rule, names)
    noun = "participants" if (before, after) == (fact.of, kept) else "observations"
    noun = "cells of the table of counts" if fact.are_cells else noun
    reason = f" ({verbatim(fact.reason)})" if fact.reason else ""
    if fact.is_selection:
        whose = f", from {counted(after, 'participant')}" * (noun != "participants" and after < before)
        return f"We analysed the {kept:,} of {fact.of:,} {noun} for which {rule}{whose}{reason}."
    blank = f"; {counted(fact.undecided)} of those excluded had no value" * bool(fact.undecided)
    people = f" That left {after:,} of {before:,} participants." * (noun != "participants" and after < before)
    # The reason is about those who went, so it must not stand beside those who stayed.
    gone = f"{fact.count:,}" if fact.count else "none"
    return f"We excluded {gone} of {fact.of:,} {noun}{reason}, keeping those for which {rule}{blank}.{people}"


@_sentence.register
def _(fact: facts.SetAside, names: Names, columns: Sequence[str] = ()) -> str:
    files = counted(fact.files, "data file") if fact.files else "the data file"
    return f"We excluded {counted(fact.count, 'row')} of {files} {_MARKS[fact.mark]}."


@_sentence.register
def _(fact: facts.Untraced, names: Names, columns: Sequence[str] = ()) -> str:
    return f"This analysis did not use a further {counted(fact.count, 'row')} of the data."


@_sentence.register
def _(fact: facts.Incomplete, names: Names, columns: Sequence[str] = ()) -> str:
    gaps = [(_columns([column], names), count) for column, count in fact.gaps]
    where = (
        f" ({format_list(f'{count:,} for {name}' for name, count in gaps)})"
        if gaps[1:]
        else "".join(f" for {name}" for name, _ in gaps)
    )
    lost = counted(fact.count, "observation" if fact.noun == "row" else fact.noun)
    return (
        f"We excluded {lost} because of {'a missing value' if fact.count == 1 else 'missing values'}{where}."
    )


@_sentence.register
def _(fact: facts.Unpaired, names: Names, columns: Sequence[str] = ()) -> str:
    return f"We excluded {counted(fact.count, 'participant')} who had a score in only one condition."


@_sentence.register
def _(fact: facts.Unused, names: Names, columns: Sequence[str] = ()) -> str:
    levels = fact.levels if len(fact.levels) <= _MOST_CHANGES_TOLD else ()
    which = _rule(Condition(fact.column, "in", levels, hidden=len(fact.levels) * (not levels)), names)
    return f"This test did not use the {counted(fact.count, 'observation')} for which {which}."


@_sentence.register
def _(fact: facts.EmptyLevels, names: Names, columns: Sequence[str] = ()) -> str:
    return (
        f"The test omitted {format_list(_value(level, names) for level in fact.levels)}, which had no cases."
    )


@_sentence.register
def _(fact: facts.Missing, names: Names, columns: Sequence[str] = ()) -> str:
    codes = (
        format_list((_value(re.sub(r"(?<=\d)\.0$", "", code), names) for code in fact.codes), most=6)
        or "some values"
    )
    return (
        f"We treated {codes} in {_columns(columns or [fact.column], names)} as missing "
        f"({counted(fact.count, 'value')})."
    )


@_sentence.register
def _(fact: facts.Respelt, names: Names, columns: Sequence[str] = ()) -> str:
    pairs = format_list(
        (f"“{verbatim(wrong)}” as {_value(right, names)}" for wrong, right in fact.pairs), most=6
    )
    return f"In {_columns([fact.column], names)}, we read {pairs or counted(fact.count, 'spelling') + ' as another'}."


@_sentence.register
def _(fact: facts.Labelled, names: Names, columns: Sequence[str] = ()) -> str:
    low, high = (f"{format_input(code)} = {_value(label, names)}" for code, label in (fact.low, fact.high))
    return f"We scored {_columns(columns or [fact.column], names)} from {low} to {high}."


@_sentence.register
def _(fact: facts.Coded, names: Names, columns: Sequence[str] = ()) -> str:
    zero, one = (_value(level, names, fact.column) for level in (fact.zero, fact.one))
    return f"We coded {_columns([fact.column], names)} as 0 for {zero} and 1 for {one}."


@_sentence.register
def _(fact: facts.Counted, names: Names, columns: Sequence[str] = ()) -> str:
    failures = format_list(_value(each, names) for each in fact.failures)
    return failures and f"We counted {_value(fact.success, names)} against {failures}."


@_sentence.register
def _(fact: facts.Averaged, names: Names, columns: Sequence[str] = ()) -> str:
    span = f"{fact.fewest:,} to " * (fact.fewest < fact.most) + f"{fact.most:,} trial{'s' * (fact.most > 1)}"
    return (
        f"We took each participant's {fact.summary} {_columns([fact.column], names)}"
        f"{' in each condition' * fact.in_each_condition}, over {span} ({fact.trials:,} in all)."
    )


@_sentence.register
def _(fact: facts.Scored, names: Names, columns: Sequence[str] = ()) -> str:
    words = f"We scored {_columns([fact.column], names)} as the {fact.summary} of {fact.items} items"
    words += f", {fact.reversed} of them reversed" * bool(fact.reversed)
    words += "" if fact.alpha is None else bounded(f" (Cronbach's α = {fact.alpha:.2f})")
    if fact.least < fact.items:
        words += f", {'prorated ' * (fact.summary == 'sum')}wherever at least {fact.least} had been answered"
    words += f"; in {counted(fact.unscored, 'case')} there were too few answers for a score" * bool(
        fact.unscored
    )
    return f"{words}."


@_sentence.register
def _(fact: facts.Recoded, names: Names, columns: Sequence[str] = ()) -> str:
    new = _columns([fact.column], names) if fact.column != fact.source else ""
    where = _columns(columns if columns and not new else [fact.source], names)
    if not 0 < len(fact.changes) <= _MOST_CHANGES_TOLD:
        return f"We recoded {counted(fact.count, 'value')} of {where}{new and f' to give {new}'}."
    pairs = (
        f"{_value(old, names)} as {'missing' if to is None else _value(to, names)}"
        for old, to in fact.changes
    )
    return f"{f'To derive {new} from' if new else 'In'} {where}, we recoded {format_list(pairs)}."


@_sentence.register
def _(fact: facts.Computed, names: Names, columns: Sequence[str] = ()) -> str:
    parts = (_columns([each], names) if isinstance(each, str) else format_input(each) for each in fact.of)
    each = f", separately for each {_columns(fact.by, names)}" if fact.by else ""
    return f"We computed {_columns([fact.column], names)} as {fact.formula.format(*parts)}{each}."


@_sentence.register
def _(fact: facts.FilledDown, names: Names, columns: Sequence[str] = ()) -> str:
    cells = counted(fact.count, "empty cell")
    return (
        f"We filled {cells} of {_columns([fact.column], names)} from the other rows of the same "
        f"block or participant."
    )


@_sentence.register
def _(fact: facts.Split, names: Names, columns: Sequence[str] = ()) -> str:
    return f"We took {_columns(columns or [fact.column], names)} from the text of {_columns([fact.source], names)}."


@_sentence.register
def _(fact: facts.Joined, names: Names, columns: Sequence[str] = ()) -> str:
    lost = f"; {counted(fact.unmatched, 'observation')} had no match" * bool(fact.unmatched)
    added, keys = _columns(fact.columns, names), _columns(fact.keys, names)
    return f"We added {added} from a second table, matched by {keys}{lost}."


def _told(record: Iterable[Fact], names: Names) -> list[str]:
    """A sentence for each fact. What was done alike to several columns, such as a scale's items, is said once."""
    alike: dict[object, list[Fact]] = {}
    for fact in dict.fromkeys(record):
        key: object = fact
        if isinstance(fact, facts.Missing):
            key = replace(fact, column="", count=0)
        elif isinstance(fact, facts.Labelled | facts.Split):
            key = replace(fact, column="")
        elif isinstance(fact, facts.Recoded) and fact.column == fact.source:
            key = replace(fact, column="", source="")
        alike.setdefault(key, []).append(fact)
    told = []
    for fact, *others in alike.values():
        if isinstance(fact, facts.Missing):
            fact = replace(fact, count=sum(getattr(each, "count", 0) for each in (fact, *others)))
        told.append(_sentence(fact, names, [getattr(each, "column", "") for each in (fact, *others)]))
    return told


def said(record: Iterable[Fact]) -> tuple[str, ...]:
    """Every fact as plain text, also the harmless tidying that a paper does without."""
    return tuple(map(unmarked, filter(None, _told(record, Names({})))))


def preparation(record: Iterable[Fact], names: Names) -> str:
    """The facts that a paper must carry, as its sentences."""
    return sentences(*_told(filter(_is_for_paper, record), names))


def _is_for_paper(fact: Fact) -> bool:
    if isinstance(fact, facts.InStudy):
        return _is_for_paper(fact.fact)
    # The method says how a predictor was coded.
    return fact.is_declared if isinstance(fact, facts.Respelt) else not isinstance(fact, facts.Coded)


@_sentence.register
def _(fact: facts.InStudy, names: Names, columns: Sequence[str] = ()) -> str:
    sentence = _sentence(fact.fact, names)
    return sentence and f"In {names.mentioned(fact.study, 'study')}, {sentence[0].lower()}{sentence[1:]}"


def counted_answer(record: Iterable[Fact], names: Names) -> str:
    """What a proportion counted as a success, if its record says."""
    for fact in record:
        if isinstance(fact, facts.Counted):
            return f"“{names(fact.success, of=fact.column)}” for {names(fact.column, 'outcome')}"
    return ""
