import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from assistant.decks.model import Card, Deck
from assistant.errors import InputError
from assistant.store import DATABASE_NAME, Store, backups, database, schema
from assistant.store.database import StoreError
from assistant.store.tables import Seat
from tests.benchmarks import kills
from tests.classroom import TRUE_BOOK, lay, start_lesson

HALVES = Deck("halves", "Halves", (("1/2", "50%"),))


def made(folder):
    with Store(folder) as store:
        store.decks.save(HALVES)
    return folder / DATABASE_NAME


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(statement)


def damage(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * 20000 + data[24096:])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: run_sql(path, "PRAGMA user_version=999"), "newer cardtable"),
        (lambda path: run_sql(path, "PRAGMA application_id=7"), "not a cardtable database"),
        (lambda path: path.write_bytes(b"shopping list" * 500), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (damage, "damaged"),
    ],
)
def test_a_database_that_cannot_be_used_is_named_and_left_alone(data_folder, cardtable, spoil, message):
    path = made(data_folder)
    spoil(path)
    before = path.read_bytes()
    result = cardtable("deck", "list")
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert path.read_bytes() == before


def test_a_data_folder_that_cannot_be_made_says_what_to_do(data_folder, cardtable):
    data_folder.write_text("a file is in the way")
    assert "CARDTABLE_DATA" in cardtable("deck", "list").stderr


def test_a_later_migration_runs_once_and_keeps_the_data(data_folder, monkeypatch):
    made(data_folder)
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, "ALTER TABLE classes ADD room TEXT;\n"))
    for _ in range(2):
        with Store(data_folder) as store:
            assert store.database.rows("SELECT room FROM classes") == []
            assert store.decks.all() == [HALVES]


def test_a_migration_that_fails_leaves_the_old_version_whole(data_folder, monkeypatch):
    made(data_folder)
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, "DROP TABLE decks;\nnot SQL;\n"))
        with pytest.raises(sqlite3.OperationalError):
            Store(data_folder)
    with Store(data_folder) as store:
        assert store.decks.all() == [HALVES]


def test_on_a_full_disk_a_move_is_refused_and_never_shown(client, store):
    table = client.room.tables(start_lesson(client.room)[1])[0]
    table.play(lay("fox", TRUE_BOOK))
    [(pages,)] = store.database.rows("PRAGMA page_count")
    store.database.rows(f"PRAGMA max_page_count={pages}")

    def tap():
        move = {"kind": "timer", "details": {"seconds": 600}, "seen": table.seen}
        return client.post(f"/tables/{table.id}/moves", json=move)

    refusal = next(answer for _ in range(500) if (answer := tap()).status_code != 200)
    assert (refusal.status_code, "disk is full" in refusal.json["error"]) == (507, True)
    assert store.tables.rounds(table.id)[0].events == table.round.events
    store.database.rows(f"PRAGMA max_page_count={10 * pages}")
    assert tap().status_code == 200


def test_killing_the_server_loses_no_acknowledged_event(data_folder):
    acknowledged, lost = kills.run(data_folder, 2)
    assert acknowledged > 0
    assert lost == 0


def test_a_second_card_with_the_same_code_is_refused_with_its_whole_job(store):
    store.database.write("INSERT INTO cards VALUES (?, 'something else', 0)", (Card("50%").identity,))
    with pytest.raises(InputError, match="same code"):
        store.printed.record(HALVES, [(card, "A") for card in HALVES.cards])
    assert store.printed.of_deck("halves") == {}


def test_a_printed_card_is_known_after_its_deck_is_deleted(library):
    deck = library.add(Deck("", "Odd words", (("nine less than q", "q - 9"),)))
    library.record(deck, [(card, "C") for card in deck.cards])
    library.delete(deck.id)
    assert library.catalogue().text(Card("nine less than q").code("C")) == "nine less than q"
    assert library.add(Deck("", "Odd words", (("1", "one"),))).id != deck.id


def test_deleting_leaves_no_byte_of_a_name(store):
    kept, gone = store.classes.add("Kept"), store.classes.add("Xylophones")
    store.classes.add_pupils(kept, ["Quokka", "Wombat"])
    store.classes.add_pupils(gone, ["Numbat"])
    store.classes.delete_pupil(store.classes.get(kept).pupils[0].id)
    store.classes.delete(gone)
    everything = b"".join(path.read_bytes() for path in store.folder.iterdir())
    assert [word for word in (b"Quokka", b"Wombat", b"Numbat", b"Xylophones") if word in everything] == [
        b"Wombat"
    ]


