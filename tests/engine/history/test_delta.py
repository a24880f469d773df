"""Differences between states."""

import json
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine.errors import Damaged
from companion.engine.history import delta
from companion.engine.state import copy

# Few keys and few values, so that two states have much in common.
KEYS = st.sampled_from("abc")
VALUES = st.recursive(
    st.sampled_from([None, True, False, 0, 1, 1.0, "", "x"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner),
    max_leaves=8,
)
STATES = st.dictionaries(KEYS, VALUES)
LISTS = st.lists(st.integers(0, 2), max_size=7).map(lambda items: {"a": items})
quick = settings(derandomize=True, database=None, deadline=None, max_examples=100)


def text(state):
    """Python takes 1, 1.0 and True for equal, and the rules do not."""
    return json.dumps(state, sort_keys=True)


def test_a_number_that_becomes_true_is_a_change():
    assert text(delta.between({"a": [{"b": 1}]}, {"a": [{"b": True}]})) == text(
        [[["a", 0, "b"], [1], [True]]]
    )


@quick
@given(st.tuples(STATES, STATES) | st.tuples(LISTS, LISTS))
def test_a_stored_delta_leads_there_and_back_and_changes_neither_state(pair):
    old, new = deepcopy(pair)
    change = json.loads(json.dumps(delta.between(old, new)))
    assert text(delta.apply(old, change)) == text(new)
    assert text(delta.apply(new, delta.reverse(change))) == text(old)
    assert (change == []) == (text(old) == text(new))
    assert (old, new) == pair


@pytest.mark.parametrize(
    "new", [[*range(50), -1, *range(50, 100)], [*range(50), *range(51, 100)], [*range(99), -1]]
)
def test_a_small_change_to_a_long_list_is_a_small_delta(new):
    assert len(json.dumps(delta.between({"a": list(range(100))}, {"a": new}))) < 40


def test_the_new_state_shares_nothing_with_the_delta():
    change = delta.between({}, {"a": [1]})
    delta.apply({}, change)["a"].append(2)
    assert delta.apply({}, change) == {"a": [1]}


def test_a_copy_does_not_keep_one_list_in_two_places():
    shared = []
    copied = copy({"a": shared, "b": shared})
    copied["a"].append(1)
    assert (copied["b"], shared) == ([], [])


@pytest.mark.parametrize(
    "change",
    [
        [[["a"], [5], [6]]],
        [[["a"], [], [6]]],
        [[["b", 0], [9], []]],
        [[["b", "x"], [], [1]]],
        [[["missing", "x"], [], [1]]],
        [[["a", "x"], [], [1]]],
        [[["a"], [2], [3, 4]]],
        [[[], [], []]],
        [[["a"], [2]]],
        [[["a"], [2.0], [3]]],
        [[["b", 5], [], [3]]],
        [[["b", -1], [], [3]]],
        [[["b", 0], [1], "xy"]],
    ],
)
def test_a_delta_that_does_not_fit_is_damage(change):
    with pytest.raises(Damaged):
        delta.apply({"a": 2, "b": [1]}, change)
