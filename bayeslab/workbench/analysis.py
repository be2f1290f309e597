"""From stored choices to finished cards. A card runs again only when it, or one above it, has changed."""

import json
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from ..core.record import in_words
from ..core.refusal import Mend, Refusal, WrongKind
from ..tables import record_of
from ..tables.checks.repeats import RepeatedPeople
from ..tables.id_columns import named_people, names_people
from ..tables.people import Identity, People
from ..writeup import names_in
from . import items, steps
from .designs import OF_CATEGORIES, OF_SCORES, Study, redirection
from .folder import list_tables, stamp
from .form import Form, Unchosen
from .hypotheses import Drawing, Findings
from .labels import column_labels
from .printed import PRINTED
from .scripted import Scripted, bl
from .store import Analysis

#: More files than this are probably one for each person.
_FEW_FILES = 4
_NAMES_IN_VIEW = 9
_MOST_CONDITIONS = 8
REASON = "reason"
#: The answer that no column holds ids. No column has such a name.
NOBODY = " "
_MEASURES = {
    "score": (
        "A score, such as a rating or a time",
        "What do you want to know?",
        OF_SCORES | items.OVER_ITEMS,
    ),
    "category": ("A category, such as yes or no", "What do you want to know?", OF_CATEGORIES),
    "paper": ("No file: I have the statistics from a paper", "What does the paper give?", PRINTED),
}


def _people(form: Form, files: int) -> Scripted:
    """The table, once it knows whose each row is."""
    if "id" in form.values:
        usual = ""
    elif form.values.get("goes by name"):
        usual = next(filter(names_people, form.frame.columns), "")
    else:
        usual = named_people(form.frame)
    options = {NOBODY: "each row is a different person"} | column_labels(form.frame)
    answer = form.menu(
        "id",
        "Whose is each row?",
        options,
        default=usual or ("file" if files > _FEW_FILES else ""),
        blank="not sure: ask me if it matters",
        hint="If a person has several rows, choose the column that names the participant.",
        width=6,
    )
    form.people = answer.strip() and answer
    if not form.people:
        return form.let("table", form.call(bl.identify, form.table, None)) if answer else form.table
    items.ask_column(form)
    afresh = form.columns("afresh", steps.AFRESH, besides=[form.people], blank="none", extra=True)
    return form.let("table", form.call(bl.identify, form.table, form.people, between=afresh))


def _step(form: Form, folder: Path) -> Scripted:
    form.folder = folder
    return form.let("table", steps.STEPS[form.values["kind"]].make(form))


def _design(form: Form, item: str) -> Study:
    form.item = item
    options = {key: each[0] for key, each in _MEASURES.items()}
    measured = form.menu("measured", "What was measured?", options, width=6, is_subject=True)
    form.require_answers()
    _, label, designs = _MEASURES[measured]
    questions = {key: f"{each.question} ({each.name})".removesuffix(" ()") for key, each in designs.items()}
    design = form.menu("design", label, questions, strict=False, width=6, is_subject=True)
    form.require_answers()
    form.words, name = questions[design], designs[design].name
    form.fields[-1].hint = name and f"The test: {name}"
    return designs[design].make(form)


def _report(form: Form, findings: Findings, prior: str) -> Scripted:
    form.heading("What your paper calls things")
    names = {}
    for place, name in enumerate(names_in(findings.result.value)):
        key = f"name: {json.dumps(name.key)}"
        if shown := form.text(
            key, name.raw, blank=name.default, hint=name.role, width=2, extra=place >= _NAMES_IN_VIEW
        ):
            names[name.key] = shown
    example = "such as: because earlier studies found effects of this size"
    # A reason is stored under its prior, so that it never passes to another one unasked.
    key = f"{REASON}: {prior}"
    reason = form.text(key, "Why this prior?", default=form.values.get(REASON, ""), blank=example, width=6)
    earlier = (text for name, text in form.values.items() if name.startswith(REASON) and text and not reason)
    for text in dict.fromkeys(earlier):
        form.button(f"Your reason for another prior was “{text}”. Use it for this one", {key: text})
    return form.let(
        "paper", bl.write_up(findings.result, names=names, reason=reason, robustness=findings.robustness)
    )


