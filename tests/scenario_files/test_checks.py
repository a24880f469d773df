"""The checker names the place and the fix."""

import json

import pytest

from companion import scenario_files
from companion.editor.starting import starting_text
from tests.scenario_files.writing import problems, scenario, table, text, the_problem
from tests.support.table import Table

VALUES = """
[[counters]]
id = "alarm"
label = "Alarm"
most = 5
[[flags]]
id = "weather"
label = "Weather"
choices = ["Dry", "Rain"]
"""
LINE = '[[score.lines]] # here\nid = "a"\nside = "red"\npoints = 1\nreason = "A"\n'


def reminder(when):
    return f'{VALUES}[[reminders]]\ntext = "Mind"\nsteps = "move"\nwhen = {when} # here'


def event(then):
    return f'{VALUES}[[events]]\nid = "e"\nlabel = "E"\nstep = "move"\nthen = {then} # here'


@pytest.mark.parametrize("id", [*scenario_files.installed(), None])
def test_a_games_own_copy_of_a_scenario_loads_to_the_same(id):
    original = scenario_files.installed()[id] if id else scenario_files.parse(starting_text(None))
    copy = scenario_files.from_data(json.loads(json.dumps(original.data, sort_keys=True)))
    assert copy.data == original.data
    assert copy.rules.actions.keys() == original.rules.actions.keys()


def test_the_smallest_scenario_has_seats_and_plays_to_a_result_that_the_referee_names():
    game = Table(scenario())
    assert list(game.scenario.seats) == ["referee", "red", "blue", "table"]
    for _ in range(4 * 2):
        game.press()
    assert game.view().primary.label == "Declare: No winner"
    game.do("choose", flag="declared_winner", choice="Blue wins")
    game.press()
    assert game.view().result == {"winner": "blue", "text": "Blue wins"}


@pytest.mark.parametrize(
    ("more", "told"),
    [
        (
            '[[phases]]\nid = "rally"\ntitel = "Rally" # here',
            "“titel” is not a key here. Did you mean “title”?",
        ),
        ('[[phase]] # here\nid = "rally"', "Did you mean “phases”?"),
        ('Side = "red" # here', "Did you mean “side”?"),
        ('credit = "Me" # here', "move it to the top of the file"),
        ('[[phases]] # here\nid = "rally"', "This is missing."),
        ('[[phases]]\nid = "Close Combat" # here\ntitle = "C"', '"close_combat"'),
        ('[[phases]]\nid = "move" # here\ntitle = "Again"', "The id “move” is used twice."),
        ('[[counters]]\nid = "a"\nlabel = "A"\nmost = "five" # here', "Give a whole number"),
        ('[[counters]]\nid = "a"\nlabel = "A"\nmost = 5\ndefault = 6 # here', "from 0 to 5"),
        ('[[seats]]\nid = "referee" # here\nname = "R"\nside = "red"', "keeps for itself"),
        ('[[roster]] # here\nstand = "base"', "[single brackets]"),
        ('side = "blu" # here', "There is no side “blu”. Did you mean “blue”?"),
        ('panels = ["ghost"] # here', "There is no panel “ghost”."),
        ('[[reminders]]\ntext = "T"\nsteps = [\n"move",\n"fyre", # here\n]', "Did you mean “fire”?"),
        (reminder('{ flag = "alram" }'), "Did you mean “alarm”?"),
        (reminder('{ flag = "weather" }'), 'equals = { weather = "Dry" }'),
        (reminder('{ equals = { weather = "rain" } }'), "Did you mean “Rain”?"),
        (reminder("{ at_least = { alarm = 6 } }"), "can never hold"),
        (reminder("{ at_most = { weather = 1 } }"), "not a number"),
        (reminder('{ turns = "4-2" }'), 'lower number first: "2-4"'),
        (event('{ flag = "alarm" }'), "There is no flag “alarm” (it is the id of a counter)."),
        (event('{ counter = "alarm", flag = "weather" }'), "Make it a list"),
        (event('{ counter = "alarm", to = 9 }'), "from 0 to 5"),
        (event('{ flag = "weather", to = "Snow" }'), "Choose from: Dry, Rain."),
        (event("{ by = 2 }"), "Say what it changes"),
        (event('{ roll = "moral" }') + "\n" + table(["1-6"]), "Did you mean “morale”?"),
        ('[[endings]] # here\ntext = "Over"\nsudden = true', "needs `when`"),
        ('[score]\nmargins = [\n{ least = 1, text = "a" },\n{ least = 5, text = "b" }, # here\n]', "highest"),
        ('when = { turns = "9+" } # here', "here it is turn 1–4"),
        (LINE + 'when = { turns = "1-2" }', 'Add counted = "once"'),
        (VALUES + LINE + 'per = "alarm"\ncounted = "once"', "stop at the first"),
        (LINE + '[[endings]]\ntext = "Nobody wins"', "points can never decide"),
        (table([("1-6!", 'then = { roll = "morale", result = "DE" }')]), "not a cell"),
        (table(["1-2", "5-6!"]), "No row covers 3–4."),
        (table(["2-6!"]), "No row covers 1."),
        (table(["1-6!"], "D8"), "No row covers 7–8."),
        (table(["2-6", "7-11!"], "2D6"), "No row covers 12."),
        (table(["11-16", "31-66!"], "D66"), "No row covers 21–26."),
        (table(["01-50", "51-99!"], "D100"), "No row covers 100."),
        (table(["1-3", "3-6!"]), "both cover 3."),
        (table(["4-6", "1-3!"]), "Put the lowest row first."),
        (table(["1-3", "4-7!"]), "D6 cannot roll 7."),
        (table(["1-6!"], more='columns = ["A", "B"]'), "2 `columns`, and this row has 0 `cells`"),
        (table(["01-Mar!", "4-6"]), "a spreadsheet turns a range"),
        (table(["1/3/2026!", "4-6"]), "a spreadsheet turns a range"),
        (table(["1-6"]).replace('"D6"', '"2D6>=7" # here'), "write 2D6 alone"),
        (table(["1-6"]).replace('"D6"', '"90D100" # here'), "too big for exact odds"),
        (table(["1-6"]).replace('"D6"', '"101D6" # here'), "1 to 100 dice"),
        (table(["1-6"]).replace('"D6"', '"D101" # here'), "2 to 100 sides"),
    ],
)
def test_a_mistake_is_told_with_its_line_and_its_fix(more, told):
    assert told in the_problem(text(more))


