"""Every design gives what the package's own call gives, and its script gives that again."""

import obstacles
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from picture_checks import faults
from pytest import approx
from scipy import stats

import bayeslab as bl
from bayeslab.workbench import figures
from bayeslab.workbench.designs import OF_CATEGORIES, OF_SCORES
from bayeslab.workbench.printed import PRINTED

PEOPLE = obstacles.people()
LONG = PEOPLE.melt(["id", "group", "age"], ["pre", "post", "later"], "time", "y")
PRIMED, CONTROL = (PEOPLE["post"][PEOPLE["group"] == each] for each in ("prime", "control"))
CAUCHY, FLAT = bl.Cauchy(scale=0.707), bl.StretchedBeta(kappa=1)
LAYOUT, TIMES = "How is the table laid out?", ["pre", "post", "later"]
GROUPS = {"Scores": "post", "Groups": "group"}
EITHER = {"H1 predicts": "either"}
BY_TIME = {"Scores": "y", "Factors within people": ["time"]}
WIDE = {LAYOUT: "wide", "A column for each condition": TIMES}


def weighed(data, h1=CAUCHY, h0=None):
    return bl.bayes_factor(data, h1, h0)


def paired():
    return weighed(bl.TTest(t=stats.ttest_rel(PEOPLE["post"], PEOPLE["pre"]).statistic, n1=48))


def mixed():
    return bl.anova(LONG, outcome="y", between=["group"], within=["time"], id="id", scale=0.5)


def trend():
    return weighed(bl.TTest.one_sample(PEOPLE["post"] + PEOPLE["later"] - 2 * PEOPLE["pre"]))


