"""Formulas: the one notation for a scenario file's numbers, conditions and dice."""

from .evaluation import (
    elements_matching,
    exact,
    holds,
    needs_a_unit,
    stands_matching,
    those_matching,
    whole,
    whole_among,
)
from .rolling import Wanted, roll, roll_each, throws_in, total_of, values_of
from .secrecy import knows, who_knows
from .syntax import ACTOR, TARGET, Formula, first_turn, has_dice, names_in, tree_of, value_named
from .texts import log_text, text_has_dice, text_in_words, text_now
from .wording import in_words, number_in_words

__all__ = [
    "ACTOR",
    "TARGET",
    "Formula",
    "Wanted",
    "elements_matching",
    "exact",
    "first_turn",
    "has_dice",
    "holds",
    "in_words",
    "knows",
    "log_text",
    "names_in",
    "needs_a_unit",
    "number_in_words",
    "roll",
    "roll_each",
    "stands_matching",
    "text_has_dice",
    "text_in_words",
    "text_now",
    "those_matching",
    "throws_in",
    "total_of",
    "tree_of",
    "value_named",
    "values_of",
    "who_knows",
    "whole",
    "whole_among",
]
