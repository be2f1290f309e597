"""A robustness check in words."""

from collections.abc import Mapping
from itertools import groupby

from ..core.design.sensitivity import Sensitivity
from ..core.priors import Continuous
from ..core.wording import VERDICT_AT, format_favoured, format_input
from .phrases import roughly, sentences
from .priors import hypothesis

_VERDICTS = (
    f"Both BF10 and BF01 stayed under {VERDICT_AT}",
    f"BF10 stayed over {VERDICT_AT}",
    f"BF01 stayed over {VERDICT_AT}",
)


def _span(curve: Sensitivity) -> str:
    """The evidence that was most for H0, and most for H1."""
    logs = [*curve.log_bf10, *([curve.peak.log_bf10] if curve.is_quick else [])]
    ends = sorted((min(logs), max(logs)), key=abs)
    return "the result lay between {} and {}".format(*map(format_favoured, ends))


def _name(curve: Sensitivity) -> str:
    return curve.scale_name.replace("kappa", "κ")


def _varied(curve: Sensitivity) -> str:
    span = f"{format_input(curve.points[0].scale)} to {format_input(curve.points[-1].scale)}"
    has_two_priors = isinstance(getattr(curve.chosen, "h0", None), Continuous)
    return f"as the prior's {_name(curve)}{' under H1 alone' * has_two_priors} was varied from {span}"


def _region(curve: Sensitivity) -> str:
    held, lower, upper, is_open = curve.region
    # An end that is near the chosen prior must not be rounded onto it, or past it.
    low, high = (
        roughly(end, 2 + (abs(end / curve.chosen_scale - 1) < 0.05)) + f" (the {word} tried)" * is_last
        for end, word, is_last in zip((lower, upper), ("lowest", "highest"), is_open, strict=True)
    )
    return f"{_VERDICTS[held]} for any {_name(curve)} from {low} to {high}"


def robustness_in_words(check: Sensitivity | Mapping[str, Sensitivity]) -> str:
    """The range of the evidence over the priors tried, and how far the verdict stands."""
    if not isinstance(check, Sensitivity):
        spans = groupby(check.items(), key=lambda named: _varied(named[1]))
        each = (
            f"A{span[1:]}, the results and robustness regions (Dienes, 2019) were as follows. "
            + " ".join(f"For {name}, {_span(curve)}. {_region(curve)}." for name, curve in curves)
            for span, curves in spans
        )
        return " ".join(each)
    if check.scales is None:
        symbol = check.chosen.studies[0].parameter.symbol
        each = (f"{format_favoured(one.log_bf10)} if {hypothesis(one.h1, symbol)}" for one in check.results)
        return f"Against H0 ({check.chosen.h0.describe(symbol)}), other priors gave {'; '.join(each)}."
    return sentences(
        f"A{_varied(check)[1:]}, with all else unchanged, {_span(check)}.",
        f"{_region(check)}, which is the robustness region (Dienes, 2019).",
        *(f"{how[0].upper()}{how[1:]}, {_varied(each)}, {_span(each)}." for how, each in check.also.items()),
    )
