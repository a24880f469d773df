"""Every key of every scenario has a form, which shows no code and changes only what the referee changes."""

import re
from pathlib import Path
from random import Random

import pytest

from companion.editor import starting
from companion.editor.builder import addresses, clauses, forms, layout, problems
from companion.editor.builder.choosing import control_for, is_shown
from companion.editor.builder.inputs import Posted
from companion.editor.builder.names import GONE, Names
from companion.editor.builder.places import every_record, put, value_at
from companion.editor.document import Document
from companion.engine.errors import Refused
from companion.scenario_files import BadScenario, folders, parse
from companion.scenario_files.keys import Key, whole
from companion.scenario_files.schema.sequence import Step
from companion.scenario_files.validation import keys_of, load
from tests.editor.test_document import disturb

TEXTS = {
    **{
        file.stem: file.read_text("utf-8") for file in (Path(__file__).parents[2] / "examples").glob("*.toml")
    },
    **{id: starting.starting_text(id) for id in folders.files()},
    **{kind: starting.starter(kind) for kind in starting.STARTERS},
    "rulebook": starting.copy_of_rulebook("companion_rules"),
}
CODE = re.compile(r"`|\b[a-z]+_[a-z0-9_]+\b|\w = |\[\[|\{ ")


def every_form(document, names):
    found = [
        forms.section_form(each.id, document, names, []) for each, *_ in layout.sections_of(document.schema)
    ]
    paths = [path for path, *_ in every_record(document.data, document.schema)]
    found += [
        forms.record_form(path, document, names) for path in paths if addresses.has_a_page(path, document)
    ]
    return found if document.is_rulebook else [*found, forms.ForcesForm(document, names)]


def words_on(form):
    yield form.title
    for control in form.controls:
        yield from (control.label, control.hint)
        # A scenario's own rules may have ids among their figures.
        for each in control.inputs() if not {"own", "scenarios", "gives"} & {*control.path} else []:
            yield from (each.label, each.note, *(option.label for option in each.options))
            yield each.value if each.type in ("text", "lines", "formula") else ""


def meaning(data, schema):
    """Return the data with its defaults, and with each condition as its clauses, however it is written."""
    loaded = load(schema, data)
    for _, part, record in list(every_record(loaded, schema)):
        for name, key in keys_of(part).items():
            if key.kind.formula and key.kind.formula.gives == "condition" and record[name]:
                written = record[name]
                written = {k: v for k, v in written.items() if v} if isinstance(written, dict) else written
                join, parts = clauses.clauses_of(clauses.tree_or_none(written))
                # A number holds unless it is 0.
                record[name] = join, [clauses.written(each.tree()).removesuffix(" != 0") for each in parts]
    return loaded


@pytest.mark.parametrize("name", sorted(TEXTS))
def test_the_forms_show_no_code_and_read_back_what_they_show(name):
    document = Document(TEXTS[name], {})
    data, shown = document.data, set()
    for form in every_form(document, Names(document)):
        shown |= set(words_on(form))
        for control in form.controls:
            if control.look not in ("list", "adding") and control.value is not None:
                control.apply(data, Posted(pair for each in control.inputs() for pair in each.posts()))
    assert [each for each in shown if CODE.search(each) or GONE in each] == []
    assert meaning(data, document.schema) == meaning(document.data, document.schema)


def test_every_key_of_a_record_is_on_one_of_its_pages():
    document = Document(TEXTS["drop_zone"], {})
    on_pages = {each.path for form in every_form(document, Names(document)) for each in form.controls}
    missing = {
        (schema.__name__, name)
        for path, schema, _ in every_record(document.data, document.schema)
        for name in keys_of(schema)
        if is_shown(schema, name) and (*path, name) not in on_pages
    }
    # The score is a section, a landing's results are in its grid, and the second heading is not needed.
    assert {name for schema, name in missing if schema != "Stands"} == {"score", "gives", "reinforcements"}


def test_a_new_key_gets_its_control_for_nothing():
    class Timed(Step):
        time_limit = Key("How many minutes it may take.", whole(1, 60), 10)

    document = Document(TEXTS["meeting"], {})
    control = control_for(data := document.data, ("phases", 0, "time_limit"), Timed, Names(document))
    (box,) = control.inputs()
    assert (control.label, control.hint, box.type, box.note) == (
        "Time limit",
        "How many minutes it may take.",
        "number",
        "10",
    )
    control.apply(data, Posted([(box.name, "25")]))
    assert data["phases"][0]["time_limit"] == 25


@pytest.mark.parametrize("name", ["drop_zone", "drowned_crypt", "gannet_sound", "kettle_ridge", "attack"])
def test_a_damaged_draft_still_has_its_forms_and_its_problems_show_no_code(name):
    chance = Random(name)
    for _ in range(6):
        document = Document(TEXTS[name], {})
        data = document.data
        for _ in range(3):
            disturb(data, chance)
        path, schema, _ = chance.choice(list(every_record(data, document.schema))[1:])
        key = (*path, chance.choice(list(keys_of(schema))))
        put(data, key, chance.choice([7, "x", True, [], ["x"], {"x": 1}, [{"x": [1]}], value_at(data, key)]))
        try:
            parse(text := document.with_data(data))
        except BadScenario as bad:
            document = Document(text, {})
            names = Names(document)
            found = problems.placed(bad.problems, document, names)
            assert [each for each in found if CODE.search(each.message) and not each.needs_the_text] == []
            for form in every_form(document, names):
                form.show_problems(found)
                assert form.marks()
        except Refused:
            continue
