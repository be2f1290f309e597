"""What a table of linear models must say about its data and its terms."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import singledispatch

from ..core.arguments import Array
from ..core.models import Comparison, Models
from ..core.models.classical import FTest
from ..core.models.terms import Model, Term, term_name
from ..core.wording import format_list, format_to_precision
from .account import TextListing
from .figures import Sketch
from .findings import Finding, Subject, compared
from .names import Names, within
from .phrases import sentences
from .vocabulary import outcome_words


class Design(ABC):
    """A table of models in the user's words."""

    #: How its models were weighed before the data.
    WEIGHING: str

    def __init__(self, models: Models, names: Names, columns: Sequence[str], roles: Sequence[str]) -> None:
        self.models, self.names = models, names
        self.outcome, self.mean = outcome_words(models.outcome, names)
        for column, role in zip(columns, roles, strict=True):
            names(column, role)
        self.shown = dict(zip(columns, names.distinct((*columns, models.outcome)), strict=False))
        #: For a column of two categories that stands in for an amount: those coded 0 and 1.
        self.codings: dict[str, tuple[str, ...]] = {}

    def term(self, term: Term) -> str:
        return term_name(tuple(self.shown[name] for name in term))

    def terms(self, model: Model) -> str:
        return format_list(map(self.term, model), most=100)

    def model(self, terms: Model) -> str:
        """Write "the model with age and mood", with any controls."""
        every = self.models.controls + terms
        return f"the model with {self.terms(every)}" if every else "the null model"

    def _association(self, term: Term) -> Subject:
        """An amount's effect."""
        both = f"{self.term(term)} and {self.outcome}"
        if coding := self.codings.get(term[0]):
            zero, one = (within(level, "group") for level in coding)
            return Subject(effect=f"an association between {both}", **compared(self.mean, one, zero))
        return Subject(
            effect=f"an association between {both}",
            higher=f"{both} were positively associated",
            lower=f"{both} were negatively associated",
            instead=("positively", "negatively", "unrelated"),
        )

    def _coding(self) -> str:
        coded = [
            f"{self.shown[name]} as {zero} = 0 and {one} = 1" for name, (zero, one) in self.codings.items()
        ]
        return f"We coded {'; '.join(coded)}." if coded else ""

    def is_adjusted_for(self, term: Term, other: Term) -> bool:
        """Whether having `other` in the model holds it fixed, in a test of `term`."""
        return True

    def _unequal_slopes(
        self, test: FTest | None, unequal: Mapping[str, Array], groups: str, places: Sequence[str]
    ) -> str:
        """The sentences on covariates whose slopes differ between the groups, each of which has its place."""
        if not unequal:
            return ""
        amounts = format_list(map(self.shown.get, unequal), most=100, last="or")
        told = [
            f"The {groups} differed in how {self.outcome} depended on {amounts}, {test}. The models assume "
            "parallel slopes, so each slope, and each adjusted difference between groups, is only an average "
            "over participants for whom it differs."
        ]
        for name, slopes in unequal.items():
            known = [
                (slope, place) for slope, place in zip(slopes, places, strict=True) if math.isfinite(slope)
            ]
            size = max((abs(slope) for slope, _ in known), default=0)
            each = format_list(f"{format_to_precision(slope, size)} {place}" for slope, place in known)
            told.append(f"The slope of {self.shown[name]} was {each}." * bool(known))
        return sentences(*told)

    @abstractmethod
    def cautions(self, tested: Model, given: Model) -> str:
        """Sentences on assumptions that the data break, in tests of these terms."""

    @abstractmethod
    def subject(self, term: Term) -> Subject: ...

    @abstractmethod
    def statistics(self, pair: Comparison) -> str:
        """The classical test of two nested models, to follow "gave"."""

    @abstractmethod
    def size(self, pair: Comparison, found: Finding) -> str:
        """Sentences on which way the one term that they differ in went, and how far, in the larger of them."""

    @abstractmethod
    def overview(self) -> str:
        """A sentence on the sample."""

    @abstractmethod
    def setup(self) -> str:
        """Sentences on the variables."""

    @abstractmethod
    def priors(self) -> str:
        """Sentences on the priors of the effects."""

    @abstractmethod
    def conventions(self) -> str:
        """How the estimates were made, and what the tests assume."""

    @abstractmethod
    def tables(self) -> list[TextListing]: ...

    @abstractmethod
    def sketches(self, terms: Model) -> list[Sketch]: ...


@singledispatch
def design_of(models: Models, names: Names) -> Design:
    raise TypeError(f"A {models.test_name} cannot be written up.")
