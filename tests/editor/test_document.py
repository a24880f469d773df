"""A change to a draft's data reaches its text, and leaves the rest of the text as it was written."""

import tomllib
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from companion.editor.document import Document
from companion.engine.errors import Refused
from companion.scenario_files import folders, loader, variants
from companion.scenario_files.problems import FaultyData
from companion.scenario_files.validation import validate

FORD = """# The ford, by our club.
title = "The ford" # a working title
id = "ford"
sides = [
  # Blue attacks.
  { id = "blue", name = "Blue" }, # the visitors
  { id = "red", name = "Red" },
]

# The turn

# Moving comes first.
[[phases]]
id = "move"
title = "Move"
checklist = "Check the river."

[[tables]]
id = "depth"
title = "Depth"
dice = "D6"

[[tables.rows]]
range = "1-6"
text = 'Knee deep'

[[phases]]
id = "fire"
title = "Fire"
when.turns = "2+"
"""
HOUSE = 'id = "ours"\ntitle = "Ours"\nextends = "causeway"\n'


def changed(text, change):
    document = Document(text, {})
    change(data := document.data)
    return document.with_data(data)


@pytest.mark.parametrize(
    ("change", "before", "after"),
    [
        (lambda d: d.update(title='A "ford"'), '"The ford" #', '"A \\"ford\\"" #'),
        (lambda d: d["sides"][0].update(name="US"), 'name = "Blue" }', 'name = "US" }'),
        (lambda d: d["phases"][0].update(side="red"), 'river."\n', 'river."\nside = "red"\n'),
        (lambda d: d["tables"][0]["rows"][0].update(range=1), 'range = "1-6"', "range = 1"),
        (lambda d: d["tables"][0].pop("dice"), 'dice = "D6"\n', ""),
        (lambda d: d.update(turns=8), "\n]\n", "\n]\nturns = 8\n"),
        (lambda d: d["phases"][1].update(when="night"), 'when.turns = "2+"', 'when = "night"'),
    ],
)
def test_one_change_alters_only_its_own_line(change, before, after):
    assert changed(FORD, change) == FORD.replace(before, after)


def test_comments_move_with_their_items_and_a_heading_comment_stays():
    text = changed(FORD, lambda data: (data["sides"].reverse(), data["phases"].reverse()))
    assert '"Red" },\n  # Blue attacks.\n  { id = "blue", name = "Blue" }, # the visitors\n]' in text
    assert text.index("# The turn") < text.index('id = "fire"') < text.index("# Moving comes first.")
    assert '# Moving comes first.\n[[phases]]\nid = "move"' in text


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda d: d.update(turns=10), {"turns": 10}),
        (lambda d: d.pop("turns"), {"replace": ["turns"]}),
        (lambda d: d["drops"][0].update(sticks=5), {"drops": [{"id": "drop", "sticks": 5}]}),
        (lambda d: d["setup"][0].pop("text"), {"setup": [{"id": "rubble", "text": ""}]}),
        (lambda d: d["roster"]["elements"].pop(2), {"roster": {"elements": [{"id": "fox", "remove": True}]}}),
        (
            lambda d: d["phases"].insert(1, {"id": "rally", "title": "Rally"}),
            {"phases": [{"id": "rally", "title": "Rally", "after": "us_start"}]},
        ),
    ],
)
def test_house_rules_say_only_what_differs(change, said):
    assert tomllib.loads(changed(HOUSE, change)) == tomllib.loads(HOUSE) | said


def test_a_text_that_is_not_toml_or_has_no_base_is_refused_in_words():
    with pytest.raises(Refused, match="line 1"):
        Document("title = The ford", {})
    with pytest.raises(Refused, match="no scenario “nowhere”"):
        Document(HOUSE.replace("causeway", "nowhere"), {})


def containers(value):
    if isinstance(value, dict | list) and value:
        yield value
        for each in value.values() if isinstance(value, dict) else value:
            yield from containers(each)


def disturb(data, chance):
    """Reword, remove, repeat or move something. Seats are left, since a new one also joins audiences."""
    holder = chance.choice(list(containers(data)))
    at = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    if at in ("id", "extends", "title", "rules", "order") or holder is data.get("seats"):
        return
    if isinstance(holder[at], str) and chance.random() < 0.5:
        holder[at] += " é#]"
    elif isinstance(holder, dict) or chance.random() < 0.3:
        del holder[at]
    elif isinstance(holder[at], dict) and "id" in holder[at] and chance.random() < 0.5:
        new = deepcopy(holder[at]) | {"id": f"new_{chance.randrange(9999)}"}
        holder.insert(chance.randrange(len(holder) + 1), new)
    else:
        holder.insert(chance.randrange(len(holder)), holder.pop(at))


@pytest.mark.parametrize("file", sorted((Path(__file__).parents[2] / "examples").glob("*.toml")), ids=str)
def test_any_change_to_an_example_is_read_back(file):
    text, chance = file.read_text(encoding="utf-8"), Random(file.name)
    for _ in range(12):
        document = Document(text, {})
        data = document.data
        for _ in range(3):
            disturb(data, chance)
        text = document.with_data(data)
        assert Document(text, {}).data == data


@pytest.mark.parametrize("base", folders.files())
def test_any_change_to_house_rules_is_what_the_loader_reads(base):
    text, chance, compared = HOUSE.replace("causeway", base), Random(base), 0
    while compared < 8:
        document = Document(text, {})
        disturb(data := document.data, chance)
        try:
            wanted = validate(data)
        except FaultyData:
            continue
        text, compared = document.with_data(data), compared + 1
        written = tomllib.loads(text)
        read = validate(variants.merged(loader.base_data(written, {}), written)[0])
        assert read | {"rules": [], "rulings": read["rulings"][1:]} == wanted
