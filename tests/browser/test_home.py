"""The home page's games: rename, play again, delete, export and import."""

import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x><b id=bold>\"'&amp;{{7*7}}"


def manage(phone):
    phone.page.goto("/")
    phone.tap("Rename, play again or delete")


def rename(phone, name):
    manage(phone)
    phone.find("[name=name]").fill(name)
    with phone.page.expect_event("load"):
        phone.tap(phone.find("button").filter(has_text="Rename"))


def upload(phone, file):
    phone.page.goto("/")
    phone.find("[type=file]").set_input_files(file)
    phone.tap("Import")


def test_a_game_is_renamed_and_resumed(phone, game):
    rename(phone.join(game), "Friday at the club")
    phone.follow("Friday at the club")
    expect(phone.heading).to_have_text("Start of turn")
    expect(phone.page).to_have_title("Friday at the club · Companion")


def test_play_again_keeps_the_roster_and_leaves_the_old_game(phone, game):
    before = game.act("edit_element", element="exit_sentry", name="The Gatekeepers")
    manage(phone.join(game))
    phone.follow(phone.find("button").filter(has_text="Play again"))
    assert phone.rev == 0
    phone.tab("Forces")
    expect(phone.find("main")).to_contain_text("The Gatekeepers")
    assert game.view() == before


def test_deleting_can_be_undone(phone, game, plain_http):
    manage(phone.join(game))
    phone.follow(phone.find("button").filter(has_text="Delete"))
    expect(phone.find(".game")).to_have_count(0)
    phone.follow("↶ Undo")
    phone.follow("Resume")
    assert phone.rev == game.rev


def test_a_saved_file_opens_on_another_phone_with_its_undo(new_phone, game, plain_http):
    game.act("lose_stand", stand="s15")
    one, other = new_phone().join(game), new_phone()
    one.tab("More")
    with one.page.expect_download() as saved:
        one.tap("Save the game as a file")
    assert saved.value.suggested_filename.endswith(".json")

    upload(other, saved.value.path())
    other.shows(game.rev)
    other.tab("Forces")
    expect(other.find("#element-easy .is-lost")).to_have_count(1)
    other.act("↶ Undo")
    expect(other.find("#element-easy .is-lost")).to_have_count(0)
    assert game.facts["elements"][0]["losses"] == 1


def test_a_damaged_or_oversized_file_is_explained(phone, tmp_path):
    phone.allow("status of 422")
    file = tmp_path / "game.json"
    file.write_text('{"half a')
    upload(phone, file)
    expect(phone.error).to_contain_text("saved game")
    expect(phone.find(".game")).to_have_count(0)

    with file.open("wb") as content:
        content.truncate(int(phone.find("[type=file]").get_attribute("data-largest")) + 1)
    upload(phone, file)
    assert "too big" in phone.find("[type=file]").evaluate("(input) => input.validationMessage")


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_names_and_notes_with_markup_stay_text(new_phone, game, scripts):
    phone = new_phone(java_script_enabled=scripts).join(game)

    def stays_text(where="main"):
        expect(phone.find(where)).to_contain_text(MARKUP)
        expect(phone.find("#bold, img[src=x]")).to_have_count(0)

    phone.visit("form?_do=edit_element&element=easy&_back=forces")
    phone.find("[name=name]").fill(MARKUP)
    phone.press()
    stays_text()
    phone.tab("Log")
    phone.find("textarea").fill(f"</textarea>{MARKUP}")
    phone.act("Add the note")
    stays_text("#said")
    stays_text(".log .note")
    for sheet in ("print/position", "print/dispersal"):
        phone.visit(sheet)
        stays_text()
    rename(phone, MARKUP)
    stays_text(".game")
    phone.follow("Resume")
    phone.tab("More")
    stays_text("h1")
