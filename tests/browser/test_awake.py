"""The screen stays on in play."""

import pytest
from playwright.sync_api import expect

# A headless browser has no screen to keep on, so this stands in for the phone's side of the lock.
LOCKS = """
window.locks = [];
navigator.wakeLock.request = async () => {
  const lock = Object.assign(new EventTarget(), { released: false });
  lock.release = async () => {
    lock.released = true;
    lock.dispatchEvent(new Event("release"));
  };
  locks.push(lock);
  return lock;
};
document.addEventListener("visibilitychange", () => document.hidden && locks.at(-1)?.release());
"""


def test_the_lock_is_taken_in_play_and_on_return_and_let_go_at_the_end(phone, game):
    phone.page.add_init_script(LOCKS)

    def held():
        return phone.page.evaluate("locks.map((lock) => !lock.released)")

    phone.join(game).press()
    assert held() == [True]
    phone.set_hidden(True)
    assert held() == [False]
    phone.set_hidden(False)
    assert held() == [False, True]
    phone.shows(game.act("end_game")["rev"])
    assert held() == [False, False]
    expect(phone.find("#notices")).to_be_empty()


def test_without_a_lock_there_is_a_hint_once(new_phone, game):
    phone = new_phone(host="table.test").join(game)
    expect(phone.find("#notices")).to_contain_text("auto-lock")
    phone.tap(phone.find("#notices button"))
    expect(phone.find("#notices")).to_be_empty()
    phone.page.reload()
    expect(phone.find("#notices")).to_be_empty()


@pytest.mark.parametrize(("since_ios_18_4", "hints"), [(False, 1), (True, 0)])
def test_a_home_screen_app_gets_the_hint_where_its_lock_does_nothing(phone, game, since_ios_18_4, hints):
    phone.page.add_init_script(f"{LOCKS} navigator.standalone = true")
    if not since_ios_18_4:
        phone.page.add_init_script("delete window.cookieStore")
    phone.join(game).press()
    expect(phone.find("#notice-screen")).to_have_count(hints)
