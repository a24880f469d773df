"""The pages that change, strike and enter late, used without JavaScript."""

import re
from random import Random

import pytest

from companion import scenario_files
from tests.pages.screen import Screen
from tests.support.random_player import take_a_turn
from tests.support.table import Table

# Each of the twelve sticks has a D8 and a D20. A 2 kills one stand and disorders the others.
DROP = [face for point in range(1, 13) for face in (2, point)]


@pytest.fixture
def table():
    table = Table("causeway")
    table.do("quick_start")
    table.drop = table.do("disperse", dice=DROP)["rev"]
    table.go_to(2, "us_start")
    return table


def group(table, point):
    return next((each for each in table.facts["elements"] if each["name"] == f"Point {point}"), None)


def ids(table, *points):
    return [group(table, point)["id"] for point in points]


def stand(table, point):
    return group(table, point)["stands"][0]["id"]


def forgot(screen, step):
    (link,) = screen.open("log").page.all(**{"aria-label": f"Forgot something? {step}"})
    return screen.open(link["href"])


def step_name(table):
    view = table.view()
    return f"{view.scenario.turn_name(view.turn)} · {view.scenario.name_of(view.step)}"


def airborne_drop(*, real_cup=False, starter="referee"):
    table = Table("airborne", starter=starter)
    (cup,) = table.state["cups"].values()
    cup["real"] = real_cup
    while True:
        seat = next(seat for seat in table.view(starter).seats if table.view(seat).primary)
        row = table.do(table.view(seat).primary.name, by=seat)
        if row["action"] == "drop":
            return table, row


def test_a_wrong_combine_is_filled_in_as_it_was_and_can_be_changed(table):
    wrong, right = ids(table, 1, 2), ids(table, 1, 3)
    rev = table.do("combine", elements=wrong)["rev"]
    table.go_to(5, "us_start")
    screen = Screen(table)
    screen.open(*screen.links(f"mend?_of={rev}&"))
    assert [tag["value"] for tag in screen.page.all(name="elements[]") if "checked" in tag] == wrong

    screen.submit(**{"elements[]": right})
    assert screen.address.startswith("log") and screen.said.startswith("Changed")
    assert group(table, 2) and not (group(table, 1) and group(table, 3))
    assert "replaced" in screen.page.text and table.state["turn"] == 5


def test_a_struck_action_says_so_and_can_be_put_back(table):
    rev = table.do("combine", elements=ids(table, 1, 2))["rev"]
    combined = table.facts["elements"]
    screen = Screen(table).mend(rev).submit("strike")
    assert screen.said.startswith("Struck") and group(table, 1) and group(table, 2)
    assert screen.text_of(**{"class": "badge"}) == "struck"
    assert screen.mend(rev).text_of(id="big") == "Put it back" and not screen.page.all(id="strike-this")
    assert screen.submit().said.startswith("Put back") and table.facts["elements"] == combined


def test_a_sticks_line_leads_to_that_sticks_dice(table):
    before, screen = table.facts["sticks"], Screen(table)
    screen.open(screen.links(f"mend?_of={table.drop}&_about")[-5])
    assert screen.faces[:2] == ["2", "5"] and len(screen.faces) == 24
    screen.submit(**{screen.results[1]["name"]: 20})
    assert table.facts["sticks"] == [*before[:4], before[4] | {"d20": 20}, *before[5:]]


def test_what_was_typed_survives_a_refusal(table):
    screen = Screen(table).mend(table.drop)
    first, second = (tag["name"] for tag in screen.results[:2])
    screen.submit(**{first: 9, second: 20})
    assert "A D8 shows 1 to 8" in screen.error and screen.faces[:3] == ["9", "20", "2"]
    table.do("note", text="Meanwhile")
    screen.submit(**{first: 8})
    assert "moved on" in screen.error and screen.faces[:2] == ["8", "20"]
    screen.submit()
    assert (table.facts["sticks"][0]["d8"], table.facts["sticks"][0]["d20"]) == (8, 20)


def test_a_further_real_die_is_asked_for_beside_what_was_typed(table):
    rev = table.do("roll_dice", count=1, sides="6", purpose="Luck", dice=[4])["rev"]
    screen = Screen(table).mend(rev)
    screen.submit(count=2, **{screen.results[0]["name"]: 5})
    assert screen.faces == ["5", ""] and screen.page.all(name="count")[0]["value"] == "2"
    screen.submit(**{screen.results[1]["name"]: 6})
    assert [roll["face"] for roll in table.lines(rev, rev)[-1]["rolls"]] == [5, 6]


def test_a_further_die_can_be_left_to_the_app_and_one_too_many_is_dropped(table):
    rev = table.do("roll_dice", count=2, sides="6", dice=[4, 3])["rev"]
    screen = Screen(table).mend(rev)
    screen.submit(count=3, **{screen.results[0]["name"]: 5}).submit("by-app")
    assert screen.mend(rev).faces[:2] == ["5", "3"] and len(screen.faces) == 3
    screen.submit(count=1, **{screen.results[0]["name"]: 1})
    assert screen.mend(rev).faces == ["1"]