@dataclass
class Cards:
    """The cards of an analysis, by their ids, as far as they could run."""

    cards: dict[str, Form] = field(default_factory=dict)

    def made(self, card: str) -> Any:
        """What a card gave, or None."""
        return self.cards[card].made if card in self.cards else None

    @property
    def drawings(self) -> list[Drawing]:
        """The data, and then the evidence."""
        study, findings = self.made("design"), self.made("test")
        if not findings:
            return []
        return [
            *([findings.data or Drawing("The data", "scores", study.data)] if study.is_drawn else []),
            *findings.drawings,
        ]

    @property
    def notes(self) -> list[str]:
        """What the design left out or tidied, beyond what the steps have said."""
        study, table = self.made("design"), self.cards["design"].given
        said = record_of(table.value) if table else ()
        record = (fact for data in study.each.values() for fact in getattr(data, "record", ()))
        return list(in_words([fact for fact in record if fact not in said]))

    @property
    def prior(self) -> str:
        """The prior as it was stated, on the card of the test or on that of the design."""
        asked = self.cards["design"].fields
        scales = [
            each.shown for each in asked if each.keyword in ("scale", "covariate_scale", "concentration")
        ]
        return self.cards["test"].words or ", ".join(scales)

    @property
    def averaged_away(self) -> str:
        """The columns that varied among the trials of an average, and so are no longer on offer."""
        for form in self.cards.values():
            if form.values.get("kind") == "per_person" and form.made:
                gone = [name for name in form.frame.columns if name not in form.made.value.columns]
                # The likeliest conditions come first.
                return form.named(*sorted(gone, key=lambda name: form.frame[name].nunique()))
        return ""

    @cached_property
    def averaged_items(self) -> items.Averaging | None:
        return items.averaging(self.cards)

    @property
    def script(self) -> str:
        """The Python that repeats it all."""
        is_printed = self.cards["design"].values.get("measured") == "paper"
        used = ("design", "test", "report") if is_printed else self.cards
        lines = [line for card in used for line in self.cards[card].lines]
        imports = ["import numpy as np"] if any("np.geomspace(" in line for line in lines) else []
        return "\n".join(
            [
                *imports,
                "from IPython.display import display",
                "",
                "import bayeslab as bl",
                "",
                *lines,
                "",
                "display(paper, paper.figures())",
            ]
        )


