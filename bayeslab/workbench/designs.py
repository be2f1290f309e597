"""Analyse, first half: the questions about a study, and the call that each design makes."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import combinations, product
from math import prod
from typing import Any, NamedTuple

from ..core.models import USUAL_COVARIATE_SCALE, USUAL_SCALE
from ..core.refusal import Mend
from . import hypotheses, steps
from .form import Form
from .hypotheses import Findings
from .scripted import Scripted, bl

POSITIVE = {"above": 0}
_MOST_WEIGHTS = 36
_SUBJECT: dict[str, Any] = {"width": 6, "is_subject": True}


class Study(NamedTuple):
    """The data of a design, and the card that tests them."""

    data: Scripted
    test: Callable[[Form], Findings]
    #: Whether there are raw scores or counts to draw.
    is_drawn: bool = True

    @property
    def each(self) -> dict[str, Any]:
        """The data of each test, by its label."""
        return self.data.value if isinstance(self.data.value, dict) else {"": self.data.value}


def study(
    form: Form, data: Scripted, predictions: tuple[str, str], is_drawn: bool = True, **prior: Any
) -> Study:
    """A study with one parameter."""
    data = form.let("data", data)
    return Study(
        data, partial(hypotheses.one_parameter, data=data, predictions=predictions, **prior), is_drawn
    )


def higher(first: str, second: str, outcome: str = "") -> tuple[str, str]:
    """The words for a positive and a negative difference."""
    of = f"higher {outcome} in" if outcome else "higher scores in"
    return f"{of} {first} than in {second}", f"{of} {second} than in {first}"


def ask_variances(form: Form) -> str:
    """Ask whether two groups are equally spread out."""
    options = {"equal": "equal (Student)", "unequal": "not assumed equal (Welch)"}
    return form.menu(
        "variances", "The groups' variances", options, blank="equal, unless they clearly differ", extra=True
    )


def _is_wide(form: Form, long: str, wide: str) -> bool:
    options = {"long": long, "wide": wide}
    return form.menu("layout", "How is the table laid out?", options, default="long", **_SUBJECT) == "wide"


def _two_levels(form: Form, group: str, noun: str) -> tuple[str, str]:
    levels = form.levels(group)
    if group and len(levels) < 2:
        raise ValueError(f"{group!r} holds fewer than two different values, so there is nothing to compare.")
    ask = partial(form.menu, strict=False, width=3)
    first = ask(f"first: {group}", f"First {noun}", levels, default=levels[0] if len(levels) == 2 else "")
    rest = [level for level in levels if level != first]
    return first, ask(f"second: {group}", f"Second {noun}", rest, default=rest[0] if len(rest) == 1 else "")


def _two_columns(form: Form, noun: str) -> tuple[str, str]:
    first = form.score("x", f"First {noun}")
    return first, form.score("y", f"Second {noun}", besides=[first])


def _more_scores(form: Form, *used: str, label: str = "More scores to test in the same way") -> list[str]:
    return form.scores("also", label, besides=used, blank="none", width=6)


def _family(
    form: Form, function: Scripted, *given: Any, families: Any = hypotheses.STANDARDISED, **options: Any
) -> Study:
    tests = form.let("tests", form.call(function, form.table, *given, **options))
    return Study(tests, partial(hypotheses.family, tests=tests, families=families), is_drawn=False)


def _by_levels(form: Form, outcome: str, **options: Any) -> Study:
    if more := _more_scores(form, outcome, options["group"], options.get("id", "")):
        return _family(
            form, bl.ttests_from_table, outcomes=[outcome, *more], **options, **form.codes(outcome, *more)
        )
    data = form.call(bl.ttest_from_table, form.table, outcome=outcome, **options, **form.codes(outcome))
    return study(form, data, higher(options["levels"][0], options["levels"][1], outcome))


def _on_columns(form: Form, function: Scripted, *names: str, **options: Any) -> Scripted:
    options |= form.codes()
    form.require_answers()
    return form.call(function, *(form.table[name] for name in names), **options)


def two_groups(form: Form) -> Study:
    """Different people in each of two groups."""
    if _is_wide(form, "One column of scores, and one that names the group", "A column for each group"):
        names = _two_columns(form, "group's column")
        data = _on_columns(form, bl.TTest.independent, *names, variances=ask_variances(form))
        return study(form, data, higher(*names))
    outcome = form.score("outcome", "Scores")
    group = form.column("group", "Groups", besides=[outcome])
    levels = _two_levels(form, group, "group")
    return _by_levels(form, outcome, group=group, levels=levels, variances=ask_variances(form))


_REPEATED = "A row for each person in each condition", "A row for each person, a column for each condition"


def pairs(form: Form) -> Study:
    """The same people in two conditions."""
    if _is_wide(form, *_REPEATED):
        names = _two_columns(form, "condition's column")
        return study(form, _on_columns(form, bl.TTest.paired, *names), higher(*names))
    id = form.person(width=6)
    outcome = form.score("outcome", "Scores", besides=[id])
    group = form.column("group", "Conditions", besides=[id, outcome])
    levels = _two_levels(form, group, "condition")
    return _by_levels(form, outcome, group=group, levels=levels, id=id)


def one_sample(form: Form) -> Study:
    """One group against a value."""
    outcome = form.score("outcome", "Scores")
    mu = form.number(
        "mu", "Test value", form.unit_of(outcome), width=3, hint="Such as 0, chance, or a scale's midpoint"
    )
    if more := _more_scores(form, outcome):
        return _family(form, bl.ttests_from_table, outcomes=[outcome, *more], mu=mu, **form.codes())
    data = _on_columns(form, bl.TTest.one_sample, outcome, mu=mu)
    return study(form, data, (f"a mean {outcome} above {mu}", f"a mean {outcome} below {mu}"))


def correlation(form: Form) -> Study:
    """Two measures of each person."""
    x, y = _two_columns(form, "score")
    if more := _more_scores(form, x, y, label="More scores, for a matrix of correlations"):
        return _family(
            form, bl.correlations_from_table, [x, y, *more], families=hypotheses.CORRELATION, **form.codes()
        )
    data = _on_columns(form, bl.Correlation.from_data, x, y)
    predictions = f"{y} rising with {x}", f"{y} falling as {x} rises"
    return study(form, data, predictions, families=hypotheses.CORRELATION)


def ask_factors(form: Form, used: list[str]) -> tuple[list[str], list[str]]:
    """Ask for the columns of the factors between people, and of those within them."""
    ask = partial(form.columns, blank="none", width=6)
    # Asked in this order, a design that is filled in from the top counts nobody twice at any point.
    within = ask("within", "Factors within people", besides=used, hint="Each person has every level")
    between = ask(
        "between", "Factors between people", besides=[*used, *within], hint="Each person is in one group"
    )
    return between, within


def _factorial(form: Form) -> tuple[Callable[[], Scripted], dict[str, list[str]], dict[str, Any]]:
    """Ask for the factors. Returns a way to the long table, each factor's levels, and the keywords."""
    layouts = {
        "long": "One column of scores",
        "wide": "A column for each condition, from the same people",
        "apart": "A column for each group, from different people",
    }
    layout = form.menu("layout", "How is the table laid out?", layouts, default="long", **_SUBJECT)
    if layout == "long":
        outcome = form.score("outcome", "Scores", width=6)
        between, within = ask_factors(form, [outcome])
        id = form.person(besides=[outcome, *between, *within], width=6) if within else None
        levels = {factor: form.levels(factor) for factor in (*between, *within)}
        return (
            lambda: form.table,
            levels,
            {"outcome": outcome, "between": between, "within": within, "id": id},
        )
    cells, factors, outcome = steps.ask_layout(form, "condition" if layout == "wide" else "group")
    rows = [[level] if isinstance(level, str) else level for level in cells.values()]
    levels = {factor: list(dict.fromkeys(row[place] for row in rows)) for place, factor in enumerate(factors)}
    if layout == "wide":
        between, id = (
            form.columns("between", "Factors between people", besides=cells, blank="none", width=6),
            steps.unused_name(form, "person"),
        )
        levels = {factor: form.levels(factor) for factor in between} | levels
        options = {"outcome": outcome, "between": between, "within": factors, "id": id}
    else:
        id, options = None, {"outcome": outcome, "between": factors}

    def lengthened() -> Scripted:
        codes = form.codes()
        form.require_answers()
        checks = codes | form.with_settled({}, only=["independent_rows"])
        return form.let(
            "long",
            bl.to_long(
                form.table,
                cells,
                factors=factors,
                outcome=outcome,
                id=id,
                keep=id and [id, *options["between"], *form.values.get("covariates", ())],
                **checks,
            ),
        )

    return lengthened, levels, options


