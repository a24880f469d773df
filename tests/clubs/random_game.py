"""Plays one of a club's scenarios to the end, and renders its pages, panels and sheets.

Run it as `python -m tests.clubs.random_game FOLDER ID`. It prints the last step's id.
"""

import sys
from pathlib import Path
from random import Random

from companion import scenario_files
from companion.pages import forms
from companion.pages.page import Page
from companion.pages.sheets import print_page
from tests.support.playing import CONTEXT, html
from tests.support.random_player import RARE, take_a_turn
from tests.support.table import Table

MOST_ACTIONS = 4000
RANDOM_TURNS = 3  # After these only the big button is pressed, which is quicker.
PAGES = ["", "more", "tables", "briefings", "rulings", "corrections", "log", "tray", "report"]
# Without these actions, a game goes through all of its steps.
WEIGHTS = RARE | {
    "correct": 0,
    "end_game": 0,
    "call_time": 0,
    "set_last_turn": 0,
    "skip": 0,
    "quick_start": 0,
}


def render_pages_and_sheets(table):
    """Render every page and sheet for the referee and for one player."""
    data = table.scenario.data
    names = PAGES + [f"page-{page['id']}" for page in data["pages"]]
    if data["roster"]:
        names += ["forces", "roster"]
    player = next(id for id in table.scenario.seats if id != "referee")
    for table.seat in (player, "referee"):
        for name in names:
            html(table, name)
        view = table.view()
        view.as_json()
        for name in view.sheets():
            print_page(view.sheet(name), CONTEXT, back="/", pdf="/")


def render_what_is_new(table, rendered):
    """Render the Play page, the folder's panels and its actions' forms, each the first time it appears."""
    view = table.view()
    if ("step", view.step.id) not in rendered:
        rendered.add(("step", view.step.id))
        html(table)
    (folder,) = table.scenario.folders
    for name in (file.stem for file in folder.glob("panels/*.html")):
        is_new = name in table.scenario.rules.panels and ("panel", name) not in rendered
        if is_new and Page(view, CONTEXT, "", "./", "").panels([name]):
            rendered.add(("panel", name))
    for name in table.scenario.rules.actions:
        if ("form", name) not in rendered and view.offer(name):
            rendered.add(("form", name))
            html(table, forms.address("form", name, "", {}))


def play(id):
    chance, table, rendered = Random(0), Table(id), set()
    render_pages_and_sheets(table)
    while not table.view().over:
        assert len(table.rows) < MOST_ACTIONS, "The game goes nowhere."
        if table.state["turn"] <= RANDOM_TURNS:
            render_what_is_new(table, rendered)
            take_a_turn(table, chance, rare=WEIGHTS)
        elif table.view().scenario.open_ended and table.view().offer("call_time"):
            table.do("call_time")
        else:
            table.press()
    render_what_is_new(table, rendered)
    render_pages_and_sheets(table)
    return table


if __name__ == "__main__":
    scenario_files.install(Path(sys.argv[1]))
    print(play(sys.argv[2]).state["step"])
