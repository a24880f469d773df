"""A scenario is built, mended and undone from forms alone."""

import html
import re
from random import Random

import pytest

from companion.editor import starting
from companion.editor.builder import forms, layout
from companion.editor.builder.inputs import Posted
from companion.editor.builder.landing_results import guess
from companion.editor.builder.names import Names
from companion.editor.document import Document
from companion.engine.fields import Option
from companion.scenario_files import BadScenario, parse
from tests.editor.building import Builder


@pytest.fixture
def builder(server):
    return Builder(server).begin(kind="attack", title="The ford")


def by_id(items):
    return {each["id"]: each for each in items}


def preview(builder):
    return html.unescape(builder.page.all(tag="iframe")[0]["srcdoc"])


@pytest.mark.parametrize(
    "start",
    [*({"kind": each} for each in starting.STARTERS), {"from": "companion_rules", "played_with": "1"}],
    ids=str,
)
def test_each_way_to_start_plays_as_it_is(server, start):
    builder = Builder(server).begin(**start)
    assert "Ready to play" in builder.page.text
    assert builder.do("Try it").page.having("data-primary")


def test_a_rehearsal_leads_back_to_the_builder(builder):
    builder.open("/rehearse/the_ford?games=2")
    assert builder.page.all(href=builder.home)[0]["text"] == "Edit"


def test_a_phase_is_added_moved_edited_and_previewed(builder):
    builder.section("Turn sequence").do("Add a phase", {"New phase": "Rally & rout"})
    builder.do("Move “Rally & rout” up").do("Rally & rout")
    builder.do(changes={"Side": "Blue", "Text": "Roll when {[Red stands lost]} are gone."})
    assert builder.data["phases"][1] == {
        "id": "rally_rout",
        "title": "Rally & rout",
        "side": "blue",
        "text": "Roll when {red_losses} are gone.",
    }
    assert "Roll when 0 are gone." in preview(builder)
    assert "<script" not in preview(builder)


def test_a_problem_stands_at_its_field_and_what_was_typed_is_kept(builder):
    builder.section("Title and length").do(changes={"Number of turns": "ten"})
    (box,) = builder.page.all(name="turns")
    assert (box["value"], box["aria-invalid"]) == ("ten", "true")
    assert builder.problems == ["Give a whole number from 1 to 999."]
    builder.do("Done")
    assert "1 problem to mend" in builder.page.text
    builder.section("Give a whole number from 1 to 999.").do("Done", {"Number of turns": "10"})
    assert (builder.data["turns"], "Ready to play" in builder.page.text) == (10, True)


def test_every_change_is_undone_and_redone_in_order_and_comments_stay(builder):
    texts = [builder.client.get(f"{builder.home}/file").text]
    for title, words, changes in [
        ("Sides", "Add a side", {"New side": "Green"}),
        ("Title and length", None, {"Title": "The deep ford"}),
        ("Forces", None, {"Red infantry: how many": "9"}),
    ]:
        builder.section(title).do(words, changes)
        texts.append(builder.client.get(f"{builder.home}/file").text)
    assert len(set(texts)) == 4
    assert [each for each in texts[0].split("\n") if "#" in each and each not in texts[-1]] == []
    for words, text in [*(("↶ Undo", each) for each in texts[-2::-1]), *(("↷", each) for each in texts[1:])]:
        assert builder.do(words).client.get(f"{builder.home}/file").text == text


def test_typing_that_goes_on_is_undone_as_one(builder):
    builder.section("Title and length").do(changes={"Title": "The f"})
    address, values = builder.filled_in(changes={"Title": "The far ford"})
    builder.send(address, {**values, "continues": "yes"})
    assert builder.data["title"] == "The far ford"
    assert builder.do("↶ Undo").data["title"] == "The ford"


def test_a_condition_and_an_effect_are_picked_and_read_as_sentences(builder):
    builder.section("Reinforcements and events").do("Add an event", {"New event": "Counter-attack"})
    builder.do(changes={"Condition": "The turn"}).do(changes={"Condition 1: value": "3"})
    builder.do(changes={"Condition": "The crossroads"}).do(changes={"Condition 2: test": "is not Blue"})
    builder.do("Add an effect", {"New effect": "A unit arrives"}).do("Done", {"Unit": "Blue relief"})
    assert "Blue relief arrives" in builder.page.text
    (event,) = builder.data["events"]
    assert (event["when"], event["then"]) == (
        "turn >= 3 and crossroads != 'Blue'",
        [{"arrives": "blue_relief"}],
    )
    builder.do("Done")
    assert "Turn 3 or later; The crossroads: not Blue" in builder.page.text


def test_a_formula_is_typed_with_names_and_then_reads_as_a_sentence(builder):
    builder.section("Turn sequence").do("Deploy").do(changes={"Condition": "Something else, as a formula…"})
    assert builder.problems == ["Type a formula in place of the question mark, with names in [ ]."]
    builder.do("Use it", {"Condition": "red stands lost * 2 < [The last turn]"})
    assert builder.data["setup"][0]["when"] == "red_losses * 2 < last_turn"
    assert "Red stands lost × 2" in builder.page.text


