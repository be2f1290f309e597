"""What reports, tables and pictures say is what was computed."""

import io
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import bayeslab as bl
from bayeslab import plot


@pytest.fixture
def mixed(study):
    table = study(1, {"a": 2}, {"p": 3})
    table.loc[0, "y"] = np.nan
    table = bl.keep_rows(table, "id != 5", reason="for dozing off")
    return bl.anova(
        table, outcome="y", between="a", within="p", covariates="u", id="id", scale=0.4, covariate_scale=0.3
    )


def test_each_report_has_the_priors_the_evidence_the_estimates_and_the_exclusions(mixed):
    effect = mixed.effect("p")
    for result in (mixed, effect, mixed.compare(["a", "p"], against=["a"])):
        for words in (
            "34 participants",
            "0.4 for factors",
            "0.3 for covariates",
            "dozing off",
            "one participant",
            "F(",
            "95% CI",
        ):
            assert words in result.report()
    assert f"BF10 = {bl.format_bf(effect.bf10)}" in effect.report()


def test_means_and_estimates(study):
    table = study(2, {"a": 2}, {"p": 2})
    models = bl.anova(table, outcome="y", between="a", within="p", id="id", scale=0.5)
    cells = table.groupby(["a", "p"])["y"]
    assert pd.DataFrame(models.means())[["n", "mean", "sd"]].to_numpy() == approx(
        cells.agg(["count", "mean", "std"]).to_numpy()
    )
    assert [mean.sd for mean in models.means("a")] == approx(
        table.groupby(["a", "id"])["y"].mean().groupby("a").std().tolist()
    )
    weights = np.array([[0.5, 0.5, -0.5, -0.5], [0.5, -0.5, 0.5, -0.5], [1, -1, -1, 1]])
    assert [each.value for each in models.estimates()] == approx(weights @ cells.mean())
    assert [(each.value / each.se) ** 2 for each in models.estimates()] == approx(
        [each.f for each in models.classical()]
    )


def test_adjusted_means_differ_by_the_effect(study):
    design = {"between": "a", "covariates": "u", "scale": 0.5, "covariate_scale": 0.354}
    models = bl.anova(study(3, {"a": 2}), outcome="y", **design)
    first, second = models.means()
    assert first.adjusted - second.adjusted == approx(models.effect("a").estimate.value)
    assert first.adjusted != approx(first.mean)


def test_pictures_draw_the_numbers(mixed):
    dots = [line.get_xdata()[0] for line in plot.effects(mixed).lines if line.get_marker() == "o"]
    assert dots == [row.log_bf10 for row in mixed.effects()]
    assert [tick.get_text() for tick in plot.models(mixed).get_yticklabels()][-1] == mixed.table()[-1].model
    joined = [line.get_ydata() for line in plot.scores(mixed.effect("p")).lines if line.get_marker() in "Ds^"]
    assert np.ravel(joined) == approx([mean.mean for mean in mixed.means()])


def test_the_added_variable_plot_has_the_coefficient_as_its_slope(real):
    models = bl.regression(
        real("depression"), outcome="depression", predictors=["simplicity", "fatalism"], scale=0.354
    )
    x, y = plot.scores(models, by="fatalism").lines[-1].get_data()
    assert np.diff(y) / np.diff(x) == approx([models.effect("fatalism").estimate.value])


def test_names_stay_text(study):
    odd = r"<b>$\bad{$"
    table = (
        study(4, {"a": 2, "b": 2})
        .replace({"b0": "_" + odd, "a0": odd})
        .rename(columns={"b": odd, "u": "$u^^$"})
    )
    design = {"between": ["a", odd], "covariates": "$u^^$", "scale": 0.5, "covariate_scale": 0.354}
    models = bl.anova(table, outcome="y", **design)
    counts = bl.contingency_from_table(table, outcome=odd, group="a")
    regression = bl.regression(table, outcome="y", predictors=[odd, "$u^^$"], scale=0.354)
    for shown in (
        models,
        models.means(),
        counts,
        counts.proportions(),
        regression,
        regression.coefficients(),
    ):
        assert "<b>" not in shown._repr_html_() and "&lt;b&gt;" in shown._repr_html_()
    pictures = [plot.scores(each) for each in (models, counts, regression)]
    pictures += [plot.scores(models, by="$u^^$"), plot.models(models), plot.proportions(counts)]
    pictures += [plot.robustness(bl.sensitivity(each, scales=[1, 2])) for each in (regression, counts)]
    for ax in pictures:
        ax.figure.savefig(io.BytesIO(), format="svg")
        assert plot.description_of(ax)


def test_the_examples_in_the_manual_run(monkeypatch):
    root = Path(__file__).parents[2]
    monkeypatch.chdir(root)
    examples = re.findall(
        r"```python\n(.*?)```", (root / "docs/models.md").read_text(encoding="utf-8"), re.DOTALL
    )
    exec("\n".join(examples), names := {})
    assert names["given_before"].bf10 == approx(40.45, abs=0.05) and names["change"].n == 72


def test_no_model_is_shown_as_certain_or_impossible():
    table = pd.DataFrame({"group": ["a", "b"] * 50, "y": [0.0, 9.0] * 50}).assign(
        y=lambda table: table["y"] + np.random.default_rng(1).normal(size=100)
    )
    best, worst = bl.anova(table, outcome="y", between=["group"], scale=0.5).table()
    assert best.posterior == 1
    assert "99.9%" in best.shown()["Posterior probability"]
    assert "0.1%" in worst.shown()["Posterior probability"]
