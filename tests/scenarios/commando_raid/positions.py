from tests.support.table import Table

GUARDS = ["Gun guard", "Radar guard", "Rail shed guard", "Harbour guard", "HQ guard"]


def at(turn, step, **options):
    return on_to(Table("commando_raid", options=options), turn, step)


def on_to(table, turn, step):
    table.go_to(turn, step)
    return table


def orders(table):
    """Return the orders that the latest answer gave, by who has them."""
    return {each["who"]: each["text"] for each in table.view().panel("orders")}
