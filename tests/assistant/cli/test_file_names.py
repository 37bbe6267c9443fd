"""Names that the system will not take, or that are not text."""

import pytest

from assistant.decks.files import read_deck

COMMANDS = ["deck check", "deck add", "check --batch", "scan", "score --game rummy", "restore"]


@pytest.mark.parametrize(
    "name", ["caf\udce9.csv", "é" * 300, "é" * 300 + ".csv"], ids=["bytes", "id", "file"]
)
@pytest.mark.parametrize("command", COMMANDS)
def test_each_gets_one_plain_message(cardtable, tmp_path, monkeypatch, command, name):
    monkeypatch.chdir(tmp_path)
    result = cardtable(*command.split(), name)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)


@pytest.mark.parametrize(
    "name", ["café.csv", "cafe\u0301.csv", "café\udce9.csv"], ids=["usual", "mac", "bytes"]
)
def test_a_deck_is_named_alike_however_the_system_spells_its_file(name):
    deck = read_deck(b"1/2,50%", name).deck
    assert (deck.id, deck.title) == ("café", "Café")