def test_a_table_gains_a_row_and_columns_and_keeps_its_modifiers(builder):
    before = by_id(builder.data["tables"])["morale"]["modifiers"]
    builder.section("Tables and cups").do("Morale")
    builder.do(changes={"Row 1: roll": "3-4", "Row 4: roll": "2 or less", "Row 4: result 1": "Surrenders"})
    builder.do("Put the rows in order").do(changes={"Column 1": "Green"}).do(changes={"Column 2": "Veteran"})
    builder.do(changes={f"Row {n}: result 2": "Holds" for n in range(1, 5)})
    table = by_id(builder.data["tables"])["morale"]
    assert (table["columns"], table["modifiers"], builder.problems) == (["Green", "Veteran"], before, [])
    assert [(row["range"], row["cells"][0]) for row in table["rows"]] == [
        ("2 or less", "Surrenders"),
        ("3-4", "Routs"),
        ("5-7", "Falls back"),
        ("8+", "Stands firm"),
    ]


@pytest.mark.parametrize(
    ("words", "first", "rest"),
    [
        ("2 stands killed, a third disordered", ["killed", "killed", "disordered"], "good"),
        ("One drowned and the rest suppressed.", ["killed"], "suppressed"),
        ("All disordered", [], "disordered"),
        ("Whole stick lost", [], "killed"),
        ("No casualties", [], "good"),
    ],
)
def test_a_landing_row_is_read_from_its_words(words, first, rest):
    statuses = [
        Option("good", "Good order"),
        Option("suppressed", "Suppressed"),
        Option("disordered", "Disordered"),
    ]
    assert guess(words, statuses) == ({"first": first} if first else {}) | {"rest": rest}


def test_a_landing_row_follows_its_words_until_it_is_overruled(server):
    builder = Builder(server).begin(kind="landing").section("Tables and cups").do("How a stick lands")

    def gives(**changes):
        return builder.do(changes=changes).data["tables"][0]["rows"][2]["gives"]

    assert gives(**{"Row 3: result 1": "All pinned"}) == {"rest": "pinned"}
    assert gives(**{"Row 3: 1st": "1st: Killed"}) == {"first": ["killed"], "rest": "pinned"}
    assert gives(**{"Row 3: result 1": "A hard landing"}) == {"first": ["killed"], "rest": "pinned"}


def test_a_pasted_landing_table_shows_no_problem_and_is_undone_in_one_tap(server):
    builder = Builder(server).begin(kind="landing").section("Tables and cups").do("How a stick lands")
    before = builder.data
    builder.do("Paste over this table").submit("paste", text="1-2 One killed\n3-6 Nothing")
    builder.send(*builder.filled_in("Put it in the scenario", form="paste-preview"))
    assert (builder.problems, builder.do("↶ Undo").data) == ([], before)


def test_removing_a_phase_takes_it_out_of_lists_and_asks_where_it_was_the_only_one(builder):
    builder.section("Turn sequence")
    builder.open(f"{builder.home}/edit?at=phases.1")
    builder.do("Remove this phase")
    assert by_id(builder.data["tables"])["morale"]["steps"] == ["red_turn"]
    builder.section("This names something that is gone. Pick another.")
    assert builder.do(changes={"Step": "Red: Move and fire"}).problems == []


def test_two_devices_keep_each_others_changes_and_a_clash_loses_nothing(builder):
    builder.section("Title and length")
    first, second, clash = (
        builder.filled_in(changes=each)
        for each in ({"Number of turns": "9"}, {"Credit": "By the club"}, {"Number of turns": "7"})
    )
    for each in (first, second):
        builder.send(*each)
    assert (builder.data["turns"], builder.data["credit"]) == (9, "By the club")
    assert builder.send(*clash).status_code == 422
    assert (builder.page.all(name="turns")[0]["value"], builder.data["turns"]) == ("7", 9)
    assert (builder.do().data["turns"], builder.data["credit"]) == (7, "By the club")


def test_a_button_that_is_sent_twice_counts_once(builder):
    removal = builder.section("Briefings and secrets").do("Red's orders").filled_in("Remove this briefing")
    assert [builder.send(*removal).status_code for _ in range(2)] == [200, 422]
    assert [each["title"] for each in builder.data["briefings"]] == ["Blue's orders"]


def test_jumping_is_a_tick_and_somebody_must(server):
    builder = Builder(server).begin(kind="landing").section("Forces")
    builder.do("Add to Airborne", {"New Airborne unit": "Gliders"})
    builder.do(changes={"Gliders: in play": ["Arrives later"]})
    assert builder.data["drops"][0]["elements"] == ["paratroops"]
    builder.do(changes={"Parachute company: in play": []})
    assert "Somebody must jump" in builder.error


