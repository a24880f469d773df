from functools import partial
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.engine.paper import Beside, Boxes, Column, Grid, Sheet
from companion.printing import PAPERS
from companion.printing.charts import plot, ticks
from companion.printing.font import measure
from companion.printing.layout import MARGIN, fit
from companion.printing.shapes import BOLD_WIDTH, Box, QrSquare, Rule, Text, Trace
from companion.printing.text import estimate, wrap
from tests.printing.samples import CHART, FIGURES, LONG, PLAIN, SHEETS, long_story


def bounds(shape):
    """Return the shape's left, right and bottom edges."""
    if isinstance(shape, Box):
        return shape.x, shape.x + shape.width, shape.y + shape.height
    if isinstance(shape, QrSquare):
        return shape.x, shape.x + shape.side, shape.y + shape.side
    if isinstance(shape, Trace):
        across, down = zip(*shape.points, strict=True)
        return min(across), max(across), max(down)
    if isinstance(shape, Rule):
        return shape.x, shape.x + shape.across, shape.y + shape.down
    width = measure(shape.text) * shape.style.size * (BOLD_WIDTH if shape.style.bold else 1)
    left = shape.x - width / 2 if shape.centered else shape.x
    return left, left + width, shape.baseline


def shapes(kind, grid):
    layout = fit(Sheet("", "", [grid]), PAPERS["a4"], measure)
    return [shape for shape in layout.pages()[0] if isinstance(shape, kind)]


@pytest.mark.parametrize("paper", PAPERS.values(), ids=PAPERS)
@pytest.mark.parametrize("name", [*SHEETS, "figures", "story"])
def test_nothing_leaves_the_margins(name, paper):
    layout = fit({**SHEETS, "figures": FIGURES, "story": long_story()}[name], paper, measure)
    lefts, rights, bottoms = zip(*(bounds(shape) for page in layout.pages() for shape in page), strict=True)
    assert min(lefts) >= -0.001
    assert min(bottoms) >= -0.001
    assert layout.size >= 6.5
    assert max(rights) * layout.size <= paper[0] - 2 * MARGIN + 0.01
    assert max(bottoms) * layout.size <= paper[1] - 2 * MARGIN


def test_type_shrinks_only_as_the_sheet_fills():
    bare, usual, tripled = (
        fit(SHEETS[name], PAPERS["letter"], measure).size
        for name in ("hollow", "dispersal", "dispersal-tripled")
    )
    assert 10 == bare > usual > tripled > 7


@pytest.mark.parametrize("name", ["hollow", "dispersal", "card-long-names"])
def test_the_layout_of_another_sheet_does_not_change_the_size_that_is_found(name):
    size = partial(fit, SHEETS[name], PAPERS["letter"], measure)
    others = [fit(SHEETS[each], PAPERS["letter"], measure) for each in (name, "dispersal-tripled")]
    assert {size(like=each).size for each in (*others, fit(long_story(), PAPERS["a4"], measure))} == {
        size().size
    }


def test_a_grid_that_runs_on_repeats_its_titles_and_keeps_its_rows_whole():
    pages = fit(long_story(), PAPERS["a4"], measure).pages()
    said = [[shape.text for shape in page if isinstance(shape, Text)] for page in pages]
    with_rows = [page for page in said if any(text.startswith("Step") for text in page)]
    assert len(with_rows) > 2
    assert all(page[:2] == ["When", "What"] and page[2].startswith("Step") for page in with_rows[1:])
    assert [page[-1] for page in said] == [f"Story · page {n + 1} of {len(said)}" for n in range(len(said))]


@pytest.mark.parametrize(
    ("low", "high", "scale"),
    [
        (0, 0, [0, 1]),
        (31, 39, [0, 10, 20, 30, 40]),
        (-3, 0, [-3, -2, -1, 0]),
        (-2, 17.5, [-5, 0, 5, 10, 15, 20]),
    ],
)
def test_a_chart_has_a_round_scale_with_zero_on_it(low, high, scale):
    assert list(ticks(low, high)) == scale


def test_a_charts_lines_follow_their_values_and_differ_without_colour():
    traces = [shape for shape in plot(CHART, 30, measure).shapes if isinstance(shape, Trace)]
    rising, falling = (each for each in traces if len(each.points) == 41)
    assert rising.points[0][1] > rising.points[-1][1] and falling.points[0][1] < falling.points[-1][1]
    assert rising.points[7][1] == pytest.approx(falling.points[0][1])  # both are 7
    assert rising.dashes != falling.dashes
    assert len({(each.series, len(each.points), each.filled) for each in traces if each.closed}) == 2


def test_a_charts_labels_never_touch():
    texts = [shape for shape in plot(CHART, 26, measure).shapes if isinstance(shape, Text) and shape.centered]
    assert texts[0].text == "Start" and len(texts) > 5
    assert all(bounds(one)[1] < bounds(other)[0] for one, other in pairwise(texts))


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
    assert wrap("a Dog\N{NO-BREAK SPACE}2", 5, len) == ("a", "Dog\N{NO-BREAK SPACE}2")


@pytest.mark.parametrize("name", [*PLAIN, *LONG])
def test_the_estimate_for_browsers_errs_on_the_wide_side(name):
    assert estimate(name) >= measure(name)
    assert estimate(name.upper()) >= measure(name.upper())


def test_a_narrow_column_keeps_a_range_in_one_piece():
    rows = [["96–100", "Word " * 30], ["4 or less", "Nothing"]]
    grid = Grid("", [Column("D", 1, "center"), Column("Result", 12)], rows)
    (page,) = fit(Sheet("Rolls", "", [Beside([grid], [])]), (595, 842), estimate).pages()
    assert {"96–100", "4 or less"} <= {getattr(shape, "text", "") for shape in page}
