"""One cell's place at the workbench. Every action names its analysis, is saved at once, and can be undone."""

from contextlib import ExitStack
from copy import deepcopy
from pathlib import Path
from typing import Any

from .. import saving
from ..core.wording import count_of
from ..tables.files import limits
from . import store
from .analysis import Cards, Runner
from .edits import Editor
from .folder import are_alike, course_data, store_upload
from .hypotheses import EITHER
from .store import Analysis, Shelf, fingerprint, new_analysis

#: Each tab, and the card before which it stops.
TABS = {"Prepare": "design", "Analyse": "report", "Report": "end", "Reproduce": "end"}
_MOST_UNDONE, _MOST_PLACES = 100, 30


def _example(folder: Path) -> Analysis:
    design = {"measured": "score", "design": "pairs", "outcome": "extra_sleep", "group": "drug"}
    cards = {
        "file": {"file": f"{course_data(folder)}/sleep.csv"},
        "people": {"id": "patient"},
        "design": design | {"first: drug": "drug 2"},
        "test": {"direction": EITHER},
    }
    return Analysis(id="example", name="", is_deleted=False, steps=[], cards=cards)


class Bench:
    """The analyses that are stored in `path`, as the notebook's `cell` sees them."""

    def __init__(self, path: Path, cell: str = "") -> None:
        self.path, self.folder, self._cell = path, path.parent, cell
        #: What became of the last action, and an action that might follow it, with its label.
        self.notice = ""
        self.offer: tuple[str, dict[str, Any]] | None = None
        #: Each change of this cell's: the analysis before and after it, and the one that was open.
        self.past: list[tuple[Analysis, Analysis, str]] = []
        #: The first row and column in view of each card's table.
        self.corners: dict[str, tuple[int, int]] = {}
        self.runner = Runner(self.folder)
        self._arriving: dict[str, bytearray] = {}
        self._last_done = ""
        self._stored = Shelf(analyses=[_example(self.folder)], places={}, results={})
        self.shelf = deepcopy(self._stored)
        self._catch_up()
        last = [(self.shelf["analyses"][0]["id"], ""), *self.shelf["places"].values()][-1]
        self.open, tab = self.shelf["places"].get(cell, last)
        self.tab = tab if tab in TABS else "Prepare"

    @property
    def analyses(self) -> dict[str, Analysis]:
        return {each["id"]: each for each in self.shelf["analyses"]}

    @property
    def analysis(self) -> Analysis:
        """The open one."""
        return self.analyses.get(self.open, self.shelf["analyses"][0])

    @property
    def kinds(self) -> list[str]:
        """What each step is."""
        return [self.analysis["cards"][step]["kind"] for step in self.analysis["steps"]]

    def run(self, until: str = "") -> Cards:
        """The open analysis, as far as its tab needs it."""
        return self.runner.run(self.analysis, until=until or TABS[self.tab])

    def result_of(self, analysis: Analysis) -> str:
        """Its headline, if that has been seen for these very choices and files."""
        return self.shelf["results"].get(fingerprint(analysis, self.folder), "")

    def act(self, do: str, analysis: str = "", **details: Any) -> None:
        """Carry out one action on the newest state of the `analysis` that it names, and save what it changed."""
        is_users = do not in ("refresh", "result")
        if do == self._last_done == "file":
            # Keys pass over other files on the way to theirs, so a run of such choices counts as one.
            analysis = self.open
        elif is_users:
            self.notice, self.offer, self._last_done = "", None, do
        with ExitStack() as held:
            try:
                unwritable = store.lock(self.path, held)
                self._catch_up()
                self._carry_out(do, self.analyses.get(analysis, self.analysis), details)
            except (ValueError, OSError) as error:
                self.notice = str(error)
                return
            if is_users:
                places = [each for each in self.shelf["places"].items() if each[0] != self._cell]
                self.shelf["places"] = dict([*places[-_MOST_PLACES:], (self._cell, [self.open, self.tab])])
            try:
                if self.shelf != self._stored:
                    if unwritable:
                        raise unwritable
                    store.save(self.path, self.shelf)
                    self._stored = deepcopy(self.shelf)
            except (ValueError, OSError) as error:
                self.notice = f"Your last choices are not saved yet. Each click tries again. {error}"

    def _carry_out(self, do: str, analysis: Analysis, details: dict[str, Any]) -> None:
        before, was_open = deepcopy(self.analyses), self.open
        if own := getattr(self, f"_do_{do}", None):
            own(analysis, **details)
        else:
            self.notice = getattr(Editor(analysis, self.runner), do)(**details) or self.notice
        for id, after in self.analyses.items() if do != "undo" else ():
            if after != before.get(id):
                undone = before.get(id) or {**deepcopy(after), "is_deleted": True}
                self.past = [*self.past[-_MOST_UNDONE:], (undone, deepcopy(after), was_open)]

    def _catch_up(self) -> None:
        """Take up what others have saved, and keep what this cell has been unable to save."""
        stored, is_from_copy = saving.load_or_last_good(self.path, store.load, store.Damaged)
        if is_from_copy:
            self.notice = f"{self.path.name} was damaged, so its last good copy is open."
        if not stored:
            # If the file has been removed, this has the next click write it again.
            self._stored["places"] = {}
            return
        base, merged = {each["id"]: each for each in self._stored["analyses"]}, deepcopy(stored)
        theirs = {each["id"]: each for each in merged["analyses"]}
        for id, mine in self.analyses.items():
            if mine not in (base.get(id), theirs.get(id)):
                if theirs.get(id) not in (None, base.get(id)):
                    mine = new_analysis(mine, "unsaved copy")
                theirs[mine["id"]] = mine
        merged["analyses"] = list(theirs.values())
        self._stored, self.shelf = stored, merged

    def receive(self, name: str, start: int, piece: bytes) -> None:
        """Take one piece of an upload. Jupyter drops the connection on a message above 10 MiB."""
        self._arriving.setdefault(name, bytearray())[start:] = piece

    def _do_look(self, _: Analysis) -> None:
        """Every action lists the folder afresh, and takes up what another cell has saved."""

    _do_refresh = _do_look

    def _do_result(self, _: Analysis, headline: str, of: str) -> None:
        known = {fingerprint(each, self.folder): self.result_of(each) for each in self.shelf["analyses"]}
        known[of] = headline
        self.shelf["results"] = {key: text for key, text in known.items() if text}

    def _do_tab(self, _: Analysis, tab: str) -> None:
        self.tab = tab

    def _do_turn(self, _: Analysis, card: str, value: str, column: int) -> None:
        self.corners[card] = int(value), column

    def _do_open(self, _: Analysis, value: str) -> None:
        self.open, self.corners = value, {}

    def _do_undo(self, _: Analysis) -> None:
        if self.past:
            before, after, was_open = self.past.pop()
            if self.analyses.get(after["id"]) != after:
                raise ValueError(
                    "Another cell has changed that analysis since, so Undo has left it as it is."
                )
            self.analyses[after["id"]].update(before)
            self.open = was_open

    def _start(self, analysis: Analysis, tab: str) -> Editor:
        self.shelf["analyses"].append(analysis)
        self.open, self.tab, self.corners = analysis["id"], tab, {}
        return Editor(analysis, self.runner)

    def _do_new(self, _: Analysis) -> None:
        self._start(new_analysis(), "Prepare")

    def _do_duplicate(self, analysis: Analysis) -> None:
        self._start(new_analysis(analysis, "copy"), self.tab)
        self.notice = "This is a copy. The original is in the menu above."

    def _do_keep_trials(self, analysis: Analysis) -> None:
        if found := self.runner.run(analysis, until="design").averaged_items:
            editor = self._start(new_analysis(analysis, "over items"), "Analyse")
            for step in analysis["steps"][analysis["steps"].index(found.step) :]:
                editor.remove(step)
            editor.cards.update(design=found.design, test={}, report={})
            self.notice = (
                "This copy lacks the averaging and any later step. The original is in the menu above."
            )

    def _do_file(self, analysis: Analysis, value: str, more: list[str] | None = None) -> None:
        """Another file is another study, so it inherits nothing unless its predecessor has gone."""
        cards = analysis["cards"]
        old = cards.get("file", {}).get("file", "")
        is_typed_in = cards.get("design", {}).get("measured") == "paper"
        if is_typed_in or (old and old != value and (self.folder / old).is_file()):
            if analysis["steps"] or cards.get("design"):
                if analysis != _example(self.folder):
                    self.notice = "This is a new analysis. The last one is kept in the menu above."
                    if not is_typed_in:
                        self.offer = (
                            "Reuse its steps, design and prior",
                            {"do": "reuse", "of": analysis["id"]},
                        )
                cards = self._start(new_analysis(), "Prepare").cards
            cards.clear()
        cards.setdefault("file", {}).update({"file": value} | ({"more": more} if more else {}))

    def _do_reuse(self, analysis: Analysis, of: str) -> None:
        Editor(analysis, self.runner).reuse(self.analyses[of])

    def _do_uploaded(self, analysis: Analysis, sizes: dict[str, int]) -> None:
        arrived, self._arriving = self._arriving, {}
        for name, size in sizes.items():
            if size > limits.LARGEST_FILE:
                raise ValueError(f"{name!r} is over {limits.LARGEST_FILE // 10**6} MB: too large to read.")
            if name not in arrived or len(arrived[name]) != size:
                raise ValueError(f"Only a part of {name!r} arrived, so nothing was saved. Upload it again.")
        saved = (store_upload(self.folder, name, bytes(arrived[name])) for name in sorted(sizes))
        first, *more = dict.fromkeys(saved)
        are_stacked = all(are_alike(first, each) for each in more)
        self._do_file(analysis, first, more if are_stacked else None)
        if more and not are_stacked:
            self.notice += f" {first} is open. The File menu has the {count_of(len(more), 'other file')} too."
        elif more and not self.offer:
            self.notice += f" The {len(more) + 1} files are stacked as one table."
            self.offer = f"Open only {first}", {"do": "fill", "card": "file", "answers": {"more": []}}
