"""Several studies whose true effects may differ. It is a kind of data that also answers questions about τ."""

import reprlib
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import ClassVar

import numpy as np
from scipy import special

from .. import arguments
from ..arguments import Array, Rows
from ..data import Data, Parameter
from ..data.base import NULL, Likelihood
from ..data.random_effects import Classical, MeanLikelihood, RandomEffects, TauLikelihood
from ..data.studies import as_studies
from ..data.views import Forest
from ..priors import Continuous, Prior
from .evidence import BayesFactor, bayes_factor
from .posterior import Posterior, posterior, require_hypothesis

TAU = Parameter(
    "τ",
    "the standard deviation of the studies' true effects",
    "SD between studies τ",
    lower=0,
    presence="the true effects differ",
)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class _Estimates(Data):
    """What the questions about μ and about τ share."""

    means: Array
    ses: Array

    def summary(self) -> str:
        return f"{len(self.means):,} studies"

    def flat_statistics(self, part: slice | Rows = slice(None)) -> list[Array]:
        return [self.means, self.ses]

    def require_poolable(self) -> None:
        raise ValueError(
            "A meta-analysis with random effects cannot be pooled with other studies, or lend them its "
            "posterior, since their effects would differ from its mean too. Put all the studies in one MetaAnalysis."
        )


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Heterogeneity(_Estimates):
    """A meta-analysis as data about τ. `MetaAnalysis.about_heterogeneity` makes one."""

    #: The prior of the mean effect.
    effect: Prior
    #: The meta-analysis's own prior for τ.
    heterogeneity: Prior

    STATISTICS: ClassVar[tuple[str, ...]] = ("means", "ses", "effect")
    parameter = TAU
    test_name = "test of heterogeneity"

    def estimating_prior(self, preferred: Continuous | None, likelihood: Likelihood) -> Continuous:
        # No prior on τ is neutral, so the stated one stands.
        prior = preferred or self.heterogeneity
        if not isinstance(prior, Continuous):
            raise ValueError("To estimate τ, give it a prior with some spread, such as bl.InverseGamma.")
        return prior

    def _likelihood(self, *statistics: Array) -> Likelihood:
        return TauLikelihood(RandomEffects(*statistics), self.effect)


