"""The tutorial is followed on a phone, from the first question to a printed record, without the text.

With COMPANION_PICTURES set, this also takes the tutorial's pictures again.
"""

import os
import re
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

DOCS = Path(__file__).parents[2] / "docs"
ROSTER, TABLE = re.findall(
    r"```text\n(.*?)```", (DOCS / "tutorial.md").read_text(encoding="utf-8"), re.DOTALL
)


def picture(phone, name, showing=None):
    if os.environ.get("COMPANION_PICTURES"):
        if showing:
            showing.evaluate("(part) => { part.scrollIntoView(); scrollBy(0, 30); }")
        image = Image.open(BytesIO(phone.page.screenshot(scale="css", caret="hide")))
        image.convert("RGB").quantize(64).save(DOCS / "pictures" / f"{name}.png", optimize=True)


def paste(phone, button, text):
    phone.follow(button)
    phone.find("[name=text]").fill(text)
    phone.tap("Show how it reads")
    expect(phone.find(".lead")).to_contain_text("No line is in doubt")


def test_an_air_landing_is_built_played_and_printed(new_phone):
    phone = new_phone(viewport={"width": 360, "height": 680})
    page, opened = phone.page, []
    page.on("request", lambda request: opened.append(request.url))
    page.goto("/")
    phone.follow("Build your own")
    page.get_by_label("Its title").fill("Heron Lock")
    picture(phone, "kind")
    phone.follow("An air landing")
    picture(phone, "overview")

    phone.follow("Forces")
    paste(phone, "Paste a roster", ROSTER)
    picture(phone, "roster")
    phone.follow("Put it in the scenario")
    expect(page.get_by_label("Parachute company").locator(":checked")).to_contain_text("Able Company")
    phone.follow("Fit them in")
    expect(phone.control("Baker Company").first).to_contain_text("3 stands · Jumps · Commander · Mortar")
    phone.tap(phone.find("summary").filter(has_text="Jeep troop"))
    phone.tap(page.get_by_label("Jeep troop: in play").get_by_label("Jumps"))
    expect(phone.find("summary").filter(has_text="Jeep troop")).not_to_contain_text("Jumps")
    picture(phone, "forces", phone.find("summary").filter(has_text="Baker"))
    phone.follow(phone.find(".big"))

    phone.follow("Drops and weather")
    phone.follow(phone.find("button.row").filter(has_text="The drop"))
    paste(phone, "Paste its landing table", TABLE)
    phone.follow("Put it in the scenario")
    expect(page.get_by_label("Row 1: 2nd").locator(":checked")).to_have_text("2nd: Killed")
    picture(phone, "table", phone.find(".grid"))
    for _ in range(2):
        phone.follow(phone.find(".big"))

    phone.follow("Turn sequence")
    page.get_by_label("New reminder").fill("Bullets go wide in the dusk")
    phone.follow(page.get_by_label("Add a reminder"))
    page.get_by_label("Condition", exact=True).select_option(label="The turn")
    page.get_by_label("Condition 1: value").fill("6")
    page.get_by_label("Condition 1: value").blur()
    expect(page.frame_locator("iframe").locator(".where")).to_contain_text("Turn 6")
    expect(page.frame_locator("iframe").locator("main > .note")).to_contain_text("Bullets go wide")
    picture(phone, "condition", phone.find(".control").nth(2))
    picture(phone, "preview", phone.find("#preview"))
    for _ in range(2):
        phone.follow(phone.find(".big"))

    expect(phone.find(".sound")).to_contain_text("Ready to play")
    phone.follow("Try it")
    phone.press()
    phone.press()
    # Sticks of at most 3 make three of Able Company's 9 stands, and one of Baker Company's 3.
    expect(phone.find("main")).to_contain_text(re.compile(r"of 12 stands"))
    picture(phone, "drop")
    phone.follow("Print the record")
    pdf = phone.context.request.get(phone.find("[data-pdf=A4]").evaluate("(link) => link.href")).body()
    printed = " ".join(each.extract_text() for each in PdfReader(BytesIO(pdf)).pages)
    assert all(each in printed for each in ("Heron Lock", "Able 3", "Baker", "Two killed, the rest pinned"))
    assert "Jeep" not in printed
    assert [each for each in opened if each.endswith("/text")] == []
