"""Comparing linear models: what ANOVA and regression have in common."""

import copy
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, NoReturn, Self

import numpy as np
from scipy import special

from .. import arguments
from ..arguments import Array, Values
from ..design.sensitivity import Sensitivities, Sensitivity
from ..listing import Listing
from ..progress import with_progress
from ..record import Fact, Recorded
from ..refusal import Mend, WrongKind
from ..reporting import Reported, writeup
from ..wording import Sentence, exp_of, format_belief, format_log_bf, format_percent, paragraph, verdict
from .averaging import Average
from .classical import FTest, Interval, f_test, type_three
from .evidence import Evidence, format_error, over_scales
from .strata import Strata
from .terms import Model, Named, Term, all_models, find_model, find_term, is_part, model_name, term_name

USUAL_SCALE, USUAL_COVARIATE_SCALE = 0.5, 0.354
_SURE, _MOST_ASKED = 0.95, 200
_AMONG = {"matched": "matched models", "all": "all models"}


def checked_scale(name: str, scale: object, usual: float) -> float:
    """A prior's scale, which has no default."""
    if scale is None:
        raise WrongKind(
            f"The prior's {name.replace('_', ' ')} is part of the hypothesis, so it has no default.",
            Mend("you want the one that R and JASP use", {name: usual}),
        )
    checked = arguments.positive(name, scale)
    arguments.require(0.001 <= checked <= 100, checked, f"{name} is in SDs, and must be from 0.001 to 100")
    return checked


class ModelRow(NamedTuple):
    """A model's probability before and after the data, and its Bayes factor against the null model."""

    model: str
    prior: float
    posterior: float
    bf10: float
    log_bf10: float
    error: float
    terms: Model

    def shown(self) -> dict[str, str]:
        return {"Model": self.model} | _shown(self, "BF10")


class EffectRow(NamedTuple):
    """The probability of the models with an effect before and after the data, and its inclusion Bayes factor."""

    effect: str
    prior: float
    posterior: float
    bf10: float
    log_bf10: float
    error: float
    term: Term

    def shown(self) -> dict[str, str]:
        return {"Effect": self.effect} | _shown(self, "Inclusion BF10")


def _shown(row: ModelRow | EffectRow, factor: str) -> dict[str, str]:
    return {
        "Prior probability": format_percent(row.prior),
        "Posterior probability": format_belief(row.posterior),
        factor: format_log_bf(row.log_bf10),
        "BF01": format_log_bf(-row.log_bf10),
        "Numerical error": format_error(row.error) if row.error else "",
    }


