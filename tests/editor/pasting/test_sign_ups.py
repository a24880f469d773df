"""A sign-up list gives the people to seat, however it was kept."""

import pytest

from tests.web.clients import error, ok

ADA, BEN, CAL = ({"name": name} for name in ("Ada One", "Ben Two", "Cal Three"))
REFEREES = {"seat": "referee", "referee": True}
BOTH = {"slots": ["Morning", "Afternoon"]}


@pytest.fixture
def read(post):
    def read(text, doubted=()):
        sign_up = ok(post("sign-up", text)).json
        assert [each["line"] for each in sign_up["doubts"]] == list(doubted), sign_up["doubts"]
        return sign_up

    return read


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Order #,First Name,Last Name,Attendee #\n501,Ada,One,9001\n502,Ben,Two,9002\n", []),
        ("Attendee,Name,Ticket Type\n9001,Ada One,Weekend\n9002,Ben Two,Day", []),
        ("Player ID,Player Name,Club Name\n17,Ada One,Wolves\n18,Ben Two,Bears", []),
        ("Buyer Name,Attendee First Name,Attendee Last Name\nPat Pay,Ada,One\nPat Pay,Ben,Two", []),
        ("Name,Surname\nAda,One\nBen,Two", []),
        (
            "Timestamp,Name\n1/2/2030 10:00:00,Ada One\n1/2/2030 10:00:40,Ada One\n"
            "1/2/2030 11:00:00,Ben Two\n",
            [3],
        ),
        ("Name,Email\nAda One,a@x.example\nBen Two,b@x.example\nada  one,A@x.example", [4]),
        ("Ada One\nBen Two\nAda One", [3]),
        ("Name,Attending?\nAda One,Yes\nCal Three,No\nBen Two,yes", [3]),
        ("Name,Cancelled\nAda One,\nBen Two,no\nCal Three,x", [4]),
        ("Name,Notes\nAda One,\nBen Two,late\nCal Three,cancelled", [4]),
        (
            "Ada One\nCal Three (cancelled)\nDee Four - waitlist\n~~Ed Five~~\nBen Two <b@x.example>",
            [2, 3, 4],
        ),
        ("Salute sign-ups\n1. Ada One\n2. Ben Two\n\nWaiting list:\n1. Cal Three\nTotal: 3", [1, 5, 6, 7]),
        ("Name,Side\nAda One,any\nBen Two,\nName,Side\nTBD,\n2 players,", [5, 6]),
    ],
)
def test_two_people_are_found_and_the_other_lines_are_named(read, text, left_out):
    sign_up = read(text)
    assert (sign_up["people"], [each["line"] for each in sign_up["left_out"]]) == ([ADA, BEN], left_out)


def test_those_who_are_not_coming_are_named_with_the_reason(read):
    sign_up = read(
        "Name,Status\nAda One,Confirmed\nBen Two,Cancelled\nCal Three,Waitlisted\nDee Four,Confirmed\n"
    )
    assert sign_up["people"] == [ADA, {"name": "Dee Four"}]
    assert sign_up["left_out"] == [
        {"line": 3, "text": "Ben Two, Cancelled", "message": "It is marked “Cancelled”."},
        {"line": 4, "text": "Cal Three, Waitlisted", "message": "It is marked “Waitlisted”."},
    ]


@pytest.mark.parametrize(
    ("text", "details"),
    [
        (
            "Timestamp,What is your name?,Which side?\n1/2/2030 10:00:00,Ada One,Defender\n",
            {"seat": "Defender"},
        ),
        ("Timestamp,Who are you?,Which game?\n1/2/2030 10:00:00,Ada One,Causeway", {"scenario": "Causeway"}),
        (
            "Email Address,Please enter your full name,Which sessions will you attend?,Do you need a table?\n"
            "a@x.example,Ada One,Morning;Afternoon,No",
            BOTH,
        ),
        ("Name\tSession\nAda One\tMorning, Afternoon\n", BOTH),
        ("Name,Session\nAda One,Morning\nAda One,Afternoon", BOTH),
        ("Name,Morning,Afternoon,Evening\nAda One,x,yes,no", BOTH),
        ("Name,Referee\nAda One,yes", REFEREES),
        ("Ada One (GM)", REFEREES),
        (
            "Afternoon\nTable 2 - Causeway\nDefenders\nAda One",
            {"slots": ["Afternoon"], "table": 2, "seat": "Defenders"},
        ),
    ],
)
def test_what_someone_asks_for(read, text, details):
    assert read(text)["people"] == [ADA | details]


@pytest.mark.parametrize(
    "text",
    [
        'Table,GM,Players\n1,Ada One,"Ben Two, Cal Three"\n',
        "Table\tUmpire\tPlayers\nT1\tAda One\tBen Two & Cal Three",
        "Table,Game Master,Player 1,Player 2,Notes\n1,Ada One,Ben Two,Cal Three,By the door",
        "Table 1\nGM: Ada One\nBen Two\nCal Three",
        "Table,Role,Name\n1,Ref,Ada One\n1,Player,Ben Two\n1,Player,Cal Three",
    ],
)
def test_a_table_has_its_referee_and_its_players(read, text):
    assert read(text)["people"] == [each | {"table": 1} for each in (ADA | REFEREES, BEN, CAL)]


@pytest.mark.parametrize(
    ("text", "line", "people"),
    [
        ("Name,Status\nAda One,Maybe", 2, [ADA]),
        ("Name,Notes\nAda One,may have to cancel", 2, [ADA]),
        ("Name,Status\nAda One,Paid\nBen Two,Paid\nAda One,Cancelled", 2, [BEN]),
        ("Name,Email\nAda One,a@x.example\nAda One,other@x.example", 3, [ADA, ADA]),
        ("Name,Side\nAda One,US\nAda One,German", 2, [ADA | {"seat": "German"}]),
        ("Name,Player\nAda One,Ben Two", 1, [ADA]),
        ("Table,Wer\n1,Ada One", 1, [ADA | {"table": 1}]),
        ("Table,Name\n1,Ada One\n,Ben Two", 3, [ADA | {"table": 1}, BEN | {"table": 1}]),
        ("Table,Name\nby the bar,Ada One", 2, [ADA]),
        ("Table,Name\n1,One, Ada", 2, [{"name": "One", "table": 1}]),
        ("Ada One, Ben Two, Cal Three", 1, [ADA, BEN, CAL]),
        ("Club night 2030\nAda One", 1, [ADA]),
    ],
)
def test_a_doubtful_line_is_marked_and_has_its_best_reading(read, text, line, people):
    assert read(text, [line])["people"] == people


def test_tables_without_numbers_are_counted_within_each_slot(read):
    text = "Slot,Referee,Player 1\nSaturday,Al,Bo\nSunday,Cy,Di\nsaturday,Ed,Flo\nSaturday & Sunday,Gus,"
    referees = [(each["name"], each["table"]) for each in read(text)["people"] if each.get("referee")]
    assert referees == [("Al", 1), ("Cy", 1), ("Ed", 2), ("Gus", 3), ("Gus", 2)]


def test_names_that_are_like_headings_stay_names(read):
    names = ["Sam Side", "Joe List", "Max Sum", "Sun Li"]
    assert [each["name"] for each in read("\n".join(names))["people"]] == names


@pytest.mark.parametrize("text", [" \n", "Name,Table", "1,2\n3,4"])
def test_a_list_with_nobody_is_refused(post, text):
    error(post("sign-up", text), 422)
