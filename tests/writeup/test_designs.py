"""Every design is written up whole, with the result's own numbers, and says what the data support."""

import math
import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from writeup.cases import MAKERS, POSITIVE, WIDE, jury, result_of, sleep, table

import bayeslab as bl
from bayeslab.writeup import cautions_of, findings_of, names_in


def opening(result, **options):
    """The first sentence, up to its Bayes factor."""
    return bl.write_up(result, **options).text.split("BF")[0]


@pytest.mark.parametrize("design", MAKERS)
def test_every_design_opens_with_its_finding_and_names_prior_software_and_sources(design):
    result = result_of(design)
    paper = bl.write_up(result)
    first, method, last = paper.prose.text.split("\n\n")
    opening = re.split(r"\. [A-Z]", first.replace(cautions_of(result).replace(" -", " −"), "", 1))[0]
    assert findings_of(result)[0].value in opening
    assert re.search("rather than|than under|discriminate between| over the ", opening), "It names no rival."
    assert opening.replace("−", "-") in result.report()
    assert "prior" in method and "bayeslab (Version" in last
    assert not re.search(r"nan\b|inf\b|None|[{}_\x00-\x09]|\.\.|\(\)|  \w+ was|\w [.,] ", paper.prose.text)
    body, references = paper.text.split("\n\nReferences\n\n")
    cited = set(re.findall(r"(?<=, )(?:19|20)\d\d(?=[);])", body))
    assert cited == set(re.findall(r"\((\d{4})\)\. ", references))
    assert set(re.findall(r"Table (\d+)", paper.prose.text)) <= set(re.findall(r"(?m)^Table (\d+)$", body))


@pytest.mark.parametrize("design", MAKERS)
def test_every_name_on_offer_is_used_and_no_raw_name_is_left(design):
    result = result_of(design)
    offered = names_in(result)
    names = {each.key: f"Qz{number}q" for number, each in enumerate(offered)}
    text = bl.write_up(result, names=names).text.split("References")[0]
    unused = [each.raw for each in offered if names[each.key] not in text]
    assert unused == []
    ordinary = {
        "first",
        "second",
        "outcome",
        "effect",
        "score",
        "condition",
        "before",
        "after",
        "no",
        "1",
        "x",
    }
    raws = {each.raw for each in offered} - ordinary
    assert [raw for raw in raws if re.search(rf"\b{re.escape(raw)}\b", text)] == []


def test_two_groups_give_their_means_and_the_classical_test():
    rows = table("mock_jury")
    x, y = (rows.loc[rows["photo"] == level, "years"] for level in ("Unattractive", "Beautiful"))
    for variances in ("equal", "unequal"):
        text = bl.write_up(bl.bayes_factor(jury(variances=variances), WIDE)).text
        test = stats.ttest_ind(x, y, equal_var=variances == "equal")
        assert f"t({round(test.df, 2):g}) = {test.statistic:.2f}, p = {f'{test.pvalue:.3f}'[1:]}" in text
        assert f"Unattractive group (M = {x.mean():.2f}, SD = {x.std():.2f}, n = {len(x)})" in text
        assert "[{:.2f}, {:.2f}]".format(*stats.ttest_1samp(y, 0).confidence_interval()) in text
        assert ("Welch" in text) == (variances == "unequal")


def test_a_correlation_gives_its_p_value_without_leading_zeros():
    x, y = np.random.default_rng(3).normal(size=(2, 40))
    test = stats.pearsonr(x, y)
    text = bl.write_up(bl.bayes_factor(bl.Correlation.from_data(x, y), bl.StretchedBeta(kappa=1))).text
    assert f"r(38) = {test.statistic:.2f}, p = {test.pvalue:.3f}".replace("0.", ".").replace("-", "−") in text


def test_printed_statistics_give_no_means_tables_or_picture_of_scores():
    paper = bl.write_up(result_of("against the direction"))
    assert "M =" not in paper.text and "Table" not in paper.text
    assert [each.name for each in paper.figures()] == ["posterior"]


