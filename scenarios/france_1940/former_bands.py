"""Gives each result its aftermath in a game that was begun before the results had one."""

from typing import Any

from companion.engine.rules import Rules

rules = Rules()


@rules.data_upgrades
def _add_aftermaths(data: Any, today: Any) -> None:
    bands = data["ledger"]["bands"] if data["ledger"] else []
    # A variant that tells any aftermath has chosen which to tell.
    if not any(each["aftermath"] for each in bands):
        told = {(each["winner"], each["text"]): each["aftermath"] for each in today["ledger"]["bands"]}
        for band in bands:
            band["aftermath"] = told.get((band["winner"], band["text"]))