FROM_FILES = {
    "two groups": [
        (
            "people",
            GROUPS | EITHER,
            lambda: weighed(bl.TTest(t=stats.ttest_ind(PRIMED, CONTROL)[0], n1=24, n2=24)),
        ),
        (
            "people",
            GROUPS | {"The groups' variances": "Welch", "H1 predicts": "in control than"},
            lambda: weighed(
                bl.TTest.independent(PRIMED, CONTROL, variances="unequal"), CAUCHY.truncated(upper=0)
            ),
        ),
        (
            "apart",
            {LAYOUT: "wide", "First group's column": "a", "Second group's column": "b"} | EITHER,
            lambda: weighed(bl.TTest.independent(PRIMED, CONTROL[:20])),
        ),
    ],
    "pairs": [
        (
            "long",
            {"Scores": "y", "Conditions": "time", "First condition": "post", "Second condition": "pre"}
            | EITHER,
            paired,
        ),
        (
            "people",
            {LAYOUT: "wide", "First condition's column": "post", "Second condition's column": "pre"} | EITHER,
            paired,
        ),
    ],
    "one sample": [
        (
            "people",
            {
                "Scores": "post",
                "Test value": "19,5",
                "H1 predicts": "above",
                "Prior": "Normal",
                "Centre": "0,5",
                "SD": ".3",
            },
            lambda: weighed(
                bl.TTest.one_sample(PEOPLE["post"], 19.5), bl.Normal(mean=0.5, sd=0.3).truncated(lower=0)
            ),
        )
    ],
    "correlation": [
        (
            "people",
            {"First score": "age", "Second score": "post", "H1 predicts": "falling", "Kappa": "1/3"},
            lambda: weighed(
                bl.Correlation(r=PEOPLE["age"].corr(PEOPLE["post"]), n=48),
                bl.StretchedBeta(kappa=1 / 3).truncated(upper=0),
            ),
        )
    ],
    "anova": [
        (
            "people",
            {"Scores": "post", "Factors between people": ["group", "dose"], "Test": "only group × dose"},
            lambda: bl.anova(PEOPLE, outcome="post", between=["group", "dose"], scale=0.5).effect(
                ("group", "dose")
            ),
        ),
        (
            "people",
            {
                "Scores": "post",
                "Factors between people": ["group"],
                "Covariates to adjust for": ["pre"],
                "Scale for factors": "1",
            },
            lambda: bl.anova(
                PEOPLE, outcome="post", between=["group"], covariates=["pre"], scale=1, covariate_scale=0.354
            ),
        ),
        ("long", BY_TIME | {"Factors between people": ["group"]}, mixed),
        ("people", WIDE | {"Factors between people": ["group"]}, mixed),
        (
            "apart",
            {LAYOUT: "apart", "A column for each group": ["a", "b"], "Test": "only group"},
            lambda: weighed(bl.TTest.independent(PRIMED, CONTROL[:20]), bl.Cauchy(scale=0.5**0.5)),
        ),
    ],
    "contrast": [
        (
            "people",
            {"Scores": "post", "Factors between people": ["dose"], "none": "-1", "high": "1"} | EITHER,
            lambda: weighed(
                bl.contrast(PEOPLE, outcome="post", between=["dose"], weights={"none": -1, "high": 1})
            ),
        ),
        ("long", BY_TIME | {"pre": "-1", "post": "0,5", "later": "1/2"} | EITHER, trend),
        ("people", WIDE | {"pre": "-2", "post": "1", "later": "1"} | EITHER, trend),
    ],
    "regression": [
        (
            "people",
            {"Score to predict": "post", "Predictors": ["age"], "Interactions": ["age × age"]},
            lambda: bl.regression(PEOPLE, outcome="post", predictors=["age", ("age", "age")], scale=0.354),
        ),
        (
            "people",
            {"Score to predict": "post", "Predictors": ["age", "pre"], "Interactions": ["age × pre"]},
            lambda: bl.regression(
                PEOPLE, outcome="post", predictors=["age", "pre", ("age", "pre")], scale=0.354
            ),
        ),
        (
            "people",
            {"Score to predict": "post", "Predictors": ["age", "later"], "Controls": ["pre"]},
            lambda: bl.regression(
                PEOPLE, outcome="post", predictors=["age", "later"], controls=["pre"], scale=0.354
            ),
        ),
        (
            "people",
            {
                "Score to predict": "post",
                "Predictors": ["age", "pre"],
                "Test": "compare",
                "Effects in H1": ["pre"],
            },
            lambda: bl.regression_from_summary(
                n=48, predictors=1, r_squared=PEOPLE["pre"].corr(PEOPLE["post"]) ** 2, scale=0.354
            ),
        ),
    ],
    "proportion": [
        (
            "people",
            {
                "Answers": "helped",
                "The answer to count": "yes",
                "Rate under H0": "25%",
                "H1 predicts": "above",
            },
            lambda: weighed(
                bl.Binomial(successes=(PEOPLE["helped"] == "yes").sum(), trials=48),
                bl.Beta(a=1, b=1).truncated(lower=0.25),
                bl.Point(0.25),
            ),
        )
    ],
    "counts": [
        (
            "people",
            {"Answers": "helped", "Groups": "dose"},
            lambda: bl.contingency(
                PEOPLE.groupby("dose")["helped"].value_counts().unstack().to_numpy(), fixed="rows"
            ),
        ),
        (
            "people",
            {
                "Answers": "helped",
                "Groups": "group",
                "The answer of interest": "yes",
                "Put the prior on": "each rate",
                "H1 predicts": "commoner in prime",
            },
            lambda: bl.contingency_from_table(PEOPLE, outcome="helped", group="group").one_sided(
                higher="prime", of="yes"
            ),
        ),
        (
            "people",
            {"Answers": "helped", "Groups": "group", "H1 predicts": "yes is commoner in prime"},
            lambda: (
                bl.contingency_from_table(PEOPLE, outcome="helped", group="group")
                .one_sided(higher="prime", of="yes")
                .on_log_odds
            ),
        ),
    ],
}
ESTIMATES = {"Estimate 1": ".2", "Standard error 1": ".1", "Estimate 2": ".4", "Standard error 2": ".2"}
FROM_PAPERS = {
    "t of two groups": (
        {"t": "−2,5", "n of group 1": "30", "n of group 2": "1,000"} | EITHER,
        lambda: weighed(bl.TTest(t=-2.5, n1=30, n2=1000)),
    ),
    "t of pairs": ({"t": "3.36", "People": "51"} | EITHER, lambda: weighed(bl.TTest(t=3.36, n1=51))),
    "t of one sample": (
        {"t": "2", "People": "20", "Prior": "Student", "Centre": ".35", "Scale": ".102"} | EITHER,
        lambda: weighed(bl.TTest(t=2, n1=20), bl.StudentT(location=0.35, scale=0.102, df=3)),
    ),
    "means": (
        {"Mean 1": "5", "SD 1": "2", "n 1": "20", "Mean 2": "4", "SD 2": "2", "n 2": "20"} | EITHER,
        lambda: weighed(bl.TTest.from_d(d=0.5, n1=20, n2=20)),
    ),
    "r": ({"r": ".3", "People": "50"} | EITHER, lambda: weighed(bl.Correlation(r=0.3, n=50), FLAT)),
    "count": (
        {"Successes": "0", "Out of": "20", "Rate under H0": "1/3"} | EITHER,
        lambda: weighed(bl.Binomial(successes=0, trials=20), bl.Beta(a=1, b=1), bl.Point(1 / 3)),
    ),
    "table of counts": (
        {"group 1: yes": "26", "group 1: no": "45", "group 2: yes": "10", "group 2: no": "51"} | EITHER,
        lambda: bl.contingency([[26, 45], [10, 51]], fixed="rows").on_log_odds,
    ),
    "r squared": (
        {"R²": "20%", "People": "80", "Predictors": "3"},
        lambda: bl.regression_from_summary(n=80, predictors=3, r_squared=0.2, scale=0.354),
    ),
    "estimate": (
        {"Estimate": "12", "Standard error": "5", "H1 predicts": "positive", "SD": "20"},
        lambda: weighed(bl.Estimate(mean=12, se=5), bl.Normal(sd=20).truncated(lower=0)),
    ),
    "estimates": (
        ESTIMATES | {"Scale, in the estimates' units": ".15", "SD": ".5"} | EITHER,
        lambda: bl.MetaAnalysis(
            [bl.Estimate(mean=0.2, se=0.1), bl.Estimate(mean=0.4, se=0.2)],
            heterogeneity=bl.InverseGamma(shape=1, scale=0.15),
        ).averaged_evidence(bl.Normal(sd=0.5)),
    ),
}


