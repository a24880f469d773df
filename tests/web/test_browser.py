"""The cookie, and the CSRF token that goes with it."""

from datetime import timedelta

from companion.store.data_folder import KEY_FILE

# Release 0.1.0 made this cookie and this token from this key.
KEY = "1a88b964bb4a991d8dc05110095e90d73f1cb312a1d0fe1365d591ed6d5ab37a"
COOKIE = (
    "eyJfcGVybWFuZW50Ijp0cnVlLCJicm93c2VyIjoiTEFzZFpyMHMyeWEwSThMc3FUZktDS0ZHIiwiY3NyZl90b2tlbiI6ImU4YmQ3ZmZi"
    "MDBiZjlkOTJhYjczNmY3ODA1ODUwZTc5NjU2MDQ2MjAifQ.azMexQ.6Reaznlt0-0KNSkEFjU8etsb-kQ"
)
TOKEN = "ImU4YmQ3ZmZiMDBiZjlkOTJhYjczNmY3ODA1ODUwZTc5NjU2MDQ2MjAi.azMexQ.NZCkGRbl1WHurWhcck15i-yoxEM"


def test_a_cookie_and_an_open_page_from_0_1_0_still_work(server, monkeypatch):
    (server.data / KEY_FILE).write_text(KEY)
    server.restart()
    # The signatures hold their date, so the test sets the clock instead of depending on today's.
    signed_at = 1_798_512_325
    monkeypatch.setattr(
        "itsdangerous.TimestampSigner.get_timestamp",
        lambda self: signed_at + int(timedelta(days=30).total_seconds()),
    )
    server.client.set_cookie("companion_cf0c1ccc", COOKIE)
    assert server.client.post("/games", data={"scenario": "causeway", "csrf_token": TOKEN}).status_code == 303
    with server.client.session_transaction() as cookie:
        assert cookie["browser"] == "LAsdZr0s2ya0I8LsqTfKCKFG"


def test_a_static_file_does_not_vary_with_the_cookie(phone):
    address = phone.page.all(rel="stylesheet")[0]["href"]
    assert "Cookie" not in phone.client.get(address).vary
