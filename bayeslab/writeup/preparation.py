"""The facts of a result's record, as a paper's sentences."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..core import record as facts
from ..core.record import Condition, Conditions, Fact
from ..core.spelling import as_text, number_in
from ..core.wording import bounded, count_of, format_input, format_list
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


def _excluded(fact: facts.Excluded, names: Names) -> str:
    before, after = fact.people or (0, 0)
    kept, rule, are_people = (
        fact.of - fact.count,
        _rule(fact.rule, names),
        fact.people == (fact.of, fact.of - fact.count),
    )
    noun = (
        "cells of the table of counts" if fact.are_cells else "participants" if are_people else "observations"
    )
    reason, are_fewer = f" ({verbatim(fact.reason)})" * bool(fact.reason), after < before and not are_people
    if fact.is_selection:
        whose = f", from {counted(after, 'participant')}" * are_fewer
        return f"We analysed the {kept:,} of {fact.of:,} {noun} for which {rule}{whose}{reason}."
    blank = f"; {counted(fact.undecided)} of those excluded had no value" * bool(fact.undecided)
    people = f" That left {after:,} of {before:,} participants." * are_fewer
    # The reason is about those who went, so it must not stand beside those who stayed.
    gone = f"{fact.count:,}" if fact.count else "none"
    return f"We excluded {gone} of {fact.of:,} {noun}{reason}, keeping those for which {rule}{blank}.{people}"


def _incomplete(fact: facts.Incomplete, names: Names) -> str:
    gaps = format_list(
        f"{f'{count:,} ' * (len(fact.gaps) > 1)}for {_columns([name], names)}" for name, count in fact.gaps
    )
    lost = counted(fact.count, "observation" if fact.noun == "row" else fact.noun)
    why = "a missing value" if fact.count == 1 else "missing values"
    return sentences(f"We excluded {lost} because of {why}", f"({gaps})" if fact.gaps[1:] else gaps) + "."


def _scored(fact: facts.Scored, names: Names) -> str:
    words = f"We scored {_columns([fact.column], names)} as the {fact.summary} of {fact.items} items"
    if fact.reversed and fact.ends:
        words += ", {} of them reversed on a scale from {} to {}".format(
            fact.reversed, *map(format_input, fact.ends)
        )
    words += "" if fact.alpha is None else bounded(f" (Cronbach's α = {fact.alpha:.2f})")
    if fact.least < fact.items:
        words += f", {'prorated ' * (fact.summary == 'sum')}wherever at least {fact.least} had been answered"
    unscored = f"; in {counted(fact.unscored, 'case')} there were too few answers for a score"
    return f"{words}{unscored * bool(fact.unscored)}."


def _recoded(fact: facts.Recoded, names: Names, columns: Sequence[str]) -> str:
    new = _columns([fact.column], names) if fact.column != fact.source else ""
    where = _columns([fact.source] if new else columns, names)
    if not 0 < len(fact.changes) <= _MOST_CHANGES_TOLD:
        return f"We recoded {counted(fact.count, 'value')} of {where}{new and f' to give {new}'}."
    pairs = (
        f"{_value(old, names)} as {'missing' if to is None else _value(to, names)}"
        for old, to in fact.changes
    )
    return f"{f'To derive {new} from' if new else 'In'} {where}, we recoded {format_list(pairs)}."


def _sentence(fact: Fact, names: Names, columns: Sequence[str]) -> str:
    """One fact. `columns` are all those of which the same was true."""

    def named(*these: str) -> str:
        return _columns(these or columns, names)

    def values(*raws: object, of: str = "") -> str:
        return format_list((_value(raw, names, of) for raw in raws), most=6)

    match fact:
        case facts.Excluded():
            return _excluded(fact, names)
        case facts.Incomplete():
            return _incomplete(fact, names)
        case facts.Scored():
            return _scored(fact, names)
        case facts.Recoded():
            return _recoded(fact, names, columns)
        case facts.SetAside(count, mark, files):
            where = counted(files, "data file") if files else "the data file"
            return f"We excluded {counted(count, 'row')} of {where} {_MARKS[mark]}."
        case facts.Untraced(count):
            return f"This analysis did not use a further {counted(count, 'row')} of the data."
        case facts.Unpaired(count):
            return f"We excluded {counted(count, 'participant')} who had a score in only one condition."
        case facts.Unused(count, column, levels):
            hidden = len(levels) * (len(levels) > _MOST_CHANGES_TOLD)
            which = _rule(Condition(column, "in", levels, hidden=hidden), names)
            return f"This test did not use the {counted(count, 'observation')} for which {which}."
        case facts.EmptyLevels(_, levels):
            return f"The test omitted {values(*levels)}, which had no cases."
        case facts.Missing(_, codes, count):
            shown = values(*(re.sub(r"(?<=\d)\.0$", "", code) for code in codes)) or "some values"
            return f"We treated {shown} in {named()} as missing ({counted(count, 'value')})."
        case facts.Respelt(_, pairs, count):
            read = format_list((f"“{verbatim(wrong)}” as {values(right)}" for wrong, right in pairs), most=6)
            return f"In {named()}, we read {read or counted(count, 'spelling') + ' as another'}."
        case facts.Labelled(_, low, high):
            ends = " to ".join(f"{format_input(code)} = {values(label)}" for code, label in (low, high))
            return f"We scored {named()} from {ends}."
        case facts.Coded(column, zero, one):
            return (
                f"We coded {named()} as 0 for {values(zero, of=column)} and 1 for {values(one, of=column)}."
            )
        case facts.Counted(_, success, failures):
            return f"We counted {values(success)} against {values(*failures)}." if failures else ""
        case facts.Averaged(_, summary, in_each_condition, fewest, most, trials):
            span = f"{fewest:,} to " * (fewest < most) + count_of(most, "trial")
            what = f"{summary} {named()}{' in each condition' * in_each_condition}"
            return f"We took each participant's {what}, over {span} ({trials:,} in all)."
        case facts.Computed(_, formula, of, by):
            parts = (named(each) if isinstance(each, str) else format_input(each) for each in of)
            apart = f", separately for each {named(*by)}" if by else ""
            return f"We computed {named()} as {formula.format(*parts)}{apart}."
        case facts.FilledDown(_, count):
            cells = counted(count, "empty cell")
            return f"We filled {cells} of {named()} from the other rows of the same block or participant."
        case facts.Split(_, source):
            return f"We took {named()} from the text of {named(source)}."
        case facts.Joined(added, keys, unmatched):
            lost = f"; {counted(unmatched, 'observation')} had no match" * bool(unmatched)
            return f"We added {named(*added)} from a second table, matched by {named(*keys)}{lost}."
        case facts.InStudy(study, own):
            words = _sentence(own, names, [getattr(own, "column", "")])
            return words and f"In {names.mentioned(study, 'study')}, {words[0].lower()}{words[1:]}"
    raise NotImplementedError(type(fact).__name__)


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


def counted_answer(record: Iterable[Fact], names: Names) -> str:
    """What a proportion counted as a success, if its record says."""
    for fact in record:
        if isinstance(fact, facts.Counted):
            return f"“{names(fact.success, of=fact.column)}” for {names(fact.column, 'outcome')}"
    return ""
