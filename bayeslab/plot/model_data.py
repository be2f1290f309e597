"""The data behind an ANOVA, a regression or a contingency table, for `plot.scores`."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from ..core.arguments import Array
from ..core.models import Anova, Comparison, Contingency, Effect, Factor, Regression, term_name
from ..core.models.cells import cells_of
from ..core.models.terms import Named, Term, find_term
from ..core.wording import format_list, format_percent, format_to_precision
from . import style
from .picture import axes_for, described
from .raw_scores import _CAPPED, _MOST_DOTS, _padded, _short, _shown, scores

# Each series has a colour and a marker of its own. H0's and H1's colours are left to the hypotheses.
_SERIES = tuple(
    zip((style.DATA, style.POSTERIOR, style.PRIOR, style.LIKELIHOOD), style.LINESTYLES, "Ds^o", strict=True)
)
_MOST_PLACES = 24
_BAR: dict[str, Any] = _CAPPED | {"markersize": 8, "linestyle": "-"}


def _legend(ax: Axes, handles: list[Line2D], names: tuple[str, ...], title: str) -> None:
    legend = ax.legend(
        handles,
        [" "] * len(names),
        title=_short(title, 18),
        loc="upper left",
        bbox_to_anchor=(1, 1),
        frameon=False,
    )
    # Set afterwards, since a legend skips a name that starts with an underscore.
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set(text=_short(name, 18), parse_math=False)
    legend.get_title().set_parse_math(False)


@scores.register
def _anova(result: Anova, *, by: Named = (), ax: Axes | None = None) -> Axes:
    """The cells of the factors `by`, or of all of them. With a covariate as `by`, the groups' regression lines."""
    names = [by] if isinstance(by, str) else list(by)
    if len(names) == 1 and (name := find_term(names[0], result.terms)[0]) in result.covariates:
        return _group_lines(result, name, ax)
    # A line should join the same people.
    return _cells(result, result.factors_named(names) if names else [*result.within, *result.between], ax)


def _group_lines(result: Anova, covariate: str, ax: Axes | None) -> Axes:
    cells, groups = result.cells, tuple(", ".join(levels) for levels in cells_of(result.between))
    if len(groups) > len(_SERIES):
        raise ValueError(
            f"This draws a covariate for at most {len(_SERIES)} groups, but there are {len(groups)}."
        )
    x, y, slope = cells.covariates[covariate], cells.scores.mean(axis=1), result.slope(covariate)
    ax, limits, handles = axes_for(ax), np.array(_padded(x)), []
    slopes = result.unequal_slopes.get(covariate, np.full(len(groups), slope.value))
    for group, (role, linestyle, marker) in enumerate(_SERIES[: len(groups)]):
        own = np.flatnonzero(cells.groups == group)
        shown = own[_shown(len(x))]
        ax.plot(x[shown], y[shown], marker, color=role.colour, alpha=0.45, markersize=4.5, markeredgewidth=0)
        heights = y[own].mean() + slopes[group] * (limits - x[own].mean())
        handles.append(
            style.curve(ax, limits, heights, role, linestyle=linestyle, marker=marker, markevery=[])
        )
    style.frame(ax, x=_padded(x), y=_padded(y), xlabel=_short(covariate, 70), ylabel=_short(result.outcome))
    if result.between:
        _legend(ax, handles, groups, ", ".join(factor.name for factor in result.between))
    each = format_list(f"{own:.3g} ({group})" for own, group in zip(slopes, groups, strict=True))
    lines = f"Their slopes differ: {each}" if result.unequal_slopes else f"They share the {slope}"
    return described(
        ax, f"A scatter plot of {result.outcome} against {covariate}, with a line for each group. {lines}."
    )


