"""Run the examples in the judge's two pages."""

import re
from pathlib import Path

import pytest

from assistant.maths import MISTAKES, Verdict, fault_in, judge, limits, mends

pytestmark = pytest.mark.usefixtures("without_the_clock")
DOCS = Path(__file__).parents[3] / "docs"


def rows_under(last_heading, page="card-text.md"):
    """The rows of each table with that last column, as lists of each cell's examples."""
    rows = []
    for table in re.findall(r"(?:^\|.*\n)+", (DOCS / page).read_text(encoding="utf-8"), re.MULTILINE):
        heading, _, *lines = table.splitlines()
        if heading.endswith(f"| {last_heading} |"):
            cells = (re.split(r"(?<!\\)\|", line)[1:-1] for line in lines)
            rows += [[re.findall("`(.+?)`", cell.replace(r"\|", "|")) for cell in row] for row in cells]
    assert rows
    return rows


@pytest.mark.parametrize(
    ("heading", "verdict"),
    [("Matches", "equivalent"), ("Differs from", "different"), ("Unsure against", "unsure")],
)
def test_examples_get_their_verdict(heading, verdict):
    pairs = [(card, other) for _, cards, (other,) in rows_under(heading) for card in cards]
    assert [(pair, judge(pair).reason) for pair in pairs if judge(pair).verdict != verdict] == []


def test_ambiguous_examples_have_both_readings():
    for (card,), *readings in rows_under("Or"):
        assert fault_in(card).verdict is Verdict.AMBIGUOUS
        for (reading,) in readings:
            assert any(judge([mend, reading]).verdict is Verdict.EQUIVALENT for mend in mends(card)), card


def test_refused_examples_are_unreadable():
    assert {fault_in(card).verdict for cards, _ in rows_under("Because") for card in cards} == {"unreadable"}


def test_each_verdict_has_its_example():
    for (verdict,), _, cards in rows_under("Example", "judge.md"):
        assert judge(cards).verdict == verdict


def test_every_mistake_has_its_example():
    rows = rows_under("Taken for", "judge.md")
    assert [judge([a, b]).mistake for _, (a,), (b,) in rows] == [key for (key,), _, _ in rows]
    assert {key for (key,), _, _ in rows} == set(MISTAKES)


def test_the_limits_are_stated():
    page = (DOCS / "judge.md").read_text(encoding="utf-8").partition("## Limits")[2]
    for name in dir(limits):
        if name.startswith("MOST_"):
            assert f"{getattr(limits, name):,} " in page, name
