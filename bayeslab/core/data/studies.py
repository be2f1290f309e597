"""One or more studies that share a value of the parameter."""

import reprlib
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.polynomial import chebyshev
from scipy import special

from ..arguments import Array, Rows
from ..priors.weighing import Weight
from ..record import Fact, InStudy
from ..spelling import folded
from .base import Data, Likelihood
from .random_effects import RandomEffects
from .ttest import TTest

_VALUES_AT_ONCE = 2**14
_NODES = 24


class Studies(tuple[Data, ...]):
    """Studies that may be pooled. `as_studies` checks that."""

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Studies, (tuple(self),)

    @property
    def names(self) -> tuple[str, ...]:
        """Each study's name, or else its number."""
        return tuple(each.study or f"Study {number}" for number, each in enumerate(self, 1))

    @property
    def record(self) -> tuple[Fact, ...]:
        """Every study's record, each with its study's name if there are several."""
        if len(self) == 1:
            return self[0].record
        return tuple(
            InStudy(name, fact) for name, each in zip(self.names, self, strict=True) for fact in each.record
        )

    @cached_property
    def peak(self) -> tuple[float, float]:
        """The rough estimate and standard error of all of them together."""
        centres, widths = np.array([study.rough_estimate() for study in self]).T
        centre, width, _ = _joint_peak(centres, widths, widths)
        return float(centre), float(width)

    def disagreement(self) -> tuple[float, int, float]:
        """Cochran's Q, its df and its p-value. Where estimates are not normal, Q is the likelihood ratio statistic."""
        try:
            return RandomEffects(*np.array([study.as_estimate() for study in self]).T).classical()[3:]
        except TypeError:
            centres = [study.rough_estimate()[0] for study in self]
            grid = np.append(np.linspace(min(centres), max(centres), 200), self.peak[0])
            logs = np.array([study.likelihoods().at(grid) for study in self])
            q = max(2 * float(logs.max(axis=1).sum() - logs.sum(axis=0).max()), 0)
            return q, len(self) - 1, float(special.chdtrc(len(self) - 1, q))

    @property
    def largest_size(self) -> float:
        """The size of the largest effect that the data allow, whatever the priors."""
        return abs(self.peak[0]) + 2 * self.peak[1]

    @cached_property
    def likelihood(self) -> Likelihood:
        """The likelihood of all of them together."""
        joint = self[0].likelihoods() if len(self) == 1 else _Pooled(self)
        if isinstance(joint, _Pooled) and joint.holds_integrals:
            joint = _Interpolated(joint)
        return _Remembered(joint) if joint.is_costly else joint


def as_studies(data: object) -> Studies:
    """One study or a list of studies, checked."""
    if isinstance(data, Data):
        return Studies((data,))
    if isinstance(data, Studies):
        return data
    if not isinstance(data, list | tuple) or not data or not all(isinstance(each, Data) for each in data):
        raise TypeError(
            "data must be a study's result, or a list of them, such as bl.TTest(t=2.5, n1=40) or "
            f"bl.TTest.one_sample(scores). It is {reprlib.repr(data)}."
        )
    for study in data:
        study.require_single("Each entry in a list of studies")
    if len(data) > 1:
        require_poolable(data)
    return Studies(data)


def require_poolable(studies: Sequence[Data]) -> None:
    """Refuse studies that measure different things or in opposite directions, or one study counted twice."""
    parameter, seen = studies[0].parameter, set()
    for study in studies:
        study.require_poolable()
        if study.parameter != parameter:
            raise ValueError(
                "These studies cannot share an effect, because their parameters differ in kind. One measures "
                f"{parameter.meaning}, and another {study.parameter.meaning}."
                + " If both compared two groups, give n2 as well as n1."
                * (type(study) is type(studies[0]) is TTest)
            )
        if (identity := (study.study, study.fingerprint)) in seen:
            raise ValueError(
                f"The same data ({study.summary()}) would be used twice, which counts their evidence twice. A "
                "posterior can be tested only on new data. If these are separate studies with the same "
                'numbers, give each a name, such as study="replication".'
            )
        seen.add(identity)
    _require_one_direction(studies)


def _require_one_direction(studies: Sequence[Data]) -> None:
    first_use: dict[str, bool] = {}
    for study in studies:
        signs = study.signs
        spellings = [folded(name) for name in signs]
        for (name, sign), spelling in zip(signs.items(), spellings, strict=True):
            # Where one study tells "A" from "a", so must we.
            key = spelling if spellings.count(spelling) == 1 else name
            if first_use.setdefault(key, sign > 0) != (sign > 0):
                raise ValueError(
                    f"One study's effect adds {name!r}, and another takes it the other way round. "
                    "Put the conditions in the same order in both, and change the sign of t to match."
                )


