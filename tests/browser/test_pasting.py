"""The paste's preview on a small phone, and with no server."""

from playwright.sync_api import expect

from tests.browser.offline_profile import Profile, ready
from tests.editor.writing import RAID, key_in
from tests.support.workbooks import workbook


def upload(phone, name, content):
    phone.find("[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def new_scenario(phone):
    """Upload a scenario, and return its address."""
    phone.page.goto("/editor/")
    upload(phone, "raid.toml", RAID.encode())
    phone.follow("Upload")
    return f"/editor/{key_in(phone.page.url)}"


def test_a_doubt_is_answered_on_a_small_phone_with_no_scripts(new_phone):
    phone = new_phone(viewport={"width": 320, "height": 568}, java_script_enabled=False)
    page = phone.page
    page.goto("/editor/")
    upload(phone, "raid.toml", RAID.encode())
    phone.control("Upload").click()
    page.wait_for_url(lambda url: "uploaded" in url)
    editor = f"/editor/{key_in(page.url)}"
    page.goto(f"{editor}/paste?kind=table")
    phone.find("[name=text]").fill("Fire\n1-2 It falls back\n3 inches at once.\n4-6 No effect.")
    phone.control("Show how it reads").click()
    for part in (phone.find(".in-doubt p"), page.get_by_label("What line 3 is")):
        box = part.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= 320
    page.get_by_label("What line 3 is").select_option("A row")
    page.get_by_label("Line 3, column 2").fill("Pinned")
    phone.control("Put it in the scenario").click()
    expect(phone.find("#paste-preview")).to_have_count(0)
    assert '{ range = "3", text = "Pinned" }' in page.request.get(f"{editor}/file").text()


def test_a_phone_alone_reads_a_workbook(chromium, tmp_path, network):
    profile = Profile(chromium, tmp_path)
    try:
        phone = profile.open(f"http://localhost:{network.port}")
        editor = new_scenario(phone)
        ready(phone)
        network.fault = "cut"
        phone.page.goto(f"{editor}/paste?kind=roster&side=red")
        upload(phone, "forces.xlsx", workbook(Forces=[["Unit", "Stands"], ["Jäger", 6], ["Total", 6]]))
        phone.tap("Show how it reads")
        expect(phone.find("#summary")).to_have_text("Red · Jäger: 6 × Jäger.")
        phone.tap("Put it in the scenario")
        expect(phone.find("#paste-preview")).to_have_count(0)
        network.fault = None
        phone.until(lambda: "Jäger" in phone.page.request.get(f"{editor}/file").text())
        assert phone.problems == []
    finally:
        profile.close()
