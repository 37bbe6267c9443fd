import pytest

from assistant.maths import claims


@pytest.fixture
def without_the_clock(monkeypatch):
    """Leave SymPy and the deadline out, so that a busy machine changes nothing."""
    monkeypatch.setattr(claims, "deadline_from_now", lambda: None)