class Runner:
    """Runs analyses, and remembers each card's last run."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._last: dict[str, tuple[object, Form]] = {}

    def run(self, analysis: Analysis, *, until: str = "report") -> Cards:
        """Run the cards in order, up to "design", "test" or "report", which is left out, or to the "end"."""
        run = Cards()

        def card(
            name: str,
            make: Callable[[Form], Any],
            after: object,
            table: Scripted | None = None,
            people: str = "",
        ) -> Any:
            values = analysis["cards"].get(name, {})
            inputs = json.dumps(values, sort_keys=True), after, table, people
            if name not in self._last or self._last[name][0] != inputs:
                self._last[name] = inputs, _attempt(make, Form(deepcopy(values), table, people))
            run.cards[name] = self._last[name][1]
            return run.cards[name].made

        table, people = None, ""
        # The folder is listed every time, but a file is read again only if it has been edited.
        if files := card("file", partial(steps.choose_files, folder=self.folder), object()):
            stamps = [(file, stamp(self.folder / file)) for file in files]
            table = card("read", partial(steps.read, folder=self.folder, files=files), stamps)
        if table:
            table = card("people", partial(_people, files=len(files)), None, table)
            people = run.cards["people"].people
        for step in analysis["steps"]:
            if table:
                way = analysis["cards"][step].get("file", "")
                is_join = analysis["cards"][step]["kind"] == "join_table"
                after = is_join and (list_tables(self.folder), stamp(self.folder / way))
                table = card(step, partial(_step, folder=self.folder), after, table, people)
                people = run.cards[step].people
        item = run.cards["people"].item if table else ""
        if until != "design" and (study := card("design", partial(_design, item=item), item, table, people)):
            findings = until != "test" and card("test", study.test, run.cards["design"])
            if findings and until != "report":
                card("report", partial(_report, findings=findings, prior=run.prior), run.cards["test"])
        return run


def _usable(refusal: Refusal, form: Form) -> tuple[Mend, ...]:
    """The mends that would change something here. For words among scores, the first is to give them numbers."""
    mends = [
        steps.for_menus(mend)
        for mend in refusal.mends
        if mend.call != "identify" and (mend.options or redirection(form.values, mend))
    ]
    # The card on people has a menu for that.
    form.doubts_people = isinstance(refusal, RepeatedPeople) or any(
        mend.call == "identify" for mend in refusal.mends
    )
    if isinstance(refusal, RepeatedPeople):
        if form.values.get("design") == "regression":
            mends = [_for_regression(mend, form, refusal.column) for mend in mends]
        if form.values.get("measured") == "category":
            by = [form.values["group"]] if form.values["design"] == "counts" else []
            trials = {"id": refusal.column, "outcome": form.values["outcome"], "by": by}
            effect = f"averages the answers by {refusal.column!r}"
            mends.insert(
                0, Mend("the rows are trials, so each person has a rate", trials, "per_person", effect)
            )
    if isinstance(refusal, WrongKind) and (columns := form.worded_scores()):
        if steps.suits_recoding(form, columns):
            mends.insert(0, Mend("the words stand for numbers", {"columns": columns}, "recode"))
        else:
            answers = {
                "operation": "number",
                "A": columns[0],
                "name": steps.unused_name(form, f"{columns[0]} number"),
            }
            mends.insert(0, Mend("each cell holds a number among other signs", answers, "compute_column"))
    return tuple(mends)


def _for_regression(mend: Mend, form: Form, id: str) -> Mend:
    """Averaging would do away with a predictor that changes from trial to trial, so it becomes a factor."""
    if mend.call != "per_person":
        return mend
    named = [*form.values["predictors"], *form.values.get("controls", ())]
    people = People.of(form.frame, Identity(id)).places
    if not (varying := [name for name in named if form.frame[name].groupby(people).nunique().max() > 1]):
        return mend
    if max(form.frame[name].nunique() for name in varying) > _MOST_CONDITIONS:
        return replace(
            mend, effect=f"{mend.effect}, and keeps only each person's mean {form.named(*varying)}"
        )
    options = {"outcome": form.values["outcome"], "within": tuple(varying), "id": id}
    others = [name for name in named if name not in varying]
    effect = "changes to an ANOVA within people" + f", without {form.named(*others)}" * bool(others)
    return Mend(f"each person had several levels of {form.named(*varying)}", options, "anova", effect)


def failure(error: Exception) -> str:
    """What to say of an error that nobody foresaw."""
    return f"bayeslab failed on these choices ({type(error).__name__}: {error})."


def _attempt(make: Callable[[Form], Any], form: Form) -> Form:
    try:
        made = make(form)
        form.require_answers()
        form.made = made
    except Unchosen as prompt:
        form.prompt = str(prompt)
    except Refusal as refusal:
        form.problem, form.mends = refusal.cause, _usable(refusal, form)
    except (ValueError, TypeError, OSError) as error:
        form.problem = str(error)
    except Exception as error:
        # Jupyter hides a callback's errors, which would leave the old result under new choices.
        form.problem = failure(error)
    return form