@pytest.mark.parametrize("seat", ["referee", "us"])
def test_a_draw_from_a_real_cup_can_be_changed(seat):
    table, row = airborne_drop(real_cup=True, starter=seat)
    screen = Screen(table, seat=seat).mend(row["rev"])
    draws = [tag for tag in screen.results if tag["tag"] == "select"]
    assert len(draws) == len(row["draws"]) > 1
    screen.submit(**{draws[0]["name"]: (other := next(id for id in row["draws"] if id != row["draws"][0]))})
    if seat == "us":
        table.do("agree", by="koni")
    (revised,) = table.rows[-1]["revised"]
    assert (revised["draws"], revised["dice"]) == ([other, *row["draws"][1:]], row["dice"])


def test_later_changes_are_shown_by_turn_and_nothing_changes_until_they_are_accepted(table):
    meant = stand(table, 1)
    wrong = table.do("lose_stand", stand=stand(table, 3))["rev"]
    table.go_to(3, "us_start")
    table.do("lose_stand", stand=meant)
    before = table.head
    screen = Screen(table).mend(wrong).submit(stand=meant)
    assert screen.text_of(tag="h1") == "1 later result would change" and screen.text_of(tag="h2") == "Turn 3"
    assert "Set aside" in screen.page.text and table.head == before
    screen.open(screen.address).submit()
    assert (group(table, 1)["losses"], group(table, 3)["losses"]) == (1, 0)
    assert screen.address.startswith("log") and screen.said.startswith("Changed")


def test_the_list_of_later_changes_names_all_that_would_be_struck(table):
    drop = next(row["rev"] for row in table.rows if row["action"] == "disperse")
    assert "To strike: the drop" in Screen(table).mend(drop).submit("strike").page.text


def test_a_struck_move_stays_in_the_log_to_be_put_back(table):
    move = table.do("next")["rev"]
    table.go_to(4, "us_start")
    before = table.state
    screen = Screen(table).mend(move).submit("strike")
    assert [tag["id"] for tag in screen.page.all(tag="details")] == ["changes-1", "changes-2", "changes-3"]
    screen.submit()
    assert table.state != before and screen.links(f"mend?_of={move}&")


def test_a_mend_leads_back_to_the_older_page_of_the_log(table):
    screen = Screen(table, f"log?_before={table.drop}")
    screen.open(screen.links(f"mend?_of={table.drop}&_about")[0])
    screen.submit(**{screen.results[1]["name"]: 20})
    assert screen.address.startswith(f"log?_before={table.drop}&") and screen.said.startswith("Changed")


def test_the_message_and_the_tray_lead_to_the_roll(table):
    screen = Screen(table, "tray").submit("tray", sides=20)
    newest_roll, *_, message = screen.links("mend")
    for link in (newest_roll, message):
        assert screen.open(link).faces == [str(table.rows[-1]["dice"][0])]
    assert screen.submit("strike").address.startswith("tray")


def test_the_drop_record_leads_to_a_sticks_dice(table):
    screen = Screen(table, "page-drop")
    assert screen.open(screen.links("mend")[6]).faces[:2] == ["2", "7"]


def test_the_wind_and_the_drop_list_lead_to_their_dice():
    table, row = airborne_drop()
    screen = Screen(table, "page-drop")
    link = [each for each in screen.links("mend") if "drop%2C" in each][10]
    assert screen.open(link).faces[0] == str(row["dice"][10])
    assert f"{len(row['dice']) - 1} more dice" in screen.page.text
    wind = next(each for each in table.rows if each["action"] == "roll_wind")
    (link,) = set(screen.open("./").links("mend?_latest=roll_wind"))  # The header and the rose share it.
    assert screen.open(link).faces == list(map(str, wind["dice"]))


@pytest.mark.parametrize("query", ["_of=0", "_of=9999", "_of=x", "_latest=nothing", "_about=(["])
def test_what_is_no_action_says_so(table, query):
    assert Screen(table, f"mend?{query}").text_of(tag="h1") == "Nothing to change"


def test_an_action_that_todays_rules_lack_offers_the_correction(table):
    table.rows[table.drop]["action"] = "an_action_of_an_earlier_version"
    screen = Screen(table).mend(table.drop)
    assert "cannot be worked out again" in screen.page.text and screen.links("corrections")