def _amounts(form: Form, columns: Iterable[str]) -> list[str]:
    """The columns that have too many values to be two groups and a code."""
    return [name for name in columns if form.frame[name].nunique() > 3]


def _on_factors(form: Form, function: Scripted, table: Callable[[], Scripted], **options: Any) -> Scripted:
    long = table()
    if not (options["between"] or options.get("within")):
        form.require_answers("a factor")
    return form.call(
        function,
        long,
        **options,
        **form.codes(options["outcome"], *_amounts(form, options.get("covariates", ()))),
    )


def ask_scale(form: Form, key: str, label: str, usual: float, keyword: str = "scale") -> Any:
    """Ask for the scale of a model's prior."""
    return form.number(key, label, POSITIVE, default=usual, width=3, hint=f"Usually {usual}", keyword=keyword)


def anova(form: Form) -> Study:
    """Factors between or within people, with or without covariates."""
    table, levels, options = _factorial(form)
    covariates = []
    if form.values.get("layout") != "apart":
        used = [options["outcome"], options["id"], *levels]
        covariates = form.scores(
            "covariates", "Covariates to adjust for", besides=used, blank="none", width=6
        )
    form.heading("Prior", "A wider scale expects larger effects.")
    options["scale"] = ask_scale(form, "scale: factors", "Scale for factors", USUAL_SCALE)
    if covariates:
        options["covariate_scale"] = ask_scale(
            form, "covariate_scale", "Scale for covariates", USUAL_COVARIATE_SCALE, "covariate_scale"
        )
    fitted = form.let("models", _on_factors(form, bl.anova, table, covariates=covariates, **options))
    return Study(fitted, partial(hypotheses.models, fitted=fitted))