@pytest.mark.parametrize(
    ("t", "h1", "h0", "said"),
    [
        (4, WIDE, None, "strong evidence that .* higher in the new group than in the old"),
        (-4, WIDE, None, "strong evidence that .* lower in the new group than in the old"),
        (-2.6, WIDE.truncated(upper=0), None, "moderate evidence that .* lower in the new .*one-sided"),
        (2.2, WIDE, None, "not discriminate between the presence and the absence of a difference"),
        (0.1, WIDE, None, "moderate evidence for the absence of a difference"),
        (-4, POSITIVE, None, "strong evidence against the hypothesis that .* higher in the new"),
        # There is an effect, though a far smaller one than H1 expects.
        (
            3,
            bl.Normal(mean=2, sd=0.1),
            None,
            "against the hypothesis that .* higher .* by the predicted amount",
        ),
        (-6, bl.Cauchy(location=0.5, scale=0.5), None, "evidence that .* lower in the new"),
        (
            3.5,
            bl.Point(0.5),
            None,
            r"evidence that .* higher in the new group than in the old group, rather than the same \($",
        ),
        (
            -3,
            POSITIVE,
            WIDE.truncated(upper=0),
            "strong evidence that .* lower in the new.* rather than higher",
        ),
        (0, WIDE.outside(-0.2, 0.2), WIDE.truncated(lower=-0.2, upper=0.2), "lay between −0.2 and 0.2"),
        (
            6,
            WIDE.outside(-0.2, 0.2),
            WIDE.truncated(lower=-0.2, upper=0.2),
            "outside the range from −0.2 to 0.2",
        ),
        (0, WIDE, bl.Point(0.8), "differed from|was below 0.8"),
        (
            0,
            WIDE,
            bl.Cauchy(scale=0.05),
            "for the hypothesis .*scale = 0.05. over the hypothesis .*scale = 0.707",
        ),
    ],
)
def test_the_finding_claims_only_what_the_two_hypotheses_can_show(t, h1, h0, said):
    data = bl.TTest(t=t, n1=100, n2=100, names=("new", "old"))
    assert re.search(said, opening(bl.bayes_factor(data, h1, h0)))


def test_a_result_against_the_predicted_direction_is_not_called_no_effect():
    for design in ("against the direction", "one-sided proportions"):
        text = bl.write_up(result_of(design)).text
        assert "opposite to the prediction" in text and "absence" not in text
    assert "opposite" not in bl.write_up(bl.bayes_factor(bl.TTest(t=0.2, n1=90), POSITIVE)).text


@pytest.mark.parametrize(
    ("bf10", "word"),
    [
        (1.06, "not discriminate"),
        (2.99, "not discriminate"),
        (2.998, "moderate"),
        (9.99, "moderate"),
        (10, "strong"),
    ],
)
def test_the_word_for_the_evidence_agrees_with_the_number_as_printed(bf10, word):
    for side in (1, -1):
        # Against 0, a point at 1 has log BF10 = mean - 1/2.
        result = bl.bayes_factor(bl.Estimate(mean=side * math.log(bf10) + 0.5, se=1), bl.Point(1))
        assert word in opening(result)
        assert ("inconclusive" in result.report()) == (bf10 < 2.995)


@pytest.mark.parametrize("sign", [1, -1])
def test_models_and_counts_give_the_direction_that_the_data_have(sign):
    rng = np.random.default_rng(1)
    rows = pd.DataFrame({"arm": ["old", "new"] * 40, "dose": rng.normal(size=80)})
    rows["mood"] = sign * (2 * (rows["arm"] == "new") + rows["dose"]) + rng.normal(size=80)
    models = bl.anova(
        rows, outcome="mood", between=["arm"], covariates=["dose"], scale=0.5, covariate_scale=0.354
    )
    slopes = bl.regression(rows, outcome="mood", predictors=["arm", "dose"], scale=0.354)
    for result in (models.effect("arm"), models.compare([], against=["arm"])):
        assert f"{'lower' if sign > 0 else 'higher'} in the old group than in the new" in opening(result)
    assert f"{'higher' if sign > 0 else 'lower'} in the new group" in opening(slopes.effect("arm"))
    for each in (models, slopes):
        assert ("positively" if sign > 0 else "negatively") in opening(each.effect("dose"))
    counts = bl.contingency(
        [[10, 40], [40, 10]][::sign], fixed="rows", rows=["old", "new"], columns=["well", "ill"]
    )
    assert re.search(f"well.* {'lower' if sign > 0 else 'higher'} in the old group", opening(counts))


def test_a_repeated_factor_with_three_levels_is_corrected_for_sphericity():
    scores = np.random.default_rng(2).normal(size=(20, 3)) * [1, 1, 4]
    rows = pd.DataFrame({"id": np.repeat(range(20), 3), "time": [1, 2, 3] * 20, "mood": scores.ravel()})
    models = bl.anova(rows, outcome="mood", within=["time"], id="id", scale=0.5, sphericity="assumed")
    (test,) = models.classical()
    text = bl.write_up(models).text
    assert f"F({2 * test.epsilon:.2f}, {38 * test.epsilon:.2f}) = {test.f:.2f}" in text
    assert f"{test.corrected_p:.3f}"[1:] in text and "Greenhouse" in text


def test_many_predictors_are_summarised_in_prose_and_all_tabulated():
    rng = np.random.default_rng(4)
    rows = pd.DataFrame(rng.normal(size=(120, 9)), columns=[f"trait_{letter}" for letter in "abcdefghi"])
    rows["mood"] = rows["trait_c"] + rng.normal(size=120)
    paper = bl.write_up(bl.regression(rows, outcome="mood", predictors=list(rows)[:9], scale=0.354))
    assert paper.prose.text.count("There was") == 1 and "trait c" in paper.text.split("BF")[0]
    assert "best 10 of the 512 models" in paper.text
    assert len(re.findall(r"(?m)^Trait \w ", paper.text.split("\nTable 4\n")[1])) == 9


