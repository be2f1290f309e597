"""The workbench in real JupyterLab, used with mouse and keyboard."""

import json
import re
from contextlib import nullcontext
from importlib.resources import files

import obstacles
import pytest
from obstacles import ITEMS

pytestmark = pytest.mark.browser
#: The name of the control that has the focus.
FOCUSED = """() => {
    const on = document.activeElement;
    if (!on.closest(".bayeslab-workbench")) return "";
    return (on.ariaLabel ?? on.closest("label")?.innerText ?? on.parentNode.ariaLabel ?? on.innerText).trim();
}"""


class Workbench:
    """The controls, by their labels. Each action waits for its answer."""

    def __init__(self, notebook, cell=None):
        self.notebook, self.page = notebook, notebook.page
        self.root = (cell or notebook.root).locator(".bayeslab-workbench").first
        self.settle()

    def settle(self):
        self.root.locator("[aria-busy=false]").wait_for()
        return self

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).last.click()
        return self.settle()

    def menu(self, label):
        return self.root.get_by_role("combobox", name=label, exact=True).last

    def choose(self, label, words):
        options = self.menu(label).locator("option").all_inner_texts()
        self.menu(label).select_option(
            label=words if words in options else next(o for o in options if words in o)
        )
        return self.settle()

    def box(self, label):
        return self.root.get_by_role("textbox", name=label, exact=True).last

    def type(self, label, text):
        self.box(label).fill(text)
        self.box(label).press("Enter")
        return self.settle()

    def tick(self, label, *names):
        group = self.root.get_by_role("group", name=label, exact=True).last
        group.locator("summary").click()
        for name in names:
            group.get_by_role("checkbox", name=name, exact=True).check()
        return self.settle()

    def upload(self, *paths):
        with self.page.expect_file_chooser() as chooser:
            self.root.get_by_role("button", name="Upload files").click()
        chooser.value.set_files(paths)
        self.root.locator("summary", has_text=paths[0].name).first.wait_for()
        return self.settle()

    @property
    def headline(self):
        return self.root.locator(".wb-headline strong").inner_text()


@pytest.fixture
def bench(notebook_with, request):
    return Workbench(notebook_with(f"explore.workbench({request.node.name[-40:]!r})", "# Mine"))


def test_from_an_untidy_workbook_to_a_report_a_figure_and_a_script(bench, tmp_path):
    obstacles.all_at_once(tmp_path)
    bench.upload(tmp_path / "study.xls").choose("Sheet", "Study 1")
    bench.root.get_by_text("Rows, columns, decimal mark").click()
    bench.type("Columns that hold data", "A:F")
    bench.press("Recode").tick("Columns", "group").type("ctrl", "control")
    bench.press("Score a scale").tick("Items", *ITEMS).press("The words stand for numbers → Recode")
    bench.press("Use the number in each label").press(re.compile("It is to be left out"))
    bench.tick("Reversed items", ITEMS[1]).type("Lowest possible answer", "1").type(
        "Highest possible answer", "7"
    )
    bench.press("Next: Analyse").choose("What was measured?", "A score").choose(
        "What do you want to know?", "two separate groups"
    )
    bench.choose("Scores", "score").choose("Groups", "group").choose("H1 predicts", "in prime than")
    factor = bench.headline.split(" = ")[1]
    assert bench.root.locator(".wb-results .bayeslab-picture svg").count() == 3

    paragraph = bench.press("Next: Report").root.locator(".wb-paper p").first.inner_text()
    assert factor in paragraph
    with bench.page.expect_download() as download:
        bench.press("Save PDF")
    assert download.value.path().read_bytes().startswith(b"%PDF")

    bench.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    bench.press("Next: Reproduce").press("Copy the script").root.get_by_text("Copied").wait_for()
    notebook = bench.notebook
    notebook.type_and_run(notebook.cell("# Mine"), bench.page.evaluate("navigator.clipboard.readText()"))
    rerun = notebook.cell("bl.read_table").locator(".jp-OutputArea")
    rerun.locator("img").nth(2).wait_for()
    assert paragraph in rerun.inner_text()
    assert not notebook.errors()