def ask_weights(form: Form, levels: Mapping[str, list[str]], on_size: str) -> dict[Any, float]:
    """Ask for each cell's weight."""
    if prod(map(len, levels.values())) > _MOST_WEIGHTS:
        raise ValueError(
            f"These factors make over {_MOST_WEIGHTS} cells, which is too many to weigh one by one."
        )
    cells = [cell for cell in product(*levels.values()) if cell and None not in cell]
    if cells:
        form.heading(
            "Weights",
            f"They sum to 0, with the larger ones for the means you expect higher. {on_size}",
        )
    weights = {
        cell if len(cell) > 1 else cell[0]: form.number(
            f"weight: {', '.join(cell)}", ", ".join(cell), default=0
        )
        for cell in cells
    }
    if cells and not any(weights.values()):
        form.require_answers("the weights")
    return weights


def weight_predictions(outcome: str, weights: Mapping[Any, float]) -> tuple[str, str]:
    pattern = (
        f"{outcome} where the weight is higher ({', '.join(f'{each:.3g}' for each in weights.values())})"
    )
    return f"higher {pattern}", f"lower {pattern}"


def contrast(form: Form) -> Study:
    """One planned pattern of means."""
    table, levels, options = _factorial(form)
    weights = ask_weights(form, levels, "Only their pattern matters.")
    data = _on_factors(form, bl.contrast, table, weights=weights, **options)
    return study(form, data, weight_predictions(options["outcome"], weights))


def regression(form: Form) -> Study:
    """Several predictors of one score."""
    outcome = form.score("outcome", "Score to predict", width=6)
    predictors = form.columns("predictors", "Predictors", besides=[outcome], least=1, width=6)
    controls = form.columns(
        "controls",
        "Controls",
        besides=[outcome, *predictors],
        blank="none",
        width=6,
        hint="These are in every model",
    )
    every = [*predictors, *controls]
    products = {" × ".join(pair): pair for pair in (*combinations(every, 2), *zip(every, every, strict=True))}
    moderations = (
        form.many("products", "Interactions", list(products), blank="none", width=6) if products else []
    )
    form.heading("Prior", "A wider scale expects larger effects.")
    terms = [*predictors, *(products[name] for name in moderations)]
    options = {"outcome": outcome, "predictors": terms, "controls": controls}
    scale = ask_scale(form, "scale: predictors", "Scale for predictors", USUAL_COVARIATE_SCALE)
    fitted = form.let(
        "models",
        form.call(
            bl.regression,
            form.table,
            **options,
            scale=scale,
            **form.codes(outcome, *_amounts(form, [*predictors, *controls])),
        ),
    )
    return Study(fitted, partial(hypotheses.models, fitted=fitted))


def ask_chance(form: Form) -> Any:
    """Ask for the rate under H0."""
    limits = {"above": 0, "below": 1}
    return form.number("chance", "Rate under H0", limits, width=3, hint="Such as 0.5, 25% or 1/3")