def test_of_many_simple_effects_each_place_gets_a_sentence_and_all_are_tabulated():
    noise, slopes = np.linspace(-1.7, 1.7, 30), {"north": 1.5, "south": -0.3, "west": 0}
    rows = [
        (site, arm, slope * step + each)
        for site, slope in slopes.items()
        for step, arm in enumerate(["red", "blue", "green", "pink", "grey"])
        for each in noise
    ]
    table = pd.DataFrame(rows, columns=["site", "arm", "y"])
    pairs = bl.anova(table, outcome="y", between=["site", "arm"], scale=0.5).pairs("arm", by="site", h1=WIDE)
    whole = bl.write_up(pairs).text
    results = whole.split("\n\n")[0]
    assert all(site in results for site in slopes) and len(re.findall(r"BF(10|01) =", results)) == 4
    assert all(row.shown()["BF10"] in whole for row in pairs)


def test_a_robustness_check_adds_its_range_and_its_figure():
    result = result_of("paired")
    check = bl.sensitivity(sleep(), WIDE, scales=[0.2, 1.4])
    paper = bl.write_up(result, robustness=check)
    assert (
        bl.format_bf(check.bf10[0]) in paper.text
        and bl.format_bf(check.bf10[0]) not in bl.write_up(result).text
    )
    assert paper.figures()[-1].name == "robustness"
    listed = bl.sensitivity(sleep(), [bl.Normal(sd=1), bl.Point(0.5)])
    assert all(bl.format_bf(each) in bl.write_up(result, robustness=listed).text for each in listed.bf10)
    with_own = bl.write_up(result, robustness=bl.sensitivity(sleep(), [WIDE, bl.Point(0.5)]))
    assert with_own.text.count(" if δ") == 1


def test_a_table_of_models_and_each_of_its_effects_take_one_check():
    models = result_of("regression")
    check = bl.sensitivity(models, scales=[0.1, 0.354])
    lowest = bl.format_bf(check["fatalism"].bf10[0])
    for result in (models, models.effect("fatalism")):
        text = bl.write_up(result, names={"fatalism": "resignation"}, robustness=check).text
        assert lowest in text and "fatalism" not in text.lower()


@pytest.mark.parametrize(
    ("design", "check"),
    [
        ("paired", lambda: bl.sensitivity(jury(), WIDE, scales=[1])),
        ("paired", lambda: bl.sensitivity(sleep(), POSITIVE, scales=[1])),
        ("paired", lambda: bl.sensitivity(result_of("counts"))),
        ("counts", lambda: bl.sensitivity(result_of("two proportions"))),
        ("comparison", lambda: bl.sensitivity(result_of("regression"), scales=[1])),
        ("regression", lambda: bl.sensitivity(result_of("regression").rescaled(1), scales=[1])),
        ("regression", lambda: True),
    ],
)
def test_a_check_of_something_else_is_refused(design, check):
    with pytest.raises(ValueError, match="not a check of this result"):
        bl.write_up(result_of(design), robustness=check())


@pytest.mark.parametrize(
    ("reason", "said"),
    [
        ("because such effects are small", "We chose this prior because such effects are small. "),
        ("such effects are small.", "We chose this prior because such effects are small. "),
        ("to match Lee (2019)", "We chose this prior to match Lee (2019). "),
        ("It was\npreregistered", "0.707). It was preregistered. "),
    ],
)
def test_a_reason_follows_the_prior_as_a_sentence(reason, said):
    assert said in bl.write_up(result_of("paired"), reason=reason).text


def test_what_is_no_result_is_refused():
    with pytest.raises(TypeError, match="bayes_factor"):
        bl.write_up(sleep())
    with pytest.raises(ValueError, match="one study"):
        bl.write_up(bl.bayes_factor(bl.TTest(t=[1, 2], n1=20), WIDE))
    with pytest.raises(ValueError, match="itself"):
        bl.write_up(result_of("anova").compare(["photo"], against=["photo"]))


def unbalanced():
    rng = np.random.default_rng(5)
    cells = np.repeat([["a", "x"], ["a", "y"], ["b", "x"], ["b", "y"]], [30, 8, 10, 24], axis=0)
    rows = pd.DataFrame(cells, columns=["arm", "site"]).assign(age=rng.normal(size=72))
    shift = 3 * (rows["site"] == "x") + (rows["arm"] == "a") * (1 + (rows["site"] == "y"))
    return rows.assign(mood=10 + shift + 9 * rows["age"] + rng.normal(size=72))


def test_an_ancova_opens_with_a_factor_however_strong_its_covariate():
    models = bl.anova(
        unbalanced(), outcome="mood", between=["site"], covariates=["age"], scale=0.5, covariate_scale=0.354
    )
    assert models.effect("age").bf10 > models.effect("site").bf10
    assert "site" in opening(models) and "age and mood were positively" in bl.write_up(models).text


def test_yes_and_no_head_their_columns_alike():
    counts = bl.contingency([[10, 40], [40, 10]], fixed="rows", rows=["old", "new"], columns=["yes", "no"])
    assert re.search(r"Yes\s+No\s+Total", bl.write_up(counts).text)