def test_a_text_that_cannot_be_read_leads_to_the_text(builder):
    builder.open(f"{builder.home}/text")
    builder.tap("forms", "title = The ford")
    assert "Put quotes around it" in builder.page.text
    builder.open(f"{builder.home}/forces")
    assert builder.address == builder.home
    assert "Ready to play" in builder.do("↶ Undo").page.text


def test_whatever_is_added_is_playable_at_once_unless_it_must_be_told_who():
    document = Document(starting.starter("landing"), {})
    names, unfinished = Names(document), set()
    for section, *_ in layout.sections_of(document.schema):
        for control in forms.section_form(section.id, document, names, []).controls:
            if control.look == "list" and control.rows[-1].inputs[-1].type == "button":
                control.act(data := document.data, Posted([]), "")
                try:
                    parse(document.with_data(data))
                except BadScenario:
                    unfinished.add(control.name)
    assert unfinished == {"arrivals", "drops"}


TYPED = ["", "0", "-1", "2.5", "1-3", "D6", "yes", "a, b", "{[The turn]}", "[", "é\n'", "9" * 30, "turn >"]


@pytest.mark.parametrize(
    "start", [{"kind": "landing"}, {"kind": "solo"}, {"from": "companion_rules"}], ids=str
)
def test_any_taps_and_typing_are_answered_and_can_all_be_undone(server, start):
    builder, chance = Builder(server).begin(**start), Random(str(start))
    first = builder.data
    for _ in range(20):
        if not builder.page.all(name="marks"):
            pages = [
                each["href"]
                for each in builder.page.all(tag="a")
                if re.search("edit[?]|forces", each["href"])
            ]
            builder.open(chance.choice(pages))
        address, values = builder.filled_in()
        boxes = [e for e in builder.page.having("aria-label") if e["tag"] in ("input", "textarea", "select")]
        for each in chance.sample(boxes, min(2, len(boxes))):
            options = [option["value"] for option in builder.inside(each, ["option"])]
            values[each["name"]] = chance.choice(options or TYPED)
        taps = [
            each["value"] for each in builder.page.all(name="do") if not re.match("text|to:", each["value"])
        ]
        values["do"] = chance.choice(taps)
        assert builder.send(address, values).status_code in (200, 422)
    builder.open(builder.home)
    while "disabled" not in builder.page.all(id="undo")[0]:
        builder.do("↶ Undo")
    assert builder.data == first


def test_a_sides_new_name_is_carried_into_texts_choices_and_conditions_on_request(builder):
    builder.section("Sides").do("Red").do("Done", {"Name": "British"})
    assert builder.data["flags"][0]["choices"] == ["Blue", "Red", "Nobody"]
    (button,) = (
        e for e in builder.page.all(tag="button") if e["text"].startswith("Change “Red” to “British”")
    )
    data = builder.do(button["text"]).data
    assert data["flags"][0]["choices"] == ["Blue", "British", "Nobody"]
    assert data["score"]["lines"][0]["when"] == {"equals": {"crossroads": "British"}}
    assert (data["briefings"][0]["title"], data["briefings"][0]["audience"]) == ("British's orders", "red")
    assert "Change “Red”" not in builder.page.text


def test_a_turn_that_is_given_twice_is_refused_and_neither_figure_is_lost(builder):
    builder.section("Reinforcements and events")
    assert len(builder.page.all(placeholder="New reinforcement")) == 1
    builder.do("The relief").do(changes={"Lowest roll needed 1": "3"})
    assert "“3” is there twice" in builder.error
    assert builder.data["reinforcements"][0]["needs"] == {"2": 5, "3": 4, "4+": 2}
    builder.do(changes={"Lowest roll needed 2": "4", "Lowest roll needed 3": "5+"})
    assert builder.data["reinforcements"][0]["needs"] == {"3": 5, "4": 4, "5+": 2}


def test_a_problem_within_a_condition_is_listed_without_its_keys(builder):
    builder.section("Things to track").do("The crossroads").do(changes={"Choices": "Ours\nTheirs"})
    builder.open(builder.home)
    assert "Holds the crossroads › Condition" in [each["text"] for each in builder.page.all(tag="small")]


def test_a_figure_that_names_something_is_picked_by_its_name(server):
    builder = Builder(server).begin(**{"from": "france_1940"}).section("Everything else")
    builder.do(changes={"Arrive by › Germany": "North Atlantic"})
    assert builder.data["own"] == {"arrive_by": {"germany": "north_atlantic"}}


def test_a_scenario_for_a_rulebook_shows_what_that_adds_and_keeps_its_phases_beside_a_new_one(server):
    builder = Builder(server).begin(**{"from": "companion_rules", "played_with": "1"})
    assert "Its rulebook adds “Maneuver”, “Fire”" in builder.section("Tables and cups").page.text
    builder.section("Turn sequence").do("Add a phase", {"New phase": "Air strikes"})
    titles = [each["title"] for each in builder.data["phases"]]
    assert titles == [*2 * ["Fire", "Maneuver", "Close combat", "Rally"], "Air strikes"]
    builder.open(builder.home)
    assert "Ready to play" in builder.page.text