def test_a_restore_brings_back_the_backup_and_keeps_cards_printed_since(store, tmp_path):
    store.classes.add("Before")
    backups.back_up(store, tmp_path / "backup")
    store.classes.add("After")
    store.printed.record(HALVES, [(card, "B") for card in HALVES.cards])
    kept = backups.restore(store, tmp_path / "backup")
    assert [each.name for each in store.classes.all()] == ["Before"]
    assert store.printed.of_deck("halves") == {"B": set(HALVES.cards)}
    backups.restore(store, kept)
    assert [each.name for each in store.classes.all()] == ["After", "Before"]


@pytest.mark.parametrize(
    "spoil",
    [damage, lambda path: path.write_bytes(b""), lambda path: run_sql(path, "PRAGMA user_version=999")],
)
def test_a_bad_backup_changes_nothing(store, tmp_path, spoil):
    backups.back_up(store, tmp_path / "backup")
    spoil(tmp_path / "backup")
    store.classes.add("Here")
    with pytest.raises(StoreError):
        backups.restore(store, tmp_path / "backup")
    assert [each.name for each in store.classes.all()] == ["Here"]


def test_a_restore_gives_up_while_another_program_holds_the_database(data_folder, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_WAIT_SECONDS", 0.01)
    with Store(data_folder) as store:
        backups.back_up(store, tmp_path / "backup")
        store.classes.add("Here")
        with closing(sqlite3.connect(store.database.path, check_same_thread=False)) as other:
            other.execute("BEGIN IMMEDIATE")
            at_last = threading.Timer(20, other.rollback)
            at_last.start()
            with pytest.raises(StoreError, match="Another program"):
                backups.restore(store, tmp_path / "backup")
            at_last.cancel()
        assert [each.name for each in store.classes.all()] == ["Here"]


def test_a_database_that_was_never_closed_is_restored_with_its_log(store, tmp_path):
    store.database.scrub()
    store.classes.add("Only in the log")
    rescued = shutil.copytree(store.folder, tmp_path / "rescued", ignore=shutil.ignore_patterns("*-shm"))
    with Store(tmp_path / "new laptop") as new:
        backups.restore(new, rescued / DATABASE_NAME)
        assert [each.name for each in new.classes.all()] == ["Only in the log"]


def test_the_command_line_restores_over_a_damaged_database(data_folder, tmp_path, cardtable):
    path, backup = made(data_folder), tmp_path / "all of it.cardtable"
    assert cardtable("backup", backup).exit_code == 0
    assert "already exists" in cardtable("backup", backup).stderr
    damage(path)
    damaged = path.read_bytes()
    assert cardtable("restore", backup).exit_code == 0
    assert "halves" in cardtable("deck", "list").stdout
    assert backups.set_aside(data_folder)[0].read_bytes() == damaged


def test_a_first_run_waits_for_another_that_is_making_the_database(data_folder):
    data_folder.mkdir()
    with closing(sqlite3.connect(data_folder / DATABASE_NAME, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        later = threading.Timer(0.2, other.rollback)
        later.start()
        try:
            with Store(data_folder) as store:
                assert store.database.rows("PRAGMA journal_mode") == [("wal",)]
        finally:
            later.join()


def test_a_backup_that_fails_names_its_own_place_and_leaves_no_file(store, tmp_path, monkeypatch):
    def full(_):
        raise OSError("No space left on device")

    stick = tmp_path / "memory stick é"
    stick.mkdir()
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        with pytest.raises(StoreError, match="memory stick"):
            backups.back_up(store, stick / "backup")
    assert list(stick.iterdir()) == []
    backups.back_up(store, stick / "backup")
    assert [path.name for path in stick.iterdir()] == ["backup"]


def test_closing_a_game_leaves_no_byte_of_the_names_typed_for_it(store):
    store.tables.close(store.tables.add([Seat("fox", "Quokka")]))
    assert not any(b"Quokka" in path.read_bytes() for path in store.folder.iterdir())


def test_the_deck_printed_last_comes_first_though_it_was_printed_before(library):
    numbers = library.deck("numbers-1-5")
    for deck, letter in ((numbers, "A"), (HALVES, "A"), (numbers, "B")):
        library.record(deck, [(card, letter) for card in deck.cards])
    assert [deck.id for deck in library.store.decks.printed()] == ["numbers-1-5", "halves"]
    assert list(library.store.printed.of_deck("numbers-1-5")) == ["A", "B"]


def test_a_remembered_token_ends_at_once_unless_that_is_rolled_back(client, store):
    [table] = client.room.tables(start_lesson(client.room, 1)[1])
    token = table.record.token
    assert store.tables.with_token(token) == table.id
    with pytest.raises(ZeroDivisionError), store.database.writing():
        store.tables.close(table.id)
        assert store.tables.with_token(token) is None
        raise ZeroDivisionError
    assert store.tables.with_token(token) == table.id
    store.tables.close(table.id)
    assert store.tables.with_token(token) is None
