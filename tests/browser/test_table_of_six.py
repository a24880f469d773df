"""A referee and six commanders play Causeway by Companion's own rules, each on their own phone."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.network import Network
from tests.browser.offline_profile import ready
from tests.browser.server import Game
from tests.support.rulebooks import OURS

NAMES = {"us": ("Ann", "Bob", "Cy"), "german": ("Di", "Ed", "Flo")}
ROLLS = ".unit-rolls a.filled"


@pytest.fixture
def server(own_server):
    return own_server


@pytest.fixture
def referees_network(server):
    network = Network(server)
    yield network
    network.close()


class Table:
    """The seven phones, and a count of what each seat has tapped."""

    def __init__(self, game, referee, commanders):
        self.game, self.referee, self.commanders = game, referee, commanders
        self.tapped = Counter()

    @property
    def place(self):
        """The turn and the step that the referee sees."""
        _, turn, step, _ = self.referee.find("#game").get_attribute("data-place").split(" ")
        return int(turn), step

    def awaited(self):
        """Return the seats that the step waits for, once their phones show it."""
        self.referee.until(lambda: self.game.rev == self.referee.rev, "the server to have the step")
        seats = self.game.view()["waiting_for"]
        for seat in seats:
            self.commanders[seat].shows(self.referee.rev)
        return seats

    def send(self, seat, action, target=None):
        """Tap the big button or another, and do not wait for the answer."""
        phone = self.commanders.get(seat, self.referee)
        phone.tap(target or phone.big)
        self.tapped[seat, action] += 1

    def open_roll(self, seat):
        """Open a commander's roll, and return whether there is one. Fire is a single unit's."""
        phone = self.commanders[seat]
        for_all = phone.control("Roll for all")
        links = for_all if "fire" not in self.place[1] and for_all.count() else phone.find(ROLLS)
        if found := links.count():
            phone.follow(links.first)
        return found

    def play_step(self):
        """Let each commander roll and tap Done. In the lesser steps only one of them has anything to do."""
        (turn, step), seats = self.place, self.awaited()
        if not step.endswith(("offensive_fire", "maneuver", "rally")):
            seats = [] if step.endswith("start") else seats[turn - 1 : turn]
        rolling = [seat for seat in seats if self.open_roll(seat)]
        for seat in rolling:
            self.send(seat, "roll_table")
        for seat in seats:
            self.commanders[seat].until(self.commanders[seat].find("#page-").count, "the Play page")
            self.send(seat, "done")
        self.referee.until(lambda: not set(seats) & set(self.game.view()["waiting_for"]), "Done")
        self.referee.shows(self.game.rev)
        self.move_on()

    def move_on(self):
        self.referee.press()
        self.tapped["referee", "next"] += 1

    def play_to(self, turn, step):
        while self.place != (turn, step):
            self.play_step()


def test_three_turns_with_an_outage(server, network, referees_network, new_phone):
    game = Game(server, **server.api("games", {"scenario": "causeway", "rulebook": OURS, "seed": "a"}))
    game.act("quick_start")
    game.play_to("us_start")
    seats = [game.add_commander(side, name) for side, names in NAMES.items() for name in names]
    referee = ready(new_phone(through=referees_network, offline=True).join(game))
    table = Table(game, referee, {seat: new_phone(through=network).join(game, seat) for seat in seats})
    for phone in table.commanders.values():
        phone.follow("To the game")
    start = game.rev
    for _ in NAMES:
        referee.act(referee.control("Deal evenly").first)
        table.tapped["referee", "deal_units"] += 1
    assert {each["seat"] for each in game.facts["elements"]} >= set(seats)

    table.play_to(2, "us_maneuver")
    ann, bob, cy = table.awaited()
    assert table.open_roll(ann)
    assert table.open_roll(bob)
    server.kill()
    network.fault = referees_network.fault = "cut"
    table.send(ann, "roll_table")
    table.send(bob, "roll_table")
    table.send(cy, "done")
    di = table.commanders[seats[3]]
    table.send(seats[3], "lose_stand", di.find(".element .stand[name=stand]").last)
    for seat in seats[:4]:
        expect(table.commanders[seat].find("#notices")).to_contain_text("Your last tap is kept")
    table.move_on()  # The referee's phone runs the rules itself, and does not wait for anyone.

    before = referee.rev - 1
    server.start()
    network.fault = None
    referee.until(lambda: game.rev == before + 4, "the commanders' taps")
    referees_network.fault = None
    referee.until(lambda: game.view()["step"]["id"] == "us_defensive_fire", "the referee's tap")
    referee.shows(game.rev)
    table.play_to(4, "us_start")

    saved = server.api(f"games/{game.id}/export", token=game.seats["referee"])
    rows = saved["history"][start + 1 :]
    assert Counter((row["seat"], row["action"]) for row in rows) == table.tapped
    assert all(table.tapped[seat, "roll_table"] >= 3 for seat in seats)
    assert not any(row["dice"] for row in rows if row["seat"] == "referee")
    losses = {each["id"]: each["losses"] for each in game.facts["elements"]}
    assert sum(losses.values()) > 1

    forces = []
    for phone in (referee, *table.commanders.values()):
        phone.shows(game.rev)
        expect(phone.heading).to_have_text("Start of turn")
        assert phone.find("#error, #not-counted, #unsent").all_inner_texts() == ["", "", ""]
        phone.tab("Forces")
        forces.append(sorted(phone.find(".element .stand").all_text_contents()))
        assert phone.find(".stand.is-lost").count() == sum(losses.values())
    assert forces == [forces[0]] * 7
