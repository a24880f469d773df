from tests.support.table import Table


def at(turn, step, **options):
    """Return a game at a step, reached with the big button so that every unit that may come on does."""
    table = Table("bridgehead", options=options)
    return on_to(table, turn, step)


def on_to(table, turn, step):
    """Press the big button up to a step, failing every reserve die on the way."""
    while (table.state["turn"], table.state["step"]) != (turn, step):
        assert table.state["turn"] <= turn and not table.view().over
        rolling = table.view().primary.name == "roll_arrivals"
        table.press(dice=[1] * table.facts["reserves"]["dice"] if rolling else None)
    return table


def where(table, side, pool=None):
    """Return the names of a side's units in a pool, or on the table."""
    return [each["name"] for each in table.state["stands"] if (each["side"], each["pool"]) == (side, pool)]
