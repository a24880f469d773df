"""The manual inside the app: its pages, links and pictures."""

import re
from pathlib import Path
from urllib.parse import urljoin

import pytest

from companion.pages.manual import contents, markdown
from tests.phone.fake_phone import FakePhone
from tests.web.forms import Browser, Page

ROOT = Path(__file__).parents[2]


def test_the_contents_list_every_page_and_every_link_and_picture_leads_somewhere(server):
    browser = Browser(server, "/manual/")
    listed = [row["href"] for row in browser.page.all(tag="a", **{"class": "row"})]
    written = [*ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*.toml")]
    assert len(set(listed)) == len(listed) == len(written)

    pages = {address: Page(browser.client.get(address).text) for address in listed}
    targets = {"/", "/manual/", *pages}
    targets |= {f"{address}#{tag['id']}" for address, page in pages.items() for tag in page.having("id")}
    links = [(at, urljoin(at, tag["href"])) for at, page in pages.items() for tag in page.all(tag="a")]
    assert ("/manual/at-the-table", "/manual/seats#with-no-referee") in links
    assert [(at, link) for at, link in links if link not in targets and link.startswith("/")] == []
    for source in {tag["src"] for page in pages.values() for tag in page.all(tag="img")}:
        assert browser.client.get(source).status_code == 200, source
    # The content security policy would refuse these.
    assert [at for at, page in pages.items() if page.having("style")] == []


def test_every_link_to_a_file_names_one_that_exists():
    """The app shows such a link as plain words, so the test above cannot notice it."""
    links = [
        (page, link)
        for page in ROOT.glob("docs/**/*.md")
        for link in re.findall(r"\]\(([^:#)]+)[#)]", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("[Seats](../seats.md#rolling)", '<a href="/club/manual/seats#rolling">Seats</a>'),
        ("[it](../../examples/drop_zone.toml)", '<a href="/club/manual/examples/drop_zone">it</a>'),
        ("[Contributing](../../CONTRIBUTING.md)", "<p>Contributing</p>"),
        ("![A grid](../pictures/grid.png)", '<img src="/club/pictures/grid.png" alt="A grid" />'),
        ("## A club's `own` dice\n## A club's `own` dice", '<h2 id="a-clubs-own-dice-1">'),
        ("| Die | Says |\n|---|--:|\n| D6 | 1 < 2 |", '<td data-heading="Says">1 &lt; 2</td>'),
    ],
)
def test_markdown_as_the_app_shows_it(monkeypatch, written, shown):
    monkeypatch.setattr(contents, "markdown_of", lambda name: written)
    assert shown in markdown.page_as_html.__wrapped__("parts/dice", "/club/manual/", "/club/pictures/")


@pytest.mark.parametrize("page", ["nothing", "parts/nothing", "../README", "scenario.schema.json"])
def test_only_the_manuals_pages_are_served(server, page):
    assert server.app.test_client().get(f"/manual/{page}").status_code == 404


def test_the_home_page_and_a_games_more_page_lead_to_it(server):
    browser = Browser(server)
    assert browser.page.all(href="/manual/") and browser.page.all(href="/manual/tutorial")
    browser.submit("games")
    browser.open("more")
    assert browser.page.all(href="/manual/")


def test_the_phone_shows_it_with_no_server():
    assert '<h1 id="seats">Seats</h1>' in FakePhone(None).page("manual/seats")["text"]
