"""A finding: first what one Bayes factor supports, and then its sentence."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..core.wording import as_printed, format_favoured, format_list, verdict
from .phrases import counted, sentences
from .runs import unmarked

#: The scale of van Doorn et al. (2021).
LABELS = (
    "We treat Bayes factors from 1 to 3 as weak and inconclusive evidence, from 3 to 10 as moderate, and above 10 as "
    "strong (van Doorn et al., 2021)."
)
_CONTRARY = {
    -1: "The observed effect ran opposite to the prediction, so the evidence against the prediction need not mean that "
    "there is no effect.",
    0: "The observed effect ran opposite to the prediction, and is no support for it.",
    1: "That is opposite to what H1 predicted, so the result does not support the prediction.",
}
#: A prior whose typical effect is this many times what the data allow, or show, expected quite another size.
FAR = 10
#: If H0 wins although p is below this, the effect is smaller than H1 expected, and is not called absent.
CLEAR = 0.01
_MOST_IN_WORDS = 7
_OUTCOMES = {
    1: "favoured an effect over none",
    -1: "favoured H0 over H1",
    -2: "ran opposite to the prediction, which may mean a reverse effect,",
    0: "did not discriminate",
}


@dataclass(frozen=True, kw_only=True)
class Subject:
    """The words for an effect that may be there or not, and may have a direction."""

    #: To follow "evidence for", and its absence.
    effect: str = "an effect"
    nothing: str = "no effect"
    #: To follow "evidence that": that it is above 0, or below. They are empty if it has no direction.
    higher: str = "the effect was positive"
    lower: str = "the effect was negative"
    #: To follow "rather than": that it is above 0, below, or at 0.
    instead: tuple[str, str, str] = ("positive", "negative", "0")
    #: To follow `higher` or `lower`, if H1 predicts a size.
    extent: str = "by the predicted amount"
    #: To follow "one": the effect that an H1 without a direction expected.
    expected: str = "of the size that the prior expected"
    #: Where or when it was tested, to open a sentence: "in the control group".
    where: str = ""

    def on(self, side: int) -> str:
        return self.higher if side > 0 else self.lower

    def rather_than(self, side: int) -> str:
        return self.instead[{1: 0, -1: 1, 0: 2}[side]]


def compared(mean: str, one: str, other: str) -> dict[str, Any]:
    """The fields of a `Subject` for a quantity that is higher in `one` place than in the `other`, or lower."""
    higher, lower = (f"{mean} was {word} {one} than {other}" for word in ("higher", "lower"))
    return {
        "higher": higher,
        "lower": lower,
        "instead": ("higher", "lower", "the same"),
        "nothing": "no difference",
    }


@dataclass(frozen=True, kw_only=True, eq=False)
class Finding:
    """What one Bayes factor supports: what is compared, given what, in which direction, and against which rival."""

    #: The result whose Bayes factor this is.
    source: object
    #: The log Bayes factor for the subject's effect over its rival. `is_turned` if that is the result's BF01.
    log_evidence: float
    is_turned: bool = False
    subject: Subject = Subject()
    #: The term of a linear model that it tests, and the words for those that were held fixed.
    term: tuple[str, ...] = ()
    given: tuple[str, ...] = ()
    #: The side on which H1 puts the effect before the data, and after them. 0 is neither, or both.
    predicted: int = 0
    estimated: int = 0
    predicts_a_size: bool = False
    #: Whether the data lie on the side opposite to the predicted one.
    is_contrary: bool = False
    #: Whether H1 expected far larger effects than the data allow. H0 winning then says nothing of smaller ones.
    is_oversized: bool = False
    #: The side on which H0 puts it, or 0 for no effect.
    rival: int = 0
    #: H1 and H0 as nouns, if they are not a subject's effect and its rival.
    hypotheses: tuple[str, str] | None = None
    #: Whether a supported interaction is built on the effect, which then has no meaning of its own.
    is_qualified: bool = False
    #: Words before the Bayes factor, words after it, and the sentences that follow.
    kind: str = ""
    aside: str = ""
    detail: str = ""

    @property
    def verdict(self) -> int:
        """1 if it claims the effect, -1 if it claims the rival, and 0 if it claims nothing."""
        return 0 if self.is_qualified else verdict(self.log_evidence)

    @property
    def direction(self) -> int:
        """The side on which it claims that the effect lies, or 0."""
        return {1: self.estimated, -1: self.rival, 0: 0}[self.verdict] * bool(self.subject.higher)

    @property
    def is_interaction(self) -> bool:
        """Whether it claims an interaction."""
        return len(self.term) > 1 and self.verdict > 0

    @property
    def value(self) -> str:
        """Such as "BF10 = 12.30"."""
        return format_favoured(-self.log_evidence if self.is_turned else self.log_evidence)

    @property
    def _prediction(self) -> str:
        return sentences(
            "the hypothesis that", self.subject.on(self.predicted), self.subject.extent * self.predicts_a_size
        )

    def _alternatives(self) -> str:
        if self.hypotheses:
            return " and ".join(self.hypotheses)
        if self.rival:
            return f"{self._prediction} and its reverse"
        if self.predicted:
            return f"{self.subject.nothing} and {self._prediction}"
        return f"the presence and the absence of {self.subject.effect}"

    def _claim(self) -> str:
        subject = self.subject
        if self.hypotheses:
            return "for {} over {}".format(*self.hypotheses[:: self.verdict])
        if self.direction:
            beaten = self.rival if self.verdict > 0 else self.predicted
            return f"that {subject.on(self.direction)}, rather than {subject.rather_than(beaten)}"
        if self.verdict > 0:
            return f"for {subject.effect}, rather than none"
        if self.predicted:
            return (
                f"against {self._prediction}: the data were more likely under {subject.nothing} than under that "
                "hypothesis"
            )
        if self.is_oversized:
            return f"against {subject.effect} {subject.expected}: the data were more likely under {subject.nothing}"
        return f"for the absence of {subject.effect}, rather than one {subject.expected}"

    def __str__(self) -> str:
        return unmarked(self.sentence)

    @property
    def sentence(self) -> str:
        """With the user's words marked, as a manuscript needs them."""
        value = ", ".join(filter(None, [sentences(self.kind, self.value), self.aside]))
        if self.is_qualified:
            return (
                f"Given that interaction, we draw no conclusion about {self.subject.effect} from the comparison of "
                f"models that lack the interaction ({value})."
            )
        if self.verdict:
            strength = "strong" if as_printed(self.log_evidence) >= 10 else "moderate"
            main = f"there was {strength} evidence {self._claim()} ({value})."
        else:
            main = f"the data did not discriminate between {self._alternatives()} ({value})"
            main += ", so the result is inconclusive."
        given = f"over and above {format_list(self.given, most=100)}" * bool(self.given)
        whole = ", ".join(filter(None, [self.subject.where, given, main]))
        return sentences(whole[0].upper() + whole[1:], _CONTRARY[self.verdict] * self.is_contrary)