@dataclass(frozen=True, eq=False, repr=False)
class MetaAnalysis(_Estimates):
    """Studies whose true effects are drawn from a normal distribution, with mean μ and SD τ.

    Hypotheses are about μ, and τ has the prior `heterogeneity` under all of them (Gronau et al., 2017).
    A plain list of studies assumes instead that τ is 0.

    Parameters
    ----------
    studies
        Two or more of `Estimate`, or of `TTest` or contrasts of one design. A t-test enters as its d, with
        the usual large-sample standard error. Name each with ``study=``, for the forest plot.
    heterogeneity
        A prior on values from 0 up, in the estimates' units. For d, a common choice is
        ``InverseGamma(shape=1, scale=0.15)``.

    Examples
    --------
    >>> from bayeslab import Cauchy, Estimate, InverseGamma
    >>> studies = [Estimate(mean=0.5, se=0.1), Estimate(mean=0.1, se=0.1), Estimate(mean=0.4, se=0.2)]
    >>> meta = MetaAnalysis(studies, heterogeneity=InverseGamma(shape=1, scale=0.15))
    >>> round(bayes_factor(meta, Cauchy(scale=0.707)).bf10, 2)
    1.5
    """

    studies: Sequence[Data]
    _: KW_ONLY
    heterogeneity: Prior
    #: Whether one common effect has half the prior probability, as in `averaged_evidence`.
    is_averaged: bool = False
    #: Each study's estimate, and its standard error.
    means: Array = field(init=False)
    ses: Array = field(init=False)

    STATISTICS: ClassVar[tuple[str, ...]] = ("means", "ses", "heterogeneity", "is_averaged")

    def __post_init__(self) -> None:
        if not isinstance(self.studies, list | tuple) or len(self.studies) < 2:
            raise ValueError(
                "A meta-analysis needs a list of at least two studies, such as "
                "[bl.Estimate(mean=0.3, se=0.1), bl.Estimate(mean=0.1, se=0.2)]."
            )
        if not isinstance(self.heterogeneity, Prior):
            raise TypeError(
                "heterogeneity must be a prior for the SD between studies, such as "
                f"bl.InverseGamma(shape=1, scale=0.15), not {reprlib.repr(self.heterogeneity)}."
            )
        if self.heterogeneity.support[0] < 0:
            raise ValueError(
                f"heterogeneity is {self.heterogeneity!r}, but an SD cannot be negative. Add .truncated(lower=0), "
                "or use bl.InverseGamma."
            )
        studies = as_studies(self.studies)
        estimates = np.array([study.as_estimate() for study in studies]).T.copy()
        estimates.flags.writeable = False
        record = self.record or studies.record
        arguments.assign(self, studies=studies, means=estimates[0], ses=estimates[1], record=record)

    @property
    def names(self) -> tuple[str, ...]:
        """Each study's name, or else its number."""
        return as_studies(self.studies).names

    @property
    def classical(self) -> Classical:
        """DerSimonian and Laird's ``mean``, ``se`` and ``tau``, and Cochran's ``q``, ``df`` and ``p_value``."""
        return RandomEffects(self.means, self.ses).classical()

    def about_heterogeneity(self, prior: Prior) -> Heterogeneity:
        """The same studies as data about τ, if the mean effect has this `prior`. Any call for data takes them."""
        effect = require_hypothesis("prior", prior, (self,))
        return Heterogeneity(
            means=self.means,
            ses=self.ses,
            effect=effect,
            heterogeneity=self.heterogeneity,
            record=self.record,
        )

    def evidence_for_heterogeneity(self, prior: Prior) -> BayesFactor:
        """Weigh effects that differ (H1) against one common effect (H0). The mean has `prior` under both."""
        if self.heterogeneity == NULL:
            raise ValueError(
                "heterogeneity is Point(0), which is the null itself. Use a prior such as bl.InverseGamma."
            )
        return bayes_factor(self.about_heterogeneity(prior), self.heterogeneity)

    def posterior_of_heterogeneity(self, prior: Prior) -> Posterior:
        """What to believe about τ, if the effects do differ and their mean has this `prior`."""
        return posterior(self.about_heterogeneity(prior), self.heterogeneity)

    def averaged_evidence(self, prior: Prior) -> BayesFactor:
        """Weigh a mean effect with this `prior` against none, without choosing between common and random effects.

        Each of the four models starts with a probability of a quarter (Gronau et al., 2017).
        """
        return bayes_factor(replace(self, is_averaged=True), prior)

    def model_probabilities(self, prior: Prior) -> dict[str, float]:
        """The probability, after the data, of each of the four models of `averaged_evidence`."""
        effect = bayes_factor(replace(self, heterogeneity=NULL), prior).log_bf10
        spread, both = (self.evidence_for_heterogeneity(each).log_bf10 for each in (NULL, prior))
        names = "common, no effect", "common, effect", "random, no effect", "random, effect"
        return dict(zip(names, special.softmax([0, effect, spread, effect + both]).tolist(), strict=True))

    def rough_estimate(self) -> tuple[float, float]:
        return self.classical.mean, self.classical.se

    @property
    def parameter(self) -> Parameter:
        each = self.studies[0].parameter
        unit = "raw units" if each.wide_prior is None else "SDs"
        meaning = "the mean of the studies' true effects"
        return Parameter("μ", meaning, f"Mean effect μ ({unit})", wide_prior=each.wide_prior)

    @property
    def test_name(self) -> str:
        return f"{'model-averaged' if self.is_averaged else 'random-effects'} meta-analysis"

    def view(self) -> Forest:
        is_raw = self.parameter.wide_prior is None
        return Forest(self.names, self.means, self.ses, "Estimate" if is_raw else "Effect size d")

    def _likelihood(self, *statistics: Array) -> Likelihood:
        return MeanLikelihood(RandomEffects(*statistics), self.heterogeneity, self.is_averaged)