def _joint_peak(centres: Array, widths: Array, reaches: Array) -> tuple[Array, Array, Array]:
    """The centre, width and reach of a product, from those of its factors along the first axis."""
    precision = np.sum(widths**-2, axis=0)
    centre = np.sum(centres / widths**2, axis=0) / precision
    return centre, precision**-0.5, np.max(np.abs(centres - centre) + reaches, axis=0)


class _Pooled(Likelihood):
    """The product of several studies' likelihoods. Studies of one kind are computed as a batch."""

    is_costly = True

    def __init__(self, studies: Sequence[Data]) -> None:
        kinds = defaultdict(list)
        for study in studies:
            kinds[type(study)].append(study)
        self._batches = [
            alike[0]._likelihood(*np.array([study.statistics for study in alike], dtype=float).T)
            for alike in kinds.values()
        ]
        self.holds_integrals = any(batch.is_costly for batch in self._batches)
        peaks = np.hstack([[batch.centre, batch.width, batch.reach] for batch in self._batches])
        self.centre, self.width, self.reach = _joint_peak(*peaks[:, :, None])

    def log(self, theta: Array, rows: Rows) -> Array:
        total, step = np.zeros(theta.size), _VALUES_AT_ONCE // (theta.size + 1) + 1
        for batch in self._batches:
            for start in range(0, len(batch.centre), step):
                some = np.arange(start, min(start + step, len(batch.centre)))
                total += batch.log(np.broadcast_to(theta.ravel(), (len(some), theta.size)), some).sum(axis=0)
        return total.reshape(theta.shape)

    def log_constant(self) -> Array:
        return np.array([sum(batch.log_constant().sum() for batch in self._batches)])


class _Interpolated(Likelihood):
    """A lone likelihood over the whole line, as Chebyshev series on fixed stretches that widen away from its peak."""

    is_costly = True

    def __init__(self, source: Likelihood) -> None:
        self._source = source
        self._peak = source.at(source.centre)[0]
        self._series: dict[float, Array | None] = {}
        self.centre, self.width, self.reach = source.centre, source.width, source.reach

    def _fitted(self, stretch: float) -> Array | None:
        """The series on one stretch, unless it falls short of the integrals' own precision."""
        if stretch not in self._series:
            nodes = chebyshev.chebpts1(_NODES)
            values = self._source.at(self.centre + 4 * self.width * np.sinh(stretch + (nodes + 1) / 2))
            series = np.asarray(chebyshev.chebfit(nodes, values, _NODES - 1), dtype=float)
            # The far tails are less smooth, and count for nothing unless the prior allows nothing else.
            tolerance = 1e-11 * (1 + max(self._peak - values.max(), 0) / 10) ** 2
            is_exact = np.abs(series[-3:]).max() < tolerance * max(10, abs(series[0]))
            self._series[stretch] = series if is_exact else None
        return self._series[stretch]

    def log(self, theta: Array, rows: Rows) -> Array:
        position, values = np.arcsinh((theta - self.centre) / (4 * self.width)), np.empty(theta.shape)
        for stretch in np.unique(np.floor(position)):
            here, series = np.floor(position) == stretch, self._fitted(stretch)
            values[here] = (
                self._source.at(theta[here])
                if series is None
                else chebyshev.chebval(2 * (position[here] - stretch) - 1, series)
            )
        return values

    def log_constant(self) -> Array:
        return self._source.log_constant()

    def at(self, theta: Array) -> Array:
        return self._source.at(theta)


class _Remembered(Likelihood):
    """A lone likelihood that keeps its values on each panel, since similar priors are given the same panels."""

    def __init__(self, source: Likelihood) -> None:
        self._source = source
        self._known: dict[bytes, Array] = {}
        self.centre, self.width, self.reach = source.centre, source.width, source.reach

    def log(self, theta: Array, rows: Rows) -> Array:
        panels = [line.tobytes() for line in theta]
        if new := [place for place, panel in enumerate(panels) if panel not in self._known]:
            values = self._source.log(theta[new], rows[new])
            self._known.update(zip([panels[place] for place in new], values, strict=True))
        return np.array([self._known[panel] for panel in panels])

    def log_constant(self) -> Array:
        return self._source.log_constant()

    def at(self, theta: Array) -> Array:
        return self._source.at(theta)


class Times:
    """A batch of weights, each multiplied by the same lone likelihood."""

    def __init__(self, batch: Weight, likelihood: Likelihood) -> None:
        self._batch, self._likelihood = batch, likelihood
        peaks = (np.array([each.centre, each.width, each.reach]) for each in (batch, likelihood))
        self.centre, self.width, self.reach = _joint_peak(*np.stack(np.broadcast_arrays(*peaks), axis=1))

    def log(self, theta: Array, rows: Rows) -> Array:
        return self._batch.log(theta, rows) + self._likelihood.at(theta)