def rate(form: Form, data: Scripted, chance: float, of: str) -> Study:
    """A count against the rate `chance`."""
    predictions = f"a rate of {of} above {chance:.4g}", f"a rate of {of} below {chance:.4g}"
    return study(form, data, predictions, families=hypotheses.PROPORTION, null=chance)


def proportion(form: Form) -> Study:
    """How often one answer was given."""
    outcome = form.column("outcome", "Answers", width=6)
    levels = form.levels(outcome)
    success = form.menu(f"success: {outcome}", "The answer to count", levels)
    chance = ask_chance(form)
    others = [level for level in levels if level != success]
    failure = []
    if success and others[1:]:
        hint = "Any other answer is left out."
        failure = form.many(
            f"failure: {outcome} {success}", "Count it against", others, least=1, width=6, hint=hint
        )
    data = form.call(bl.binomial_from_table, form.table, outcome=outcome, success=success, failure=failure)
    return rate(form, data, chance, f"{outcome} = {success}")


def ask_sampling(form: Form) -> dict[str, Any]:
    """Ask how a table of counts came about, and for its prior."""
    plans = {"rows": "the size of each group", "total": "only the total"}
    look: dict[str, Any] = {"width": 6, "extra": True}
    fixed = form.menu("fixed", "What did the design fix?", plans, default="rows", **look)
    hint = "For a prior on each rate. At 1, every rate is as plausible as any other."
    concentration = form.number("concentration", "Concentration", POSITIVE, default=1, hint=hint, **look)
    return {"fixed": fixed, "concentration": concentration}


def counts(form: Form) -> Study:
    """Answers in categories, from several groups."""
    outcome = form.column("outcome", "Answers")
    group = form.column("group", "Groups", besides=[outcome])
    people = form.column("counts", "People in each row", besides=[outcome, group], blank="one", width=6)
    options = {"outcome": outcome, "group": group, "counts": people, **ask_sampling(form), **form.codes()}
    table = form.let("counts", form.call(bl.contingency_from_table, form.table, **options))
    return Study(table, partial(hypotheses.counts, table=table))


class StudyKind(NamedTuple):
    """A question that a researcher might have, and what a statistician calls its test."""

    question: str
    make: Callable[[Form], Study]
    name: str = ""


OF_SCORES = {
    "two groups": StudyKind("Do two separate groups differ?", two_groups, "independent t-test"),
    "pairs": StudyKind("Do the same people differ in two conditions?", pairs, "paired t-test"),
    "one sample": StudyKind("Does the mean differ from a given value?", one_sample, "one-sample t-test"),
    "anova": StudyKind("Do several groups or factors matter?", anova, "ANOVA or ANCOVA"),
    "contrast": StudyKind("Do the means follow a planned pattern?", contrast, "contrast"),
    "correlation": StudyKind("Do two scores go together?", correlation, "correlation"),
    "regression": StudyKind("What predicts the score?", regression, "regression"),
}
OF_CATEGORIES = {
    "proportion": StudyKind("Is one answer commoner or rarer than chance?", proportion, "binomial test"),
    "counts": StudyKind("Do groups differ in their answers?", counts, "contingency table"),
}


def redirection(values: Mapping[str, Any], mend: Mend) -> dict[str, dict[str, Any]]:
    """The answers on each card that would have to change, if the mend calls for another design or layout."""
    cards = {"design": _other_design(values, mend)}
    if mend.call == "anova" and "within" not in mend.options and (controls := values.get("controls")):
        # An ANOVA has no controls, so its test holds them in every model.
        cards["test"] = {"report": f"effect {values['predictors'][0]}", "given": controls}
    return {name: answers for name, answers in cards.items() if answers}


def _other_design(values: Mapping[str, Any], mend: Mend) -> dict[str, Any]:
    if mend.call == "anova":
        return {"design": "anova", "layout": "long", "between": [], "within": [], "covariates": []}
    if mend.call == "contrast":
        return {"design": "contrast"}
    if mend.call == "per_person" and values.get("measured") == "category":
        # Each person's share of an answer is a score.
        design = "one sample" if values["design"] == "proportion" else "two groups"
        return {"measured": "score", "design": design, "layout": "long"}
    if values.get("design") not in ("one sample", "two groups", "pairs"):
        return {}
    wanted = {
        "TTest.paired": {"design": "pairs"},
        "ttest_from_table": {"design": "two groups", "layout": "long"},
        "": {"design": "pairs" if mend.options.get("id") else "two groups"} if "id" in mend.options else {},
    }.get(mend.call, {})
    now = {"layout": "long", **values}
    return {key: value for key, value in wanted.items() if now[key] != value}