def evidence(result):
    return result.log_bf10 if hasattr(result, "log_bf10") else [row.log_bf10 for row in result.table()]


def test_no_design_is_left_untried():
    assert FROM_FILES.keys() == OF_SCORES.keys() | OF_CATEGORIES.keys()
    assert FROM_PAPERS.keys() == PRINTED.keys()


@pytest.fixture
def files(folder):
    PEOPLE.to_csv(folder / "people.csv", index=False)
    LONG.to_csv(folder / "long.csv", index=False)
    rows = (f"{a},{b}" for a, b in zip(PRIMED, [*CONTROL[:20], *[""] * 4], strict=True))
    (folder / "apart.csv").write_text("\n".join(["a,b", *rows]))


def analysed(me, design, file, answers):
    return me.open(f"{file}.csv").analyse(design, answers, "score" if design in OF_SCORES else "category")


@pytest.mark.parametrize(
    ("design", "file", "answers", "expected"),
    [(design, *case) for design, cases in FROM_FILES.items() for case in cases],
)
def test_from_a_file(me, files, design, file, answers, expected):
    assert evidence(analysed(me, design, file, answers).reproduced()) == approx(
        evidence(expected()), abs=1e-6
    )


@pytest.mark.parametrize("design", FROM_PAPERS)
def test_from_a_paper(me, design):
    answers, expected = FROM_PAPERS[design]
    assert me.analyse(design, answers, "paper").reproduced().log_bf10 == approx(expected().log_bf10)
    assert "read_table" not in me.bench.run("end").script


@pytest.mark.parametrize("design", FROM_FILES)
def test_the_figures_are_clean(me, files, design):
    run = analysed(me, design, *FROM_FILES[design][0][:2]).bench.run("end")
    for drawing in run.drawings:
        figure = figures.drawn(drawing)[0]
        FigureCanvasAgg(figure).draw()
        assert not [fault for fault in faults(figure) if "clipped" in fault or "collides" in fault]


def test_long_names_are_told_apart_in_the_figure(me, folder):
    obstacles.survey().to_csv(folder / "survey.csv", index=False)
    columns = {
        "First condition's column": obstacles.ITEMS[0],
        "Second condition's column": obstacles.ITEMS[2],
    }
    me.open("survey.csv").analyse("pairs", {LAYOUT: "wide"} | columns | EITHER)
    ticks = figures.drawn(me.bench.run().drawings[0])[0].axes[0].get_xticklabels()
    assert [tick.get_text().split()[-1] for tick in ticks] == ["tense", "worried"]


def test_two_repeated_factors_from_a_column_for_each_cell(me, folder):
    cells = (
        obstacles.trials()
        .assign(half=lambda each: each["trial"] // 5)
        .groupby(["pid", "colour", "half"])["rt"]
        .mean()
    )
    wide = cells.unstack([1, 2])
    wide.columns = [f"rt_{colour}_{half}" for colour, half in wide.columns]
    wide.to_csv(folder / "wide.csv")
    answers = {"A column for each condition": list(wide.columns), "Factor 2 that they differ in": "half"}
    me.open("wide.csv").analyse("anova", {LAYOUT: "wide"} | answers).press(
        "Take the levels from the columns' names"
    )
    expected = bl.anova(cells.reset_index(), outcome="rt", within=["colour", "half"], id="pid", scale=0.5)
    assert evidence(me.reproduced()) == approx(evidence(expected))


def test_the_robustness_of_models_is_computed_on_request_only(me, files):
    analysed(me, "anova", "people", {"Scores": "post", "Factors between people": ["group"]})
    assert "sensitivity" not in me.bench.run("end").script
    me.press("Check other priors").reproduced()
    assert "sensitivity" in me.bench.run("end").script
    assert me.answer({"Scale for factors": "1"}).cards["test"].made.robustness is None
