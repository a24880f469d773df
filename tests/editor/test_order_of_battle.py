"""A club's own order of battle goes into Causeway, with its marks, its jumpers and its levers."""

import pytest

from tests.editor.building import Builder

CLUB = """Side\tUnit\tStand\tCount
US\tD Company\tCompany commander\t1
US\tD Company\tParatroop squad\t9
US\tD Company\t60mm mortar\t1
US\tE Company\tCompany commander\t1
US\tE Company\tParatroop squad\t9
US\tF Company\tCompany commander\t1
US\tF Company\tParatroop squad\t9
US\tPathfinders\tScout\t3
US\t70th Tank platoon\tSherman\t3
"""
US_UNITS = ("Dog Company", "Easy Company", "Fox Company", "4th Infantry recon", "Sherman platoon")


@pytest.fixture
def builder(server):
    """Return a builder who has pasted the club's US forces, and is asked what they replace."""
    builder = Builder(server).begin(**{"from": "causeway"}).section("Forces").do("Paste a roster")
    builder.submit("paste", text=CLUB)
    builder.send(*builder.filled_in("Put it in the scenario", form="paste-preview"))
    return builder


def played(builder):
    """Start a game, roll its drop, and return its scenario."""
    builder.open(builder.home)
    builder.do("Try it").submit("act", _do="quick_start")
    builder.press()
    return builder.client.get(f"{builder.address.partition('?')[0]}export").json["scenario"]


def test_the_suggested_pairs_jump_with_their_marks_and_the_rest_is_pointed_out(builder):
    builder.do("Fit them in")
    assert "“Pathfinders” will start on the table, and will not jump." in builder.page.text
    assert "No US stand is marked Attached to a company now." in builder.page.text
    builder.do(
        changes={"Pathfinders: in play": ["Jumps"], "60mm mortar: marks": ["Mortar", "Attached to a company"]}
    )
    assert "will not jump" not in builder.page.text
    scenario = played(builder)
    units = {each["name"]: each for each in scenario["roster"]["elements"] if each["side"] == "us"}
    jumping = [name for name, each in units.items() if "paratroops" in each["traits"]]
    assert jumping == ["D Company", "E Company", "F Company", "Pathfinders"]
    assert [each["marks"] for each in units["D Company"]["stands"]] == [
        ["commander"],
        [],
        ["mortar", "attached"],
    ]
    tanks = units["70th Tank platoon"]
    assert (tanks["reinforcement"], tanks["placeholder"], tanks["stands"][0]["marks"]) == (
        True,
        False,
        ["armored"],
    )
    # E Company lands intact in Easy's place, so 11, 10 and 3 stands jump.
    assert "of 24 stands" in builder.page.text


def test_removing_every_old_unit_takes_its_lever_with_it_and_says_so(builder):
    answers = {f"{name} (US)": "Remove it" for name in US_UNITS}
    answers["4th Infantry recon (US)"] = "Remove it, and the lever “A halftrack for the recon force”"
    builder.do("Fit them in", answers)
    assert "removed the lever “A halftrack for the recon force”" in builder.page.text
    builder.open(builder.home)
    assert "Nobody jumps in it. Tick “Jumps” for a unit, under Forces." in builder.page.text
    builder.section("Forces").do(changes={f"{each} Company: in play": ["Jumps"] for each in "DEF"})
    scenario = played(builder)
    assert "more_recon" not in [each["id"] for each in scenario["levers"]]


def test_one_new_unit_cannot_replace_two_and_the_answers_stay(builder):
    builder.do("Fit them in", {"Easy Company (US)": "Replace it with D Company"})
    assert "“D Company” can replace only one of “Dog Company” and “Easy Company”." in builder.error
    assert builder.do("Fit them in").error


def test_one_tap_removes_every_old_unit_that_nothing_replaces(builder):
    assert "Arrives later" in builder.page.text
    builder.do("Fit them in, and remove all that are not replaced")
    names = [each["name"] for each in played(builder)["roster"]["elements"] if each["side"] == "us"]
    assert names == ["D Company", "E Company", "F Company", "70th Tank platoon", "Pathfinders"]


def test_further_house_rules_start_from_the_original_unless_told_otherwise(builder):
    builder.open("/editor/")
    assert builder.page.all(tag="option")[0]["text"] == "Causeway"
