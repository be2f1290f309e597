"""ANOVA and regression from a table."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...core.arguments import listed
from ...core.declared import Codes, Respellings
from ...core.models import USUAL_COVARIATE_SCALE, USUAL_SCALE, Anova, Regression
from ...core.models.assumptions import require_sphericity
from ...core.models.products import refuse_as_covariates, refuse_as_predictors
from ...core.models.terms import Model, Named, term_name
from ...core.record import Coded
from ...core.refusal import Mend, Refusal, with_whole_mends
from ...core.samples.sample import Sample
from ...core.spelling import quoted, typed
from ..checks import ask_about
from ..names import Names, columns_named, find_column, require_distinct
from ..origin import record_of
from ..selection import Selection
from .cells import read_cells
from .predictors import ManyCategories, predictor, require_variation, sorted_by_kind

MOST_PREDICTORS = 200


@with_whole_mends
def anova(
    table: pd.DataFrame,
    *,
    outcome: str,
    between: Names = (),
    within: Names = (),
    covariates: Names = (),
    id: str | None = None,
    scale: float | None = None,
    covariate_scale: float | None = None,
    variances: str | None = None,
    sphericity: str | None = None,
    missing: Codes = (),
    real: Codes = (),
    same: Respellings = (),
    independent_rows: bool = False,
) -> Anova:
    """Compare the models of a between, repeated or mixed design, from a table with a row for each score.

    Parameters
    ----------
    between, within
        The factors of which each person had one level, and those of which each had every level.
    covariates
        Amounts with one value for each person. Each is a term that a model may have or lack.
    id
        The column that says whose score it is. `within` needs it.
    scale, covariate_scale
        The scales of the Cauchy priors on standardised effects. The usual ones are 0.5 and 0.354.
    variances
        "equal" goes on with groups that differ in both size and SD.
    sphericity
        "assumed" goes on with repeated measures whose lack of it could mislead. "not assumed" goes on to ``means``
        and ``pairs``, and compares no models.
    missing, real
        Scores or levels that stand for a missing answer, and those that only look as if they did. A pair
        such as ``("group", 99)`` applies to one column. A plain code that is both a score and a level is asked about.
    same
        Pairs of a misspelt level and the one that it stands for.
    independent_rows
        Says that a value which looks like one person's id, or is in several groups, belongs to different people.

    Returns
    -------
    Anova
        It has ``table``, ``compare``, ``effect``, ``effects``, ``means``, ``classical`` and ``report``.

    Notes
    -----
    The priors are those of Rouder, Morey, Speckman and Province (2012). With repeated measures, every model
    has random intercepts and slopes for people. Results are the same on every run, and are tested against
    reference values to 0.005 in the log, and against R's BayesFactor.

    Examples
    --------
    >>> table = pd.DataFrame({"dose": [1] * 4 + [2] * 4 + [3] * 4, "y": [4, 6, 5, 7, 10, 12, 9, 11, 5, 7, 4, 6]})
    >>> models = anova(table, outcome="y", between=["dose"], scale=0.5)
    >>> round(models.effect("dose").bf10, 2)
    54.14
    """
    cells, _ = read_cells(
        table,
        outcome=outcome,
        between=between,
        within=within,
        covariates=covariates,
        id=id,
        missing=missing,
        real=real,
        same=same,
        independent_rows=independent_rows,
    )
    pairs_only = sphericity == "not assumed" and any(len(factor.levels) > 2 for factor in cells.within)
    models = Anova(cells, scale=scale, covariate_scale=covariate_scale, pairs_only=pairs_only)  # type: ignore[arg-type]
    refuse_as_covariates(cells)
    cells.require_similar_spreads(variances)
    require_sphericity(cells, sphericity)
    return models


def _terms(table: pd.DataFrame, named: Named | Sequence[Named]) -> Model:
    """Single columns first, then products."""
    terms = [tuple(columns_named(table, each)) for each in listed(named)]
    if wrong := [term for term in terms if len(term) not in (1, 2)]:
        raise ValueError(
            f"A predictor is a column's name, or a pair of names for their product, not {wrong[0]!r}."
        )
    return tuple(sorted(terms, key=len))


def _as_text(model: Model) -> Model:
    return tuple(tuple(map(str, term)) for term in model)


def _require_sound(terms: Model, controls: Model) -> None:
    every = controls + terms
    if not terms or len(every) > MOST_PREDICTORS:
        raise ValueError(f"A regression needs from 1 to {MOST_PREDICTORS} predictors, with any controls.")
    seen = [sorted(term) for term in _as_text(every)]
    if twice := [term for term in _as_text(every) if seen.count(sorted(term)) > 1]:
        raise ValueError(
            f"{term_name(twice[0])!r} was given twice. Each predictor or control can be named only once."
        )
    for option, products, present in (("controls", controls, controls), ("predictors", terms, every)):
        if lacking := list(
            dict.fromkeys(name for term in products for name in term if (name,) not in present)
        ):
            raise Refusal(
                f"A product tests moderation only beside its parts, but the {option} lack {quoted(lacking)}.",
                *[Mend("that was an oversight", {option: lacking})]
                * all((name,) not in every for name in lacking),
            )


def _require_amounts(outcome: Sample) -> None:
    values = [typed(each) for each in np.unique(outcome.values[~np.isnan(outcome.values)])[:3]]
    if len(values) == 2 and not set(values) <= outcome.real:
        raise Refusal(
            f"{outcome.name!r} holds only {values[0]} and {values[1]}, and this regression is for scores that vary in "
            "amount. For one predictor with categories, use a table of counts. Otherwise fit a logistic regression in "
            "another program, and test its estimate and standard error here.",
            Mend(
                "a straight line for the proportion will do",
                {"real": [(outcome.name, values)]},
                effect="takes them as amounts",
            ),
        )


@with_whole_mends
def regression(
    table: pd.DataFrame,
    *,
    outcome: str,
    predictors: Named | Sequence[Named],
    controls: Named | Sequence[Named] = (),
    scale: float | None = None,
    missing: Codes = (),
    real: Codes = (),
    same: Respellings = (),
    independent_rows: bool = False,
) -> Regression:
    """Compare the linear regressions that some predictors can make, from a table with a row for each person.

    Parameters
    ----------
    predictors
        Columns of numbers, or of two categories, which are coded 0 and 1. A pair such as ``("stress", "support")``
        is the product of the two, after centring, and tests moderation.
    controls
        Predictors that every model has, the null included.
    scale
        The scale of the Cauchy prior on standardised coefficients. The usual one is 0.354.
    missing, real, same, independent_rows
        As for `anova`.

    Returns
    -------
    Regression
        It has ``table``, ``compare``, ``effect``, ``effects``, ``coefficients`` and ``report``. Every model is
        fitted to the people who have all the values.

    Notes
    -----
    The prior is the Jeffreys–Zellner–Siow prior of Liang et al. (2008). Results are tested against R's
    BayesFactor to 1e-6 in the log.

    Examples
    --------
    >>> table = pd.DataFrame({"y": [4, 3, 7, 6, 10, 7, 13, 12], "a": range(1, 9), "b": [3, 1, 4, 2, 6, 3, 7, 5]})
    >>> models = regression(table, outcome="y", predictors=["a", "b"], scale=0.354)
    >>> round(models.compare(["a", "b"]).bf10)
    321
    """
    outcome, terms, kept_in = find_column(table, outcome), _terms(table, predictors), _terms(table, controls)
    _require_sound(terms, kept_in)
    names = [term[0] for term in kept_in + terms if len(term) == 1]
    require_distinct(outcome, *names)
    amounts, categories = sorted_by_kind(table, names)
    chosen = Selection(
        table, scores=[outcome], amounts=amounts, factors=categories, missing=missing, real=real, same=same
    )
    ask_about(chosen, "test", independent_rows=independent_rows)
    _require_amounts(chosen.samples[outcome])
    values, coded, categorical = {str(outcome): chosen.samples[outcome].values}, list[Coded](), []
    for name in names:
        try:
            values[str(name)], coding = predictor(chosen, name)
            coded += coding
        except ManyCategories as many:
            categorical.append(many)
    if categorical:
        factors, amounts = (
            [each.column for each in categorical],
            [name for name in names if str(name) in values],
        )
        options: dict[str, object] = {"outcome": outcome, "between": factors, "scale": USUAL_SCALE}
        options |= {"covariates": amounts, "covariate_scale": USUAL_COVARIATE_SCALE} if amounts else {}
        effect = "changes to an ANOVA" + ", whose models may lack the controls" * bool(kept_in)
        raise Refusal(
            f"{categorical[0].cause}, and a predictor must be an amount or have two categories.",
            Mend("they are groups", options | chosen.declared.options, "anova", effect),
            *categorical[0].mends,
        )
    kept, lost = chosen.complete(
        {name: np.isnan(each) for name, each in values.items()}, "participant", chosen.rows
    )
    scores, variables = values.pop(str(outcome))[kept], {name: each[kept] for name, each in values.items()}
    require_variation(outcome, scores, "there is no variation to explain")
    models = Regression(
        outcome=str(outcome),
        scores=scores,
        variables=variables,
        terms=_as_text(terms),
        controls=_as_text(kept_in),
        scale=scale,  # type: ignore[arg-type]
        codings={each.column: (each.zero, each.one) for each in coded},
        record=tuple(dict.fromkeys([*record_of(table), *chosen.record, *lost])),
    )
    refuse_as_predictors(variables, [name for term in models.terms for name in term])
    return models
