"""The long mode's random games pass on sound rules, and find each kind of fault in unsound ones."""

import pytest

from companion import scenario_files
from companion.engine.view import View

from . import batches, random_games


@pytest.fixture
def rules(monkeypatch):
    monkeypatch.setattr(random_games, "TELL_A_SECRET", 0.3)
    return scenario_files.installed()["france_1940"].rules


def the_fault():
    _, (fault,) = batches.games("france_1940", [0])
    assert "--scenarios france_1940 --seed 0" in fault
    return fault


def test_sound_games_pass_with_a_referee_and_without(rules):
    actions, faults = batches.games("france_1940", [0, 1])
    assert actions > 20 and not faults


def test_a_crash_is_found(rules, monkeypatch):
    monkeypatch.setattr(rules, "after_action", [*rules.after_action, lambda game: 1 / (game.turn - 1)])
    assert "ZeroDivisionError" in the_fault()


def test_a_dead_end_is_found(rules, monkeypatch):
    monkeypatch.setattr(View, "primary", None)
    assert "A dead end" in the_fault()


def test_a_secret_text_is_found(rules, monkeypatch):
    monkeypatch.setattr(random_games, "LOOK", 0.3)
    monkeypatch.setitem(rules.facts, "plots", lambda game: game.state["plots"])
    monkeypatch.setattr(random_games, "COMPARE", 0)
    assert "can read secret" in the_fault()


def test_a_hint_at_a_secret_is_found(rules, monkeypatch):
    monkeypatch.setattr(random_games, "COMPARE", 1)
    monkeypatch.setattr(random_games, "WEIGHTS", random_games.WEIGHTS | {"seal": 20})
    monkeypatch.setitem(rules.facts, "hint", lambda game: [len(each["text"]) for each in game.state["plots"]])
    assert "can tell" in the_fault()