def test_a_box_shows_what_was_computed_and_keeps_the_focus(bench):
    before = bench.press("2. Analyse").headline
    bench.type("Scale", "0,5")
    assert bench.box("Scale").input_value() == "0.5" and bench.headline != before
    assert bench.box("Scale").evaluate("box => box === document.activeElement")
    bench.type("Scale", "-1")
    assert "above 0" in bench.root.inner_text() and not bench.root.locator(".wb-headline").count()


def test_what_is_typed_while_python_is_busy_is_not_lost_and_the_old_result_fades(lab, bench):
    bench.press("2. Analyse")
    with lab.kernel_paused():
        bench.box("Centre").fill("0.2")
        bench.page.keyboard.press("Tab")
        bench.page.keyboard.type("1,")
        bench.page.wait_for_function("getComputedStyle(document.querySelector('.wb-results')).opacity < 0.5")
    bench.settle().page.keyboard.type("5\n")
    assert [bench.settle().box(label).input_value() for label in ("Centre", "Scale")] == ["0.2", "1.5"]


def test_choices_survive_a_reload_the_cell_and_a_restart(bench, open_notebook):
    bench.notebook.evaluate("await panel.context.save()")
    bench.page.close()
    notebook = open_notebook(bench.notebook.path)
    headline = Workbench(notebook).press("2. Analyse").type("Scale", "1").headline
    notebook.run_all()
    assert Workbench(notebook).headline == headline

    notebook.evaluate("await panel.sessionContext.shutdown()")
    notebook.root.locator(".bayeslab-workbench fieldset:disabled").wait_for()
    notebook.evaluate("await panel.sessionContext.changeKernel({name: 'python3'})")
    notebook.run_all()
    notebook.root.locator(".bayeslab-workbench fieldset:enabled").wait_for()
    assert Workbench(notebook).box("Scale").input_value() == "1"


def test_plain_keys_stay_in_a_menu_and_ctrl_s_saves(lab, bench):
    menu = bench.press("2. Analyse").menu("First condition")
    menu.press("d")
    bench.page.keyboard.press("d")
    assert bench.notebook.evaluate("return panel.content.widgets.length") == 2
    bench.settle().page.keyboard.press("ControlOrMeta+s")
    bench.page.wait_for_function("!window.jupyterapp.shell.currentWidget.context.model.dirty")
    assert "17.26" in json.dumps(
        json.loads((lab.folder / bench.notebook.path).read_text())["cells"][0]["outputs"]
    )


def test_a_file_beyond_jupyters_message_limit_arrives_whole(lab, bench, tmp_path):
    content = b"x,y\n" + b"1.5000000000000000000000001,2.250000000000000000000001\n" * 210_000
    (tmp_path / "large.csv").write_bytes(content)
    assert "210,000 rows" in bench.upload(tmp_path / "large.csv").root.inner_text()
    assert (lab.folder / "notebooks/large.csv").read_bytes() == content


def test_two_cells_keep_their_own_analyses_and_catch_up_with_each_other(notebook_with):
    call = "explore.workbench('twice')"
    notebook = notebook_with(call, "# Between" + "\n" * 80, f"{call}  # Again")
    first = Workbench(notebook, notebook.cell(call))
    headline = first.press("2. Analyse").type("Name of this analysis", "Sleep").type("Scale", "1").headline
    second = Workbench(notebook, notebook.cell("# Again"))
    second.menu("Saved analyses").get_by_text(f"Sleep: {headline}").wait_for(state="attached")
    second.root.get_by_role("button", name="Duplicate this analysis").dblclick()
    second.settle().root.get_by_role("button", name="Delete this analysis").dblclick()
    assert second.settle().menu("Saved analyses").locator("option").count() == 2
    notebook.run_all()
    assert Workbench(notebook, notebook.cell(call)).headline == headline
    second = Workbench(notebook, notebook.cell("# Again")).press("Bring it back")
    assert second.box("Name of this analysis").input_value() == "Sleep (copy)"


