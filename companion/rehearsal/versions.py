"""A version to rehearse: a scenario, perhaps with options changed or a balance lever given at the start."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from companion.engine import gate
from companion.engine.dice import Dice
from companion.engine.fields import changes, declared
from companion.engine.game import Game
from companion.engine.scenario import REFEREE, Scenario


class Version(NamedTuple):
    scenario: Scenario
    options: Mapping[str, Any] = {}
    lever: str = ""  # It is a key of `levers`.

    def begin(self, chance: Random) -> Game:
        """Return a new game of this version. Raises Refused for a bad option or lever."""
        state = gate.begin(self.scenario, self.options).state
        if self.lever:
            lever, _, variant = self.lever.partition(":")
            args = {"lever": lever, "variant": variant} if variant else {"lever": lever}
            dice = Dice(lambda: chance, lambda: chance)
            state = gate.act(self.scenario, state, REFEREE, "pull_lever", args, dice).state
        return Game(self.scenario, state)

    def differences(self, begun: Game) -> list[str]:
        """Return a phrase for each way in which it differs from its scenario, given a new game of it."""
        fields = [declared(each, each["default"]) for each in self.scenario.data["options"]]
        changed = changes(fields, begun.state["values"])
        return [levers(self.scenario)[self.lever], *changed] if self.lever else changed


def levers(scenario: Scenario) -> dict[str, str]:
    """Return the label of each lever that can be given, with one for each of a lever's variants."""
    labels = {}
    for lever in scenario.data["levers"]:
        if len(lever["variants"]) < 2:
            labels[lever["id"]] = lever["label"]
        else:
            labels |= {
                f"{lever['id']}:{e['id']}": f"{lever['label']} ({e['label']})" for e in lever["variants"]
            }
    return labels