class TestForgotten:
    def test_a_step_in_which_nothing_was_logged_opens_as_it_stood(self, table):
        step, groups = step_name(table), ids(table, 1, 2)
        table.go_to(3, "us_maneuver")
        screen = forgot(Screen(table), step)
        assert f"The past: {step}" in screen.page.text
        assert not any(tag.get("value") in ("next", "skip") for tag in screen.page.all(name="_do"))
        screen.submit("combine-paratroops-2", **{"elements[]": groups})
        assert screen.said.startswith("Entered late (Turn 2") and "The past" in screen.page.text
        assert not (group(table, 1) and group(table, 2)) and table.state["step"] == "us_maneuver"

    def test_forces_take_one_loss_after_another(self, table):
        step, first, second = step_name(table), stand(table, 1), stand(table, 2)
        table.go_to(3, "us_start")
        screen = forgot(Screen(table), step)
        screen.open(*[each for each in screen.links("past-") if each.endswith("forces")])
        screen.submit("stands", stand=first).submit("stands", stand=second)
        assert table.rows[-1]["args"]["after"] == table.head.rev - 1
        assert len(screen.page.all(**{"class": "stand is-lost"})) == 2
        assert not screen.links("roster") and not screen.links("forces")

    def test_a_roll_goes_through_the_usual_form_and_dice_pages(self, table):
        past = table.head.rev
        table.go_to(3, "us_start")
        screen = Screen(table, f"form?_do=roll_dice&_back=past-{past}", real_dice=True).submit(sides=6)
        assert "What did you roll?" in screen.page.text and "The past" in screen.page.text
        table.do("note", text="Meanwhile")
        screen.open(screen.address).submit(_die=5)
        assert (table.rows[-1]["action"], table.rows[-1]["revised"][0]["dice"]) == ("enter_late", [5])
        assert screen.address.startswith(f"past-{past}")

    def test_what_it_would_change_is_shown_first(self, table):
        past, lost = table.head.rev, stand(table, 1)
        table.go_to(3, "us_start")
        table.do("lose_stand", stand=lost)
        screen = Screen(table, f"past-{past}-forces").submit("stands", stand=lost)
        assert screen.text_of(id="big") == "Accept" and table.rows[-1]["action"] == "lose_stand"
        assert screen.submit().address.startswith(f"past-{past}-forces")
        assert table.rows[-1]["action"] == "enter_late"

    def test_a_step_that_was_undone_takes_nothing(self, table):
        screen = Screen(table, f"past-{table.head.rev}-forces")
        table.do("undo")
        before = table.head
        assert screen.submit("stands", stand=stand(table, 1), _rev=before.rev).error and table.head == before
        assert "may have been undone" in screen.open(screen.address).error


class TestSeats:
    @pytest.fixture
    def alone(self):
        table = Table("causeway", starter="us", seat="us")
        while table.state["turn"] < 1:
            seat = table.view().step.side or "us"
            name = table.view(seat).primary.name
            row = table.do(name, by=seat, dice=DROP if name == "disperse" else None)
            table.drop = row["rev"] if name == "disperse" else getattr(table, "drop", None)
        return table

    @pytest.mark.parametrize("seat", ["us", "table"])
    def test_with_a_referee_no_other_seat_is_offered_a_mend_or_the_past(self, table, seat):
        screen = Screen(table, seat=seat)
        assert not screen.links("mend") + screen.links("past")
        assert not screen.mend(table.drop).results
        assert "The past" not in screen.open(f"past-{table.drop}").page.text

    def test_with_no_referee_the_other_side_is_asked(self, alone):
        screen = Screen(alone, seat="us").mend(alone.drop)
        screen.submit(**{screen.results[1]["name"]: 20})
        assert "asks" in screen.page.text and alone.facts["sticks"][0]["d20"] == 1
        Screen(alone, seat="german").submit("act", _do="agree")
        assert alone.facts["sticks"][0]["d20"] == 20

    def test_a_player_reaches_none_of_the_other_sides_secrets(self, alone):
        screen = Screen(alone, seat="german")
        assert not screen.links(f"mend?_of={alone.drop}&")
        for address in (f"mend?_of={alone.drop}", "mend?_latest=disperse", f"past-{alone.drop}-page-drop"):
            assert "lands at" not in screen.open(address).html and "Able 1" not in screen.html
        screen.open(f"changes?_do=strike&_of={alone.drop}")
        assert screen.text_of(tag="h1") == "That cannot be done"


def test_an_attack_on_the_second_of_two_like_units_keeps_its_target():
    table = Table("airborne")
    table.do("quick_start")
    table.go_to(1, "us_combat")
    (targets,) = [each for each in table.view().require_offer("attack", {}).fields if each.name == "targets"]
    second = next(option.value for option, is_like_the_last in targets.grouped() if is_like_the_last)
    rev = table.do("attack", targets=[second], attack=3)["rev"]
    assert Screen(table).mend(rev).submit().error == "Nothing was changed."


@pytest.mark.parametrize("scenario", scenario_files.installed())
def test_every_link_of_a_random_games_log_opens_and_holds_what_was_done(scenario):
    table, chance = Table(scenario), Random(1)
    for _ in range(60):
        take_a_turn(table, chance)
    screen = Screen(table)
    mends, pasts = screen.links("mend"), screen.links("past-")
    assert mends and pasts
    for link in dict.fromkeys(mends):
        screen.open(link)
        assert not re.search(r"\b[es][0-9]+\b|[a-z]_[a-z]", screen.page.text)
        if screen.text_of(id="big") == "Change this":
            assert screen.submit().error == "Nothing was changed."
    for link in pasts:
        for each in screen.open(link).links("past-"):
            assert "The past" in screen.open(each).page.text
