"""A phone's storage that a newer Companion has written is left alone."""

from playwright.sync_api import expect

from tests.browser.offline_profile import Profile

KEEP = """() => new Promise((resolve) => {
  const request = indexedDB.open("companion /", 99);
  request.onupgradeneeded = () => request.result.createObjectStore("texts").put("from the future", "games/a");
  request.onsuccess = () => resolve(request.result.close());
})"""
READ = """() => new Promise((resolve) => {
  indexedDB.open("companion /").onsuccess = ({ target: { result } }) => {
    result.transaction("texts").objectStore("texts").getAll().onsuccess = (got) =>
      resolve([result.version, got.target.result]);
  };
})"""


def test_its_games_are_refused_untouched_and_play_with_the_server_goes_on(chromium, tmp_path, server):
    profile = Profile(chromium, tmp_path / "profile")
    origin = f"http://localhost:{server.port}"
    try:
        phone = profile.open(origin)
        phone.page.goto(f"{origin}/api/v1/scenarios")
        phone.page.evaluate(KEEP)
        phone.join(server.new_game())
        expect(phone.find("#notices")).to_contain_text("kept by a newer Companion")
        phone.press()
        assert phone.page.evaluate(READ) == [99, ["from the future"]]
    finally:
        profile.close()