def in_words(findings: Sequence[Finding], noun: str, most: int = _MOST_IN_WORDS) -> str:
    """Each finding with its detail. Of more than `most`, only the strongest get that, and the rest are counted."""
    told = findings
    if len(findings) > most:
        ranked = sorted(findings, key=lambda each: -each.log_evidence)
        # An interaction shows in how the places differ, so each has its say.
        leaders = {each.subject.where: each for each in reversed(ranked)}.values()
        chosen = list(leaders) if len(leaders) <= _MOST_IN_WORDS else ranked[:1]
        chosen += [
            each for each in ranked[-1:] if each.is_contrary and each.verdict < 0 and each not in chosen
        ]
        chosen += [each for each in ranked if each.verdict > 0 and each not in chosen][
            : max(most - len(chosen), 0)
        ]
        told = [each for each in findings if each in chosen]
    rest = Counter(
        -2 if each.is_contrary and each.verdict else each.verdict for each in findings if each not in told
    )
    tally = format_list(
        f"{words} in {counted(rest[key])}" if len(rest) > 1 else words.rstrip(",")
        for key, words in _OUTCOMES.items()
        if rest[key]
    )
    others = counted(rest.total(), noun).removeprefix("one ")
    return sentences(
        *(sentences(each.sentence, each.detail) for each in told),
        f"{'Of' if len(rest) > 1 else 'In'} the other {others}, the data {tally}." * bool(rest),
    )
