import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.engine.paper import Boxes, Column, Grid, Sheet
from companion.sheets.font import measure
from companion.sheets.layout import BOLD_WIDTH, LARGEST, MARGIN, Box, Rule, Text, fit
from companion.sheets.pdf import PAPERS
from companion.sheets.text import estimate, wrap
from tests.sheets.samples import LONG, PLAIN, SHEETS


def bounds(shape):
    """Left, right and bottom."""
    if isinstance(shape, Box):
        return shape.x, shape.x + shape.width, shape.y + shape.height
    if isinstance(shape, Rule):
        return shape.x, shape.x + shape.across, shape.y + shape.down
    width = measure(shape.text) * shape.style.size * (BOLD_WIDTH if shape.style.bold else 1)
    left = shape.x - width / 2 if shape.centered else shape.x
    return left, left + width, shape.baseline


def shapes(kind, grid):
    layout = fit(Sheet("", "", [grid]), PAPERS["a4"], measure)
    return [shape for shape in layout.shapes if isinstance(shape, kind)]


@pytest.mark.parametrize("paper", PAPERS.values(), ids=PAPERS)
@pytest.mark.parametrize("name", SHEETS)
def test_nothing_leaves_the_margins(name, paper):
    layout = fit(SHEETS[name], paper, measure)
    lefts, rights, bottoms = zip(*map(bounds, layout.shapes), strict=True)
    assert min(lefts) >= 0
    assert max(rights) * layout.size <= paper[0] - 2 * MARGIN + 0.01
    assert max(bottoms) * layout.size <= paper[1] - 2 * MARGIN


def test_type_shrinks_only_as_the_sheet_fills():
    bare, usual, tripled = (
        fit(SHEETS[name], PAPERS["letter"], measure).size
        for name in ("hollow", "dispersal", "dispersal-tripled")
    )
    assert LARGEST == bare > usual > tripled > 7


def test_a_narrow_column_widens_for_its_title():
    lines = shapes(Text, Grid("", [Column("Strength", 1), Column("Notes", 99)], []))
    assert [line.text for line in lines] == ["Strength", "Notes"]


@pytest.mark.parametrize(("count", "rows"), [(19, 1), (30, 2)])
def test_boxes_wrap_unless_they_nearly_fit(count, rows):
    boxes = shapes(Box, Grid("", [Column("Group"), Column("Losses")], [["", Boxes([""] * count)]]))
    assert len(boxes) == count
    assert len({box.y for box in boxes}) == rows


@given(st.text("ab \n", max_size=60), st.integers(1, 12))
def test_wrapping_loses_nothing_and_overruns_nothing(text, width):
    lines = wrap(text, width, len)
    assert max(map(len, lines)) <= width
    assert "".join("".join(lines).split()) == "".join(text.split())


def test_a_no_break_space_keeps_words_together():
    assert wrap("a Dog\N{NO-BREAK SPACE}2", 5, len) == ["a", "Dog\N{NO-BREAK SPACE}2"]


@pytest.mark.parametrize("name", [*PLAIN, *LONG])
def test_the_estimate_for_browsers_errs_on_the_wide_side(name):
    assert estimate(name) >= measure(name)
    assert estimate(name.upper()) >= measure(name.upper())
