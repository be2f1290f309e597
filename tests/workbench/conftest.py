"""A researcher at the workbench, who knows its controls only by their labels."""

import shutil
from html.parser import HTMLParser

import numpy as np
import pytest

from bayeslab.course import course_root
from bayeslab.workbench import page
from bayeslab.workbench.bench import Bench
from bayeslab.workbench.figures import Figures


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


class Researcher:
    def __init__(self, folder, cell=""):
        self.bench = Bench(folder / "workbench.json", cell)
        self.act = self.bench.act

    @property
    def cards(self):
        return self.bench.run().cards

    def control(self, label, card=None):
        """The last control that has this label, and its card."""
        cards = {card: self.cards[card]} if card else self.cards
        found = [(name, each) for name, form in cards.items() for each in form.fields if each.label == label]
        assert found, (label, self.trouble, [each.label for form in cards.values() for each in form.fields])
        return found[-1]

    def answer(self, answers, card=None):
        """Type in boxes, and choose from menus by a part of an option's words."""
        for label, value in answers.items():
            name, control = self.control(label, card)
            assert all(isinstance(words, str) for words in control.options.values())
            if control.kind == "menu" and value and value not in control.options:
                (value,) = (key for key, words in control.options.items() if value in words)
            if (name, control.key) == ("file", "file"):
                self.act("file", value=value)
            else:
                self.act("set", card=name, key=control.key, value=value)
        return self

    def press(self, label):
        name, control = self.control(label)
        self.act("fill", card=name, answers=control.options)
        return self

    def open(self, file, answers=None):
        self.act("tab", tab="Prepare")
        return self.answer({"File": file, **(answers or {})})

    def step(self, kind, answers):
        self.act("tab", tab="Prepare")
        self.act("add", kind=kind)
        return self.answer(answers, self.bench.analysis["steps"][-1])

    def analyse(self, question, answers, measured="A score"):
        self.act("tab", tab="Analyse")
        self.answer({"What was measured?": measured})
        return self.answer({self.cards["design"].fields[1].label: question, **answers})

    def either_way(self):
        return self.answer({"H1 predicts": "either"})

    def mend(self, option):
        """Press the first mend that sets `option`, or that makes the call of that name."""
        name, mend = next(
            (name, mend)
            for name, form in self.cards.items()
            for mend in form.mends
            if option == mend.call or option in mend.options
        )
        self.act("mend", card=name, mend=str(mend))
        return self

    @property
    def trouble(self):
        return {
            name: form.problem or form.prompt
            for name, form in self.cards.items()
            if form.problem or form.prompt
        }

    @property
    def table(self):
        return self.cards[["read", *self.bench.analysis["steps"]][-1]].made.value

    @property
    def result(self):
        assert not self.trouble
        return self.cards["test"].made.result.value

    @property
    def page(self):
        return Page(page.live(self.bench, self.bench.run(), Figures()))

    def reproduced(self):
        """The result, once the script has given the same numbers and the same report from the raw file."""
        result, run, names = self.result, self.bench.run("end"), {}
        assert run.made("report"), run.cards["report"].problem
        # Drawing is most of the cost, so the pictures have tests of their own.
        exec(run.script.partition("\ndisplay(")[0], names)
        assert np.array_equal(
            _evidence(names.get("result") or eval(run.made("test").result.code, names)), _evidence(result)
        )
        assert names["paper"].text == run.made("report").value.text
        return result


def _evidence(result):
    return (
        result.log_bf10
        if hasattr(result, "log_bf10")
        else [row.log_bf10 for row in getattr(result, "table", lambda: result)()]
    )


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(course_root() / "data", tmp_path / "data")
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    return tmp_path / "notebooks"


@pytest.fixture
def reopen(folder):
    """Run the cell again, in a new kernel."""
    return lambda cell="": Researcher(folder, cell)


@pytest.fixture
def me(reopen):
    return reopen()