class Models(Recorded, Reported, ABC):
    """Every model that can be built from some terms, for one set of data. Each is computed when first needed."""

    #: The most models that a table may have.
    MOST_MODELS: ClassVar[int]
    #: How the models are weighed before the data.
    _WEIGHING: ClassVar[str]
    _AT_ONCE: ClassVar[int]

    scale: float
    #: The terms that models may have or lack, and those that all of them have.
    terms: Model
    controls: Model
    #: Terms that are there only to adjust the others: an ANCOVA's covariates. Its write-up holds them in.
    adjustments: Model = ()
    outcome: str
    #: The number of people.
    n: int
    record: tuple[Fact, ...]
    #: Such as "2 × 3 mixed ANOVA".
    test_name: str
    _strata: Strata

    @abstractmethod
    def estimates(self) -> Listing[Interval]:
        """Effects in the outcome's units, with 95% confidence intervals."""

    @abstractmethod
    def _averages(self, models: Sequence[Model]) -> list[Average]: ...

    @abstractmethod
    def _log_weights(self, models: Sequence[Model]) -> Array: ...

    @abstractmethod
    def _estimate(self, term: Term, model: Model) -> Interval | None:
        """The size of an effect in `model`, if one number can give it."""

    def _varied(self, tested: Model) -> tuple[str, float]:
        """The name and value of the scale that matters to a test of these terms."""
        return "scale", self.scale

    def _with_scale(self, name: str, scale: float) -> Self:
        twin = copy.copy(self)
        for computed in ("_known", "_variants", "_space"):
            vars(twin).pop(computed, None)
        name = name.replace(" ", "_")
        arguments.assign(twin, **{name: checked_scale(name, scale, self.scale)})
        return twin

    def rescaled(self, scale: float) -> Self:
        """The same data with another `scale`, and no new pass over them."""
        return self._with_scale("scale", scale)

    def explained_by(self, model: Model) -> float | None:
        """The R² of a regression with these terms and the controls. An ANOVA has none."""
        return None

    @cached_property
    def _known(self) -> dict[Model, Average]:
        return {}

    @cached_property
    def _variants(self) -> dict[tuple[str, float], Self]:
        return {}

    def _variant(self, name: str, scale: float) -> Self:
        """Kept, because every effect's curve needs the same models at the same scales."""
        if (name, scale) not in self._variants:
            self._variants[name, scale] = self._with_scale(name, scale)
        return self._variants[name, scale]

    def _evaluate(self, models: Sequence[Model]) -> tuple[Array, Array]:
        """The log of each model's averaged likelihood, and its error."""
        new = [model for model in dict.fromkeys(models) if model not in self._known]
        for first in with_progress(range(0, len(new), self._AT_ONCE), "Comparing models"):
            batch = new[first : first + self._AT_ONCE]
            self._known.update(
                zip(batch, self._averages([self.controls + each for each in batch]), strict=True)
            )
        logs, errors = np.array([self._known[model] for model in models]).T
        return logs, errors

    @cached_property
    def _all_models(self) -> list[Model] | None:
        return all_models(self.terms, self.MOST_MODELS)

    @property
    def count(self) -> int | None:
        """The number of models with the null, or None if there are too many for a table."""
        return None if self._all_models is None else len(self._all_models)

    @property
    def _too_many(self) -> str:
        return (
            f"These {len(self.terms)} terms make more than {self.MOST_MODELS:,} models, which is too many for a "
            "table or for inclusion Bayes factors. Use fewer, or test the models that you care about with "
            ".compare([...], against=[...]), which has no such limit."
        )

    @cached_property
    def _space(self) -> tuple[list[Model], Array, Array, Array]:
        """Every model, with the logs of its prior probability and its averaged likelihood, and its error."""
        if self._all_models is None:
            raise ValueError(self._too_many)
        weights = special.log_softmax(self._log_weights(self._all_models))
        return self._all_models, weights, *self._evaluate(self._all_models)

    @cached_property
    def _holds(self) -> dict[Term, Values]:
        """For each term, which models have it."""
        return {term: np.array([term in model for model in self._space[0]]) for term in self.terms}

    @property
    def bf10(self) -> NoReturn:
        raise AttributeError(
            "These are several models, with no single Bayes factor. Choose one, as in "
            f".effect({term_name(self.terms[0])!r}).bf10 or .compare([...], against=[...]).bf10."
        )

    bf01 = log_bf10 = bf10

    def _find(self, named: Named | Iterable[Named]) -> Model:
        return tuple(term for term in find_model(named, self.controls + self.terms) if term in self.terms)

    def name(self, model: Model) -> str:
        """What a table calls a model."""
        return model_name(model) if model or not self.controls else "controls only"

    def compare(self, terms: Named | Iterable[Named], against: Named | Iterable[Named] = ()) -> "Comparison":
        """The Bayes factor for the model with `terms` over the model with `against`, which has none if left out.

        A term is a column's name, or a tuple of names for an interaction: ``["a", "b", ("a", "b")]``.
        """
        h1, h0 = self._find(terms), self._find(against)
        logs, errors = self._evaluate([h1, h0])
        error = math.hypot(*errors) if h1 != h0 else 0.0
        return Comparison(self, h1, h0, float(logs[0] - logs[1]), error)

    def _sides(self, term: Term, among: str, given: Model) -> tuple[Values, Values]:
        """Which models stand for a term, and which against it."""
        having, lacking = self._holds[term].copy(), ~self._holds[term]
        for other in self.terms:
            if among == "matched" and is_part(term, other):
                having &= ~self._holds[other]
            elif other in given or (among == "matched" and is_part(other, term)):
                having &= self._holds[other]
                lacking &= self._holds[other]
        return having, lacking

    def effect(self, term: Named, *, among: str = "matched", given: Named | Iterable[Named] = ()) -> "Effect":
        """The inclusion Bayes factor: the models with `term` against those without it.

        With ``among="matched"``, each model is set against its twin without the term, and models with an
        interaction that is built on the term are left out. ``among="all"`` uses every model, as JASP does
        by default, so a main effect also gets the credit for its interactions. `given` lists other terms,
        such as covariates, that the models on both sides must have.
        """
        if among not in _AMONG:
            raise ValueError(f'among must be "matched" or "all", not {among!r}.')
        found = find_term(term, self.controls + self.terms)
        if found in self.controls:
            raise ValueError(
                f"{term_name(found)!r} is a control, which every model has. To test it, make it a predictor."
            )
        held = tuple(other for other in self._find(given) if other != found)
        if any(is_part(found, other) for other in held):
            raise ValueError(
                f"given holds an interaction that is built on {term_name(found)!r}, so no model lacks it."
            )
        (_, weights, logs, errors), sides = self._space, self._sides(found, among, held)
        before = [float(special.logsumexp(weights[side])) for side in sides]
        after = [float(special.logsumexp((weights + logs)[side])) for side in sides]
        # Models share their sampling points, so within a side their errors are added as if they all agreed.
        error = math.hypot(*(special.softmax((weights + logs)[side]) @ errors[side] for side in sides))
        prior, posterior = before[0] - before[1], after[0] - after[1]
        chances = special.expit([prior, posterior]).tolist()
        return Effect(self, found, among, held, posterior - prior, error, *chances)

    def effects(self, *, among: str = "matched", given: Named | Iterable[Named] = ()) -> Listing[EffectRow]:
        """The inclusion Bayes factor of every term."""
        held = self._find(given)
        rows = (
            EffectRow(
                term_name(e.term),
                e.prior_inclusion,
                e.posterior_inclusion,
                e.bf10,
                e.log_bf10,
                e.error,
                e.term,
            )
            for e in (self.effect(term, among=among, given=list(held)) for term in self.terms)
        )
        caption = f"The models with each effect against those without it, among {_AMONG[among]}"
        caption += f", and with {model_name(held)} held in for the other effects" * bool(held)
        return Listing(rows, f"{caption}. {self._WEIGHING}")

    def table(self) -> Listing[ModelRow]:
        """Every model against the null model, with the highest Bayes factor first."""
        models, weights, logs, errors = self._space
        log_bf10, error = logs - logs[0], np.append(0, np.hypot(errors[1:], errors[0]))
        numbers = np.column_stack(
            [np.exp(weights), special.softmax(weights + logs), log_bf10, error]
        ).tolist()
        rows = [
            ModelRow(self.name(model), prior, posterior, exp_of(log), log, error, model)
            for model, (prior, posterior, log, error) in zip(models, numbers, strict=True)
        ]
        null = (
            f"the controls ({model_name(self.controls)}), which every model has"
            if self.controls
            else "the null model"
        )
        return Listing(
            sorted(rows, key=lambda row: -row.log_bf10), f"Each model against {null}. {self._WEIGHING}"
        )

    def classical(self) -> Listing[FTest]:
        """The F test of each term, given all the others (Type III sums of squares)."""
        full = self.controls + self.terms
        return Listing(
            (type_three(self._strata, full, term) for term in full),
            "Each term is tested given all the others (Type III), which its Bayes factor may not be.",
        )

    def sensitivity(self, *, scales: Values = None) -> Sensitivities:
        """Each effect's inclusion Bayes factor, as a write-up gives it, as the prior's scale runs through `scales`."""
        effects = (self.effect(term, given=list(self.adjustments)) for term in self.terms)
        return Sensitivities({term_name(each.term): each.sensitivity(scales=scales) for each in effects})

    def _parts(self) -> list[Sentence | Listing[Any]]:
        if self.count is None:
            return [paragraph(writeup().display(self), self._too_many)]
        return [paragraph(writeup().display(self)), self.table(), self.effects(given=list(self.adjustments))]

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self._parts()))

    __str__ = __repr__

    def _repr_html_(self) -> str:
        return "".join(part._repr_html_() for part in self._parts())


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(Evidence):
    """How much better one model predicted the data than another. `compare` makes one."""

    models: Models
    #: The terms of each model, besides the controls.
    h1: Model
    h0: Model
    log_bf10: float
    error: float

    @property
    def record(self) -> tuple[Fact, ...]:
        return self.models.record

    @property
    def smaller(self) -> Model:
        return min(self.h0, self.h1, key=len)

    @property
    def larger(self) -> Model:
        return max(self.h1, self.h0, key=len)

    @property
    def added(self) -> Model:
        """What the larger model adds, if it holds the smaller."""
        return self.tested * (set(self.smaller) < set(self.larger))

    @cached_property
    def classical(self) -> FTest | None:
        """The F test of the terms that one model adds to the other, if they have one error term."""
        controls = self.models.controls
        return f_test(self.models._strata, controls + self.larger, controls + self.smaller)

    @cached_property
    def estimate(self) -> Interval | None:
        """What the larger model adds, as estimated in that model, if it has one degree of freedom."""
        return (
            self.models._estimate(self.added[0], self.models.controls + self.larger)
            if len(self.added) == 1
            else None
        )

    @property
    def direction(self) -> int:
        """The sign of `estimate`, or 0."""
        return int(np.sign(self.estimate.value)) if self.estimate else 0

    @property
    def r_squared(self) -> float | None:
        """The share of variance that H1's regression explains. An ANOVA has none."""
        return self.models.explained_by(self.h1)

    @property
    def tested(self) -> Model:
        """The terms that only one of the two has."""
        return tuple(term for term in self.models.terms if (term in self.h1) != (term in self.h0))

    def sensitivity(self, *, scales: Values = None) -> Sensitivity:
        """The Bayes factor as the prior's scale runs through `scales`, from 0.05 to 1.5 if left out."""
        name, chosen = self.models._varied(self.tested)
        return over_scales(
            lambda scale: self.models._variant(name, scale).compare(list(self.h1), list(self.h0)),
            scales,
            name,
            chosen,
        )


