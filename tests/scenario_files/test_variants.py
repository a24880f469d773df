"""A variant states only what differs from the scenario that it extends."""

import pytest

from companion import scenario_files
from companion.editor.starting import starting_text
from tests.scenario_files.writing import problems, table, text, the_problem
from tests.support.table import Table

BASE = {"ford": text(table(["1-3", "4-6"]) + '[[reminders]]\ntitle = "Mud"\ntext = "Slow"\nsteps = "move"')}


def variant(more="", of="ford"):
    return f'id = "mine"\ntitle = "Mine"\nextends = "{of}"\n{more}'


def data(more):
    return scenario_files.parse(variant(more), BASE).data


def ids(items):
    return [each["id"] for each in items]


@pytest.mark.parametrize("id", scenario_files.installed())
def test_any_scenario_can_be_made_longer_and_keeps_its_rules(id):
    base = scenario_files.installed()[id]
    turns = 5 if base.open_ended else base.turns + 2
    mine = scenario_files.parse(variant(f"turns = {turns}", of=id))
    assert mine.rules.actions.keys() == base.rules.actions.keys()
    game = Table(mine)
    while not game.view().over:
        game.press()
    assert game.view().turn == turns


def test_an_item_keeps_the_keys_that_are_not_given():
    (morale,) = data('[[tables]]\nid = "morale"\nrows = [{ range = "1-6", text = "Flees" }]')["tables"]
    assert (morale["title"], morale["dice"], len(morale["rows"])) == ("Morale", "D6", 1)


def test_items_are_added_placed_and_removed():
    rally = '[[phases]]\nid = "rally"\ntitle = "Rally"\n'
    assert ids(data(rally)["phases"]) == ["move", "fire", "rally"]
    assert ids(data(rally + 'before = "move"')["phases"]) == ["rally", "move", "fire"]
    assert ids(data('[[phases]]\nid = "move"\nafter = "fire"')["phases"]) == ["fire", "move"]
    assert ids(data('[[phases]]\nid = "fire"\nremove = true')["phases"]) == ["move"]
    assert ids(data('replace = ["phases", "reminders"]\n' + rally)["phases"]) == ["rally"]


def test_reminders_go_by_their_titles():
    more = '[[reminders]]\ntitle = "Mud"\ntext = "Stuck"\n[[reminders]]\ntext = "New"\nsteps = "fire"'
    assert [each["text"] for each in data(more)["reminders"]] == ["Stuck", "New"]


def test_the_rulings_page_says_what_was_changed_and_the_base_is_untouched():
    before = repr(scenario_files.installed()["causeway"].data)
    more = '[[score.losses]]\nmark = "armored"\npoints = -2\n'
    more += '[[roster.elements]]\nid = "us_recon"\nname = "Scouts"'
    mine = scenario_files.parse(variant(more, of="causeway"))
    assert mine.data["score"]["losses"][0]["points"] == -2
    assert mine.data["rulings"][0]["kind"] == "house rule"
    assert "score; roster" in mine.data["rulings"][0]["text"]
    assert "Scouts" in [each["name"] for each in Table(mine).state["elements"]]
    assert repr(scenario_files.installed()["causeway"].data) == before
    assert "Scouts" not in repr(scenario_files.parse(variant(of="causeway")).data)


def test_a_new_event_and_ending_join_the_turn_of_a_scenario_with_python():
    step = scenario_files.installed()["commando_raid"].phases[0].id
    more = f"""
    flags = [{{ id = "dawn", label = "Dawn" }}]
    events = [{{ id = "sun", label = "Sun", step = "{step}", when.turns = 2, then.flag = "dawn" }}]
    endings = [{{ when = {{ flag = "dawn" }}, sudden = true, winner = "germans", text = "Caught" }}]
    """
    game = Table(scenario_files.parse(variant(more, of="commando_raid")))
    while not game.view().over:
        game.press()
    assert (game.view().turn, game.view().result["text"]) == (2, "Caught")


@pytest.mark.parametrize(
    ("more", "told"),
    [
        ('[[tables]]\nid = "dispersl" # here\ndice = "D6"', "Did you mean “dispersal”?"),
        ('[[tables]]\nid = "artillery"\ntitel = "Guns" # here', "Did you mean “title”?"),
        ('[[tables]]\nid = "dispersal"\nrows = [\n{ range = "1-8", text = "Fine" }, # here\n]', "gives = {"),
        ('[[roster.elements]]\nid = "us_recon"\nside = "usa" # here', "Did you mean “us”?"),
        ('[[phases]]\nid = "x"\ntitle = "X"\nafter = "ghost" # here', "has no “ghost”"),
        ('replace = "phasez" # here', "Did you mean “phases”?"),
        ("[own]\nghost = 1 # here", "has no “ghost”"),
    ],
)
def test_a_mistake_is_placed_in_the_variants_own_text(more, told):
    assert told in the_problem(variant(more, of="causeway"))


@pytest.mark.parametrize(
    ("id", "more", "told"),
    [
        ("wind_adjustment", 'rows = [{ range = "2-12", text = "It veers" }]', "not its text"),
        (
            "wind_strength",
            'rows = { range = "1-6", gives.strength = 1, then.flag = "capital" }',
            "Add an event",
        ),
        ("combat", 'modifiers = [{ amount = 1, reason = "Uphill" }]', "do not ask"),
    ],
)
def test_a_change_that_python_rules_would_ignore_is_refused(id, more, told):
    assert told in problems(variant(f'[[tables]]\nid = "{id}"\n{more}', of="airborne"))[0].message


def test_stands_are_not_resized_by_an_option_of_the_base():
    mine = scenario_files.parse(variant('[[roster.elements]]\nid = "attackers"\nstands = 4', of="bridgehead"))
    assert [stand["side"] for stand in Table(mine).state["stands"]].count("attacker") == 4
    assert scenario_files.playtest(mine) == []


def test_added_points_decide_in_place_of_a_python_verdict():
    line = 'score.lines = { id = "a", side = "germans", points = 1, reason = "A" }'
    game = Table(scenario_files.parse(variant(line, of="commando_raid")))
    game.do("end_game")
    assert game.view().result["winner"] == "germans"


def test_what_it_extends_must_exist_and_end():
    assert "Did you mean “causeway”?" in problems(variant(of="causway"))[0].message
    loop = {"ford": 'id = "ford"\ntitle = "F"\nextends = "mine"', "mine": variant()}
    assert "mine → ford → mine never ends" in problems(variant(), loop)[0].message
    assert "fault of its own" in problems(variant(), {"ford": "id ="})[0].message


def test_variants_go_ten_deep():
    line = BASE | {
        f"v{n}": f'id = "v{n}"\ntitle = "V"\nextends = "{f"v{n - 1}" if n else "ford"}"' for n in range(10)
    }
    assert scenario_files.parse(variant(of="v8"), line).turns == 4
    assert "10 deep" in problems(variant(of="v9"), line)[0].message


def test_an_id_alone_brings_no_python():
    assert "disperse" not in scenario_files.parse(text().replace('"ford"', '"causeway"')).rules.actions
    assert "not installed" in the_problem(text(top='rules = "os" # here'))


@pytest.mark.parametrize("id", scenario_files.installed())
def test_the_editors_starting_texts_load_as_they_are(id):
    base = scenario_files.installed()[id]
    for written in (starting_text(id), starting_text(id, whole=True)):
        mine = scenario_files.parse(written)
        assert mine.id != id
        assert mine.rules.actions.keys() == base.rules.actions.keys()
        assert all(mine.data[key] == base.data[key] for key in ("tables", "roster", "score", "phases"))
