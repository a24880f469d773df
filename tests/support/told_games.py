"""Whole games, played as people would, for the tests of the report."""

from tests.scenarios.causeway.positions import dropped, element, jump, lose
from tests.support.table import Table


def france(table=None):
    """The Axis loses 9 land units and takes Paris in Jul/Aug, after the Allies have led by 6."""
    table = table or Table("france_1940")
    table.go_to(1, "impulses")
    for country in ("netherlands", "belgium"):
        table.do("hold", holding=country, side="axis")
    for _ in range(3):
        table.do("next_impulse")
        table.do("count", tally="axis_land")
    table.go_to(2, "impulses")
    table.do("declare_war")
    for tally in ["axis_land"] * 9 + ["allies_land"] * 12 + ["allies_air"] * 2:
        table.do("count", tally=tally)
    table.do("hold", holding="paris", side="axis")
    table.do("count", tally="cape_verde", number=-2)
    table.go_to(3, "impulses")
    table.do("choose", flag="france", choice="Vichy")
    while not table.view().over:
        table.press()
    return table


def causeway():
    """Ann and Bob command the Americans, and lose 2 stands and 1. Kurt loses 3, and the Americans win."""
    table = Table("causeway")
    for side, name in (("us", "Ann"), ("us", "Bob"), ("german", "Kurt")):
        table.do("add_commander", side=side, name=name)
    table.go_to(0, "german_plans")
    table.do("plot", by="german", minefields="By the mill")
    jump(dropped(table=table), 1, "us_start")
    for seat, name in (("side1-1", "Point 2"), ("side1-2", "Point 3"), ("side2-3", "Schultz patrol")):
        table.do("assign", seat=seat, elements=[element(table, name)["id"]])
    lose(table, "Point 2")
    jump(table, 2, "us_start")
    for name, stands in (("Point 2", 1), ("Point 3", 1), ("Schultz patrol", 3)):
        lose(table, name, stands)
    table.do("answer", question="exit", answer="us_clear")
    table.do("end_game")
    return table
