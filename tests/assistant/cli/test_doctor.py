from vision.codes import zbar


def findings(result):
    return {finding["part"]: finding for finding in result.values[0]}


def test_a_missing_extra_is_explained_but_is_no_fault(cardtable, monkeypatch):
    monkeypatch.setattr(zbar, "zbar_available", lambda: False)
    result = cardtable("doctor", "--json")
    found = findings(result)
    assert result.exit_code == 0
    assert {found[part]["state"] for part in ("Data folder", "Judge", "Fonts", "Reader")} == {"ok"}
    assert (found["zbar"]["state"], "works without it" in found["zbar"]["message"]) == ("optional", True)


def test_a_damaged_database_is_a_fault(cardtable, data_folder):
    data_folder.mkdir()
    (data_folder / "cardtable.sqlite3").write_bytes(b"rubbish" * 1000)
    result = cardtable("doctor", "--json")
    assert (result.exit_code, "restore" in findings(result)["Data folder"]["message"]) == (1, True)