def test_what_is_copied_holds_what_was_just_typed(lab, bench):
    bench.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    bench.press("3. Report").box("Why this prior?").fill("because we planned it")
    with lab.kernel_paused():
        bench.root.get_by_role("button", name="Copy for Word").click()
    bench.root.get_by_text("Copied").wait_for()
    assert "because we planned it" in bench.page.evaluate("navigator.clipboard.readText()")


def test_a_whole_analysis_by_keyboard_alone(open_notebook):
    notebook = open_notebook("notebooks/workbench.ipynb")
    page, keys = notebook.page, notebook.page.keyboard
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    notebook.wait_until_idle()
    keys.press("Shift+Enter")
    keys.press("Shift+Enter")
    bench = Workbench(notebook)

    def go_to(name, key="Tab"):
        """Move on until the control that has the focus is the one of that name."""
        for _ in range(40):
            if page.evaluate(FOCUSED) == name:
                return
            keys.press(key)
        raise AssertionError(f"{key} never reached {name}")

    def enter(name, text):
        go_to(name)
        keys.type(text)
        bench.settle()

    def tick(name, value):
        enter(name, "\n")
        enter(value, " ")
        keys.press("Escape")

    enter("File", "data/stroop")
    enter("Keep rows", "\n")
    enter("Column", "correct")
    tick("Values", "1")
    enter("Average trials", "\n")
    tick("Conditions", "condition")
    tick("Scores", "rt")
    enter("Next: Analyse", "\n")
    enter("What was measured?", "A score")
    enter("What do you want to know?", "Do the same")
    enter("Scores", "rt")
    enter("Conditions", "condition")
    enter("First condition", "deplete")
    enter("H1 predicts", "higher rt in deplete")
    enter("Scale", "0.43\n")
    assert bench.headline == "BF01 = 2.71"
    enter("Next: Report", "\n")
    enter("rt", "response time\t")
    enter("Copy for Word", "\n")
    bench.root.get_by_text("Copied").wait_for()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "2.71" in copied and "response time" in copied


@pytest.mark.parametrize("waits", [True, False])
def test_keys_reach_their_file_in_the_menu_however_soon_python_answers(lab, bench, waits):
    bench.menu("File").focus()
    with nullcontext() if waits else lab.kernel_paused():
        for key in ("d", "ArrowDown"):
            bench.page.keyboard.press(key)
            if waits:
                bench.settle()
    assert bench.settle().menu("File").input_value().endswith("stroop.csv")
    assert bench.page.evaluate(FOCUSED) == "File"
    assert bench.menu("Saved analyses").locator("option").count() == 2


def test_a_control_keeps_the_focus_whatever_comes_and_goes_around_it(browser):
    page = browser.new_page()
    lost = page.evaluate(
        """async source => {
        const { morph } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
        const html = (bits) => [..."abcde"].filter((id, place) => id === "c" || bits >> place & 1)
            .map((id) => `\\n<input data-id="${id}">`).join("") + "\\n";
        const lost = [];
        for (let from = 0; from < 32; from++) for (let to = 0; to < 32; to++) {
            document.body.innerHTML = html(from);
            document.querySelector("[data-id=c]").focus();
            morph(document.body, Object.assign(document.createElement("div"), { innerHTML: html(to) }));
            if (document.activeElement.dataset.id !== "c" || document.body.innerHTML !== html(to))
                lost.push([from, to]);
        }
        return lost;
    }""",
        (files("bayeslab.widgets") / "morph.js").read_text(encoding="utf-8"),
    )
    page.close()
    assert not lost


def test_a_bar_shows_while_an_answer_is_slow_and_only_then(notebook_with):
    slow = "import time, bayeslab.workbench.page as p\np.live = lambda *a, live=p.live: time.sleep(3) or live(*a)"
    bench = Workbench(notebook_with(f"{slow}\nexplore.workbench('slow')", "# Mine"))
    is_shown = """() => {
        const bar = getComputedStyle(document.querySelector(".bayeslab-workbench [aria-busy]"), "::before");
        return bar.content !== "none" && bar.visibility === "visible";
    }"""
    bench.root.get_by_role("button", name="2. Analyse").click()
    bench.page.wait_for_function(is_shown)
    assert not bench.settle().page.evaluate(is_shown)