def _cells(result: Anova, factors: list[Factor], ax: Axes | None) -> Axes:
    """Scores and means in each cell. The last factor gets a line for each of its levels."""
    has_series = len(factors) > 1 and len(factors[-1].levels) <= len(_SERIES)
    along, series = (factors[:-1], factors[-1].levels) if has_series else (factors, ("",))
    names, places = [factor.name for factor in factors], cells_of(along)
    if len(places) > _MOST_PLACES * (1 if len(along) > 1 else 3):
        raise ValueError('These are too many cells for one picture. Choose factors, as in by=["a", "b"].')
    ax, means, samples = axes_for(ax), result.means(*names), list(result.samples(*names).values())
    width, run, handles = 0.7 / len(series), len(along[-1].levels), []
    for number, (role, linestyle, marker) in enumerate(_SERIES[: len(series)]):
        x, own = (
            np.arange(len(places)) + width * (number - (len(series) - 1) / 2),
            means[number :: len(series)],
        )
        for centre, mean, values in zip(x, own, samples[number :: len(series)], strict=True):
            dots = values[:: -(-result.cells.scores.size // (2 * _MOST_DOTS))]
            # Multiples of the golden ratio spread the dots evenly, and the same way every time.
            spread = min(0.6 * width, 0.3) * (np.argsort(np.argsort(dots)) * 0.618034 % 1 - 0.5)
            ax.plot(
                centre + spread, dots, "o", color=role.colour, alpha=0.22, markersize=4, markeredgewidth=0
            )
            if mean.sd is not None:
                style.curve(ax, [centre] * 2, [mean.lower, mean.upper], role, **_BAR)
        for first in range(0, len(places), run):
            heights = [mean.mean for mean in own[first : first + run]]
            joined = linestyle if has_series or along[-1] in result.within else "none"
            line = style.curve(
                ax,
                x[first : first + run],
                heights,
                role,
                linestyle=joined,
                linewidth=1.6,
                marker=marker,
                zorder=4,
            )
        handles.append(line)
    ends = [end for mean in means for end in (mean.lower, mean.upper) if end is not None]
    style.frame(
        ax,
        x=(-0.55, len(places) - 0.45),
        y=_padded(np.concatenate([*samples, ends])),
        xlabel=f"{_short(', '.join(factor.name for factor in along), 40)} (dots: scores; bars: means with 95% CI)",
        ylabel=_short(result.outcome),
    )
    step = -(-len(places) // _MOST_PLACES)
    is_crowded = len(places) * max(len(level) for place in places for level in place) > 70
    labels = [(", " if is_crowded else "\n").join(_short(level, 18) for level in place) for place in places]
    slant: dict[str, Any] = {"rotation": 30, "ha": "right", "fontsize": 8} if is_crowded else {}
    ax.set_xticks(range(0, len(places), step), labels[::step], parse_math=False, **slant)
    if has_series:
        _legend(ax, handles, series, factors[-1].name)
    listed = format_list((f"{mean.shown()['Mean']} ({mean.cell})" for mean in means), most=_MOST_PLACES)
    thinned = " An even selection of the scores is drawn." * (result.cells.scores.size > 2 * _MOST_DOTS)
    return described(ax, f"{means.caption}: {listed}. Bars are 95% confidence intervals.{thinned}")


def _unexplained(values: Array, others: list[Array]) -> Array:
    """What is left of `values` once `others` have predicted what they can."""
    centred = values - values.mean()
    if not others:
        return np.asarray(centred)
    x = np.column_stack([(each - each.mean()) / each.std() for each in others])
    return np.asarray(centred - x @ np.linalg.lstsq(x, centred)[0])


def _simple_slopes(result: Regression, product: Term, ax: Axes | None) -> Axes:
    predictor, moderator, slopes = result.simple_slopes(product, result.terms)
    x, y, m = result.variables[predictor], result.scores, result.variables[moderator]
    # A product of centred variables has a mean of its own, which the outcome's mean includes.
    centre = y.mean() - sum(
        size * result.column(term).mean() for term, size in result.slopes.items() if len(term) > 1
    )
    ax, shown, limits, handles = axes_for(ax), _shown(len(x)), np.array([x.min(), x.max()]), []
    for (at, slope), (role, linestyle, marker) in zip(slopes.items(), _SERIES, strict=False):
        own = (m[shown] > m.mean()) == (at > m.mean())
        ax.plot(
            x[shown][own],
            y[shown][own],
            marker,
            color=role.colour,
            alpha=0.35,
            markersize=4.5,
            markeredgewidth=0,
        )
        heights = centre + result.slopes[moderator,] * (at - m.mean()) + slope.value * (limits - x.mean())
        handles.append(
            style.curve(ax, limits, heights, role, linestyle=linestyle, marker=marker, markevery=[])
        )
    names = result.codings.get(moderator) or tuple(format_to_precision(at, m.std()) for at in slopes)
    ends = np.concatenate([y, *(each.get_ydata() for each in handles)])
    style.frame(
        ax, x=_padded(x), y=_padded(ends), xlabel=_short(predictor, 70), ylabel=_short(result.outcome)
    )
    _legend(ax, handles, names, moderator)
    each = format_list(
        f"{slope.value:.3g} at {name}" for slope, name in zip(slopes.values(), names, strict=True)
    )
    return described(
        ax, f"The slope of {result.outcome} on {predictor} at two values of {moderator}: {each}."
    )


@scores.register
def _regression(result: Regression, *, by: Named = (), ax: Axes | None = None) -> Axes:
    """The outcome against what the predictor `by` adds to the others, or else the one that adds most. A product
    shows its simple slopes.
    """
    every, y, outcome = result.controls + result.terms, result.scores, result.outcome
    if len(every) == 1:
        x, name = result.column(every[0]), term_name(every[0])
        words = f"A scatter plot of {outcome} against {name}, with the least-squares line"
    else:
        strengths = {
            term: abs(size.value / size.se) for term, size in zip(every, result.estimates(), strict=True)
        }
        term = find_term(by, every) if by else max(result.terms, key=strengths.__getitem__)
        if len(set(term)) > 1:
            return _simple_slopes(result, term, ax)
        others = [result.column(each) for each in every if each != term]
        x, y = _unexplained(result.column(term), others), _unexplained(y, others)
        name, outcome = (f"{each}, given the other predictors" for each in (term_name(term), outcome))
        words = f"What {term_name(term)} adds to the others. The line has the {result.estimates()[every.index(term)]}"
    ax, shown, limits = axes_for(ax), _shown(len(x)), np.array(_padded(x))
    ax.plot(x[shown], y[shown], "o", color=style.INK, alpha=0.4, markersize=5, markeredgewidth=0)
    slope = np.cov(x, y, ddof=0)[0, 1] / x.var() if np.ptp(x) else 0
    style.curve(ax, limits, y.mean() + slope * (limits - x.mean()), style.H1)
    style.frame(ax, x=_padded(x), y=_padded(y), xlabel=_short(name, 70), ylabel=_short(outcome))
    thinned = f" At most {_MOST_DOTS:,} people are drawn." * (len(x) > _MOST_DOTS)
    return described(
        ax, f"{words}. The full model has R² = {result.r_squared:.3f}, with N = {result.n:,}.{thinned}"
    )


@scores.register
def _behind(result: Comparison | Effect, **options: Any) -> Axes:
    return scores(result.models, **options)


@scores.register
def _counts(result: Contingency, *, ax: Axes | None = None) -> Axes:
    """A bar for each group, divided among the outcomes."""
    (groups, outcomes), counts = result.factors, result.by_group
    shares, places = counts / counts.sum(axis=1, keepdims=True), np.arange(len(counts))
    ax, starts = axes_for(ax, min(1.2 + 0.6 * len(counts), 9)), np.cumsum(shares, axis=1) - shares
    for column, level in enumerate(outcomes.levels):
        colour = _SERIES[(column + 1) % len(_SERIES)][0].colour
        ax.barh(
            places, shares[:, column], 0.75, starts[:, column], color=colour, alpha=0.25, edgecolor=style.INK
        )
        for row in np.flatnonzero(shares[:, column] > 0.06).tolist():
            name = _short(level, int(80 * shares[row, column])).split("\n")[0] or "…"
            middle = starts[row, column] + shares[row, column] / 2
            ax.text(
                middle,
                row,
                f"{name}\n{counts[row, column]:,.0f}",
                ha="center",
                va="center",
                color=style.INK,
                parse_math=False,
            )
    xlabel = f"Share of each group{f', by {_short(outcomes.name, 45)}' if result.outcome else ''}"
    style.frame(
        ax,
        x=(0, 1),
        y=(len(counts) - 0.5, -0.5),
        xlabel=xlabel,
        ylabel=_short(groups.name) * bool(result.group),
    )
    ax.set_yticks(places, [_short(level, 18) for level in groups.levels], parse_math=False)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    each = (
        f"{group}: "
        + format_list(
            f"{level} {format_percent(share)}" for level, share in zip(outcomes.levels, line, strict=True)
        )
        for group, line in zip(groups.levels, shares, strict=True)
    )
    return described(ax, f"{'. '.join(each)}. N = {result.n:,}.")
