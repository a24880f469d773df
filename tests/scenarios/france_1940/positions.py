from tests.support.table import Table


def at(turn, step, **options):
    return on_to(Table("france_1940", options=options), turn, step)


def on_to(table, turn, step):
    table.go_to(turn, step)
    return table


def count(table, **numbers):
    for tally, number in numbers.items():
        table.do("count", tally=tally, number=number)
    return table


def score(table):
    return table.facts["score"]["axis"], table.facts["score"]["allies"]
