"""Several files, such as one for each participant, as one table."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from ...core.progress import with_progress
from ...core.record import SetAside
from ...core.refusal import Refusal
from ...core.samples.coding import Coding, coding_of
from ...core.spelling import FILE_ROW, find_name, folded, quoted
from ...core.wording import count_of
from ..origin import record_of, stamped
from .formats import DataFile
from .row_choice import RowChoice, RowsInDoubt, drop_or_keep

#: Two people's files of up to so many bytes can be the same by chance.
_ALIKE_BY_CHANCE = 200


def _names(files: Sequence[DataFile]) -> list[str]:
    """Each file's name, with as much of its folder as tells it from the others."""
    paths = [file.path.resolve() for file in files]
    if not paths:
        raise ValueError(
            "The list of files is empty. Check the folder, and the pattern that was to find them."
        )
    sizes = [path.stat().st_size for path in paths]
    # Only files of one size can be the same, so the others are not read twice.
    repeated = {size for size, count in Counter(sizes).items() if count > 1 and size > _ALIKE_BY_CHANCE}
    contents = [
        hash(path.read_bytes() if size in repeated else path) for path, size in zip(paths, sizes, strict=True)
    ]
    commonest, count = Counter(contents).most_common(1)[0]
    if count > 1:
        alike = quoted(
            (path.name for path, each in zip(paths, contents, strict=True) if each == commonest), most=4
        )
        raise ValueError(f"{alike} are the same, so their rows would count twice. List only one of them.")
    shared = Path(os.path.commonpath([path.parent for path in paths]))
    return [path.relative_to(shared).as_posix() for path in paths]


def stacked(
    files: Sequence[DataFile],
    rows: RowChoice | Mapping[str, RowChoice] | None,
    read: Callable[[DataFile, RowChoice | None], pd.DataFrame],
) -> pd.DataFrame:
    """The files one under another, matched by their columns' names, with each one's name in a column."""
    names = _names(files)
    choices = (
        {find_name(name, names, "file"): choice for name, choice in rows.items()}
        if isinstance(rows, Mapping)
        else {name: rows for name in names if rows is not None}
    )
    tables: dict[str, pd.DataFrame] = {}
    refusals: dict[str, Refusal] = {}
    for name, file in zip(with_progress(names, "Reading the files"), files, strict=True):
        try:
            tables[name] = read(file, choices.get(name))
        except Refusal as refusal:
            refusals[name] = refusal
        except ValueError as error:
            raise ValueError(f"In {name!r}: {error}") from None
    if refusals:
        raise _first_question(refusals, choices, sum(map(len, tables.values())))
    return _joined(tables)


def _first_question(refusals: dict[str, Refusal], choices: dict[str, RowChoice], rows_read: int) -> Refusal:
    """The first file's refusal. If other files raise the same question, it can be answered for them all."""
    name, first = next(iter(refusals.items()))
    cause = f"In {name!r}: {first.cause}"
    mends = [
        replace(mend, options={"rows": choices | {name: mend.options["rows"]}})
        if "rows" in mend.options
        else replace(mend, case=f"{mend.case} (in every file)")
        for mend in first.mends
    ]
    doubts = {name: each for name, each in refusals.items() if isinstance(each, RowsInDoubt)}
    keyword = doubts[name].keyword if name in doubts else ""
    alike = {name: each.count for name, each in doubts.items() if keyword and each.keyword == keyword}
    if len(alike) > 1:
        cause += f" There are such rows in {quoted(list(alike)[1:], most=4)} too."
        total = rows_read + sum(each.of for each in doubts.values())
        drop, keep = drop_or_keep(keyword, f"such rows in all {len(alike)} files", sum(alike.values()), total)
        mends = [drop, *(mend for mend in mends if keyword not in mend.options), keep]
    return Refusal(cause, *mends)


def _joined(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    parts, codings = _matched(tables)
    whole = pd.concat(parts.values())
    sources = [name for name, part in parts.items() for _ in range(len(part))]
    whole.index = pd.Index(map("{} of {}".format, whole.index, sources), name=FILE_ROW)
    whole.attrs = {"notes": tuple(_notes(parts, whole.columns))}
    title, taken = "file", set(map(folded, whole.columns))
    while folded(title) in taken:
        title = f"stacked {title}"
    whole.insert(0, title, sources)
    aside = [fact for table in tables.values() for fact in record_of(table) if isinstance(fact, SetAside)]
    record = [
        SetAside(sum(each.count for each in aside if each.mark == mark), mark, files)
        for mark, files in Counter(each.mark for each in aside).items()
    ]
    return stamped(whole, codings, record)


def _matched(tables: dict[str, pd.DataFrame]) -> tuple[dict[str, pd.DataFrame], dict[str, Coding]]:
    """The tables with one spelling for each column's name, and what they say of each column."""
    spellings: dict[str, str] = {}
    # A column that is empty in one file says nothing of its units.
    units: dict[str, Coding] = {}
    found: dict[str, list[Coding]] = defaultdict(list)
    parts: dict[str, pd.DataFrame] = {}
    for name, table in tables.items():
        is_distinct = len(set(map(folded, table.columns))) == table.shape[1]
        matched = {
            own: spellings.setdefault(folded(own) if is_distinct else own, own) for own in table.columns
        }
        if parts and not found.keys() & set(matched.values()):
            raise ValueError(
                f"{name!r} shares no column with {next(iter(tables))!r}, so they cannot be stacked."
            )
        for own, cells in table.items():
            found[shared := matched[str(own)]].append(coding := coding_of(cells))
            known = units.setdefault(shared, coding) if cells.notna().any() else coding
            if (known.labels, known.is_percentage) != (coding.labels, coding.is_percentage):
                raise ValueError(
                    f"{own!r} has other labels or units in {name!r} than in the files before it. Make them agree."
                )
        parts[name] = table.rename(columns=matched)
    return parts, {name: _merged(units.get(name, Coding()), each) for name, each in found.items()}


def _notes(parts: dict[str, pd.DataFrame], columns: pd.Index) -> Iterator[str]:
    files_by_note: dict[str, list[str]] = defaultdict(list)
    for name, part in parts.items():
        for note in part.attrs["notes"]:
            files_by_note[note].append(name)
        if len(lacking := columns.difference(part.columns)):
            files_by_note[f"There is no column {quoted(lacking, most=4)}."].append(name)
    for note, where in files_by_note.items():
        yield f"In {quoted(where) if len(where) <= 3 else count_of(len(where), 'file')}: {note}"


def _merged(first: Coding, codings: list[Coding]) -> Coding:
    """What all the files say of one column."""
    facts = [each.missing for each in codings if each.missing]
    codes = tuple(dict.fromkeys(code for fact in facts for code in fact.codes))
    return first._replace(
        off_scale=frozenset().union(*(each.off_scale for each in codings)),
        order=tuple(dict.fromkeys(level for each in codings for level in each.order)),
        missing=replace(facts[0], codes=codes, count=sum(fact.count for fact in facts)) if facts else None,
    )
