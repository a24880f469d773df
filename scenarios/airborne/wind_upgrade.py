"""Gives a variant or a stored game of release 0.1.0 the `[wind]` that was in its Python."""

from typing import Any

from companion.engine.rules import Rules

rules = Rules()
rules.former_figures["strongest_wind"] = 2


@rules.data_upgrades
def _add_wind(data: Any, today: Any) -> None:
    wind = data["wind"] = data["wind"] or dict(today["wind"])
    wind["most"] = data["own"].pop("strongest_wind", wind["most"])
    # A variant did without a roll by removing its step.
    steps = {None, *(each["id"] for each in (*data["setup"], *data["phases"]))}
    if wind["step"] == today["wind"]["step"] not in steps:
        wind |= {"step": None, "tables": []}
    if wind["start_step"] == today["wind"]["start_step"] not in steps:
        wind |= {"start_step": None, "start_table": None, "direction": "1"}
