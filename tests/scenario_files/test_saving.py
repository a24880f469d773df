"""Files as people save them read the same as clean ones, and limits are refused at once."""

import codecs

import pytest

from companion import scenario_files
from companion.mechanics.ranges import read_range
from tests.scenario_files.writing import problems, scenario, table, text, the_problem

CLEAN = text(table(["1–3", "4–6"]), top='credit = "Zoë Müller’s “Ford”"')


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        f"# charset: windows-1252\n{CLEAN}".encode(),
        f"```toml\n{CLEAN}```\n".replace("turns = 4", 'turns = "4"').encode(),
        CLEAN.replace(" = ", "\xa0=\xa0").encode(),
        CLEAN.replace("ë", "e\u0308").encode(),
        CLEAN.replace("1–3", " 1 - 3 ").replace("4–6", "4 to 6").replace("D6", "1d6").encode(),
    ],
    ids=range(13),
)
def test_every_way_of_saving_reads_the_same(saved):
    data = scenario_files.parse(scenario_files.decode(saved)).data
    assert data["credit"] == "Zoë Müller’s “Ford”"
    assert data["tables"][0]["dice"] == "D6"
    assert [row["range"] for row in data["tables"][0]["rows"]] == [[1, 3], [4, 6]]


@pytest.mark.parametrize("file", scenario_files.folders.files().values(), ids=lambda file: file.parent.name)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_long_file_with_few_accents_keeps_them(file, line_end, encoding):
    written = "# Sainte-Mère-Église\n" + file.read_text(encoding="utf-8")
    assert scenario_files.decode(written.replace("\n", line_end).encode(encoding)) == written


@pytest.mark.parametrize(
    ("written", "ends"),
    [
        ("3", (3, 3)),
        ("01–05", (1, 5)),
        ("96-00", (96, 100)),
        ("00", (100, 100)),
        ("−2 to 0", (-2, 0)),
        ("-3--1", (-3, -1)),
        ("6+", (6, 9999)),
        ("> 6", (7, 9999)),
        ("1 or less", (-9999, 1)),
        ("≤1", (-9999, 1)),
    ],
)
def test_ranges(written, ends):
    assert read_range(written) == ends


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("text = “Fire at will”", "curly quotes"),
        ('text = "Fire at will”', "curly quotes"),
        ("text = Fire at will", '"Fire at will"'),
        ('text = "Fire at will', "not closed"),
        ("optional = Yes", "true or false"),
        ("when = { turns = 1-2 }", '"1-2"'),
        ("when = { turns = 2026-01-03 }", "is a date"),
        ("when = { at_least = { a = −1 } }", "plain hyphen"),
        ('title = "Again"', "given twice"),
        ('when = { turns = 1 side = "red" }', "comma"),
        ('checklist = ["one" "two"]', "comma"),
        ("My scenario, second draft", "Start a remark with #"),
        ("[phases]", "[[two brackets]]"),
        ("text = " + "[" * 17 + "]" * 17, "nested more than 16"),
        ("a" + ".a" * 5000 + " = 1", "nested more than 16"),
        (f'text = "{"x" * 5001}"', "the limit is 5000"),
    ],
    ids=range(16),
)
def test_a_syntax_error_is_explained(line, told):
    assert told in the_problem(text(f"{line} # here\n"))


def test_lines_are_counted_through_texts_and_lists_of_several_lines():
    written = text(
        'text = """a [\n# b\n"""\nchecklist = [\n"a ]", # [\n{ text = "b" },\n{ txet = "c" }, # here\n]'
    )
    assert "Did you mean “text”?" in the_problem(written)


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b"PK\x03\x04word", "Word"),
        (b"{\\rtf1", "rich text"),
        (b"\x89PNG\0\0", "not a text file"),
        (b"#" * 600_000, "256 KB"),
    ],
    ids=range(4),
)
def test_a_file_that_is_not_plain_text_is_refused_with_its_kind(content, told):
    with pytest.raises(scenario_files.BadScenario, match=told):
        scenario_files.decode(content)


def test_a_text_at_the_limit_is_read_and_one_past_it_refused():
    room = scenario_files.LARGEST_SCENARIO - len(text())
    assert scenario("#" * room).id == "ford"
    assert "256 KB" in problems(text("#" * (room + 1)))[0].message