def test_a_stored_game_is_not_refused_for_what_only_looks_unmeant():
    assert scenario_files.from_data(scenario('when = { turns = "4" }').data | {"turns": 3}).turns == 3


def test_a_place_is_named_by_its_ids():
    (problem,) = problems(text(table(["1-2", "5-6"])))
    assert str(problem).startswith(f"line {problem.line}, tables “morale”, rows 2: No row")


def test_all_mistakes_of_a_kind_are_told_at_once():
    assert len(problems(text('tasks = ["ghost", "phantom"]\nside = "green"'))) == 3


def rolls(id):
    return f'then = {{ roll = "{id}" }}'


def test_an_endless_chain_is_named():
    looped = table([("1-6", rolls("b"))], id="a") + table([("1-3", rolls("a")), ("4-6", rolls("b"))], id="b")
    (problem,) = problems(text(looped))
    assert "The chain a → b → a never ends" in problem.message


def test_roll_again_is_no_endless_chain():
    assert scenario(table(["1-5", ("6", rolls("morale"))])).data["tables"]


def chain_of(length):
    links = [table([("1-6", rolls(f"t{n + 1}"))], id=f"t{n}") for n in range(1, length)]
    return text("".join(links) + table(["1-6"], id=f"t{length}"))


def test_a_chain_has_at_most_30_links():
    scenario_files.parse(chain_of(30))
    assert "more than 30" in problems(chain_of(31))[0].message


@pytest.mark.parametrize(
    ("written", "told"),
    [
        (
            text().replace('title = "Move"', 'title = "Move"\nwhen = { turns = 1 }') + "when = { turns = 1 }",
            "no phase",
        ),
        (text('[[endings]]\ntext = "E"\nsudden = true\nwhen = { turns = "1+" }'), "over before it is played"),
        (
            text(
                '[[cups]]\nid = "c"\nlabel = "C"\nsteps = "move"\ndraws = "all"\n'
                'kinds = [{ id = "k", name = "K", then = { refill = "c" } }]'
            ),
            "do not leave this step",
        ),
        ('id = "v"\ntitle = "V"\nextends = "commando_raid"\nown.objectives = 3', "Python rules"),
    ],
)
def test_random_play_finds_dead_ends(written, told):
    (problem,) = scenario_files.playtest(scenario_files.parse(written))
    assert told in problem.message