@dataclass(frozen=True, repr=False, eq=False)
class Effect(Evidence):
    """How much better the models with a term predicted the data than those without it. `effect` makes one."""

    models: Models
    term: Term
    #: "matched" or "all".
    among: str
    #: The terms that all the models on both sides have.
    given: Model
    log_bf10: float
    error: float
    #: The probability of the models with the term, among those that were compared.
    prior_inclusion: float
    posterior_inclusion: float

    @property
    def record(self) -> tuple[Fact, ...]:
        return self.models.record

    @property
    def classical(self) -> FTest:
        """The F test of the term, given all the others."""
        return type_three(self.models._strata, self.models.controls + self.models.terms, self.term)

    @property
    def estimate(self) -> Interval | None:
        """The effect in the full model, in the outcome's units, if it has one degree of freedom."""
        return self.models._estimate(self.term, self.models.controls + self.models.terms)

    def sensitivity(self, *, scales: Values = None) -> Sensitivity:
        """The Bayes factor as the prior's scale runs through `scales`, from 0.05 to 1.5 if left out."""
        name, chosen = self.models._varied((self.term,))
        return over_scales(
            lambda scale: self.models._variant(name, scale).effect(
                self.term, among=self.among, given=list(self.given)
            ),
            scales,
            name,
            chosen,
        )

    @property
    def is_matched(self) -> bool:
        """Whether each model on one side has its twin on the other."""
        return self.among == "matched" or not any(
            is_part(self.term, other) or is_part(other, self.term) for other in self.models.terms
        )

    def _shares(self, *, having: bool) -> Array:
        """Each model's share of the posterior probability of one side, among matched models."""
        _, weights, logs, _ = self.models._space
        side = self.models._sides(self.term, "matched", self.given)[not having]
        return np.asarray(special.softmax(np.where(side, weights + logs, -np.inf)))

    @cached_property
    def _favoured(self) -> Array:
        return self._shares(having=self.log_bf10 >= 0)

    def _pair_at(self, shares: Array) -> Comparison:
        likeliest = (*self.models._space[0][shares.argmax()], *self.held)
        without = [term for term in dict.fromkeys(likeliest) if term != self.term]
        return self.models.compare([*without, self.term], against=without)

    @cached_property
    def leading(self) -> Comparison:
        """The most probable model on the side that the data favour, and its twin. H1 has the term."""
        pair = self._pair_at(self._favoured)
        if verdict(self.log_bf10) or not verdict(pair.log_bf10):
            return pair
        # If another term can stand in for this one, the tie comes from the models that have that other.
        other = self._pair_at(self._shares(having=self.log_bf10 < 0))
        return min(pair, other, key=lambda each: abs(each.log_bf10 - self.log_bf10))

    @cached_property
    def held(self) -> Model:
        """The other terms that the favoured side all but certainly has. With no verdict, both sides must."""
        sides = (
            [self._favoured]
            if verdict(self.log_bf10)
            else [self._shares(having=each) for each in (True, False)]
        )
        others = (term for term in self.models.terms if term != self.term)
        return tuple(
            term for term in others if all(side @ self.models._holds[term] > _SURE for side in sides)
        )

    @property
    def averaged(self) -> Model:
        """The other terms that some of the models have and some lack."""
        having, holds = self.models._sides(self.term, "matched", self.given)[0], self.models._holds
        return tuple(
            term
            for term in self.models.terms
            if term not in (self.term, *self.held) and holds[term][having].any()
        )

    @property
    def direction(self) -> int:
        """The sign on which the models with the term agree, each weighed by its probability, or 0."""
        shares, models = self._shares(having=True), self.models
        likeliest = [
            place for place in np.argsort(-shares)[:_MOST_ASKED] if shares[place] > shares.max() / 1e4
        ]
        sizes = [
            models._estimate(self.term, models.controls + models._space[0][place]) for place in likeliest
        ]
        chances = [special.stdtr(size.df, size.value / size.se) if size else 0.5 for size in sizes]
        above = np.average(chances, weights=shares[likeliest])
        return int(above > _SURE) - int(above < 1 - _SURE)
