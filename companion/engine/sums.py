"""A sum that keeps the reason for each term, so that the total and its explanation cannot disagree."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Term(NamedTuple):
    amount: int
    reason: str


@dataclass
class Sum:
    terms: list[Term] = field(default_factory=list)

    def add(self, amount: int, reason: str) -> None:
        self.terms.append(Term(amount, reason))

    @property
    def total(self) -> int:
        return sum(term.amount for term in self.terms)
