import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from assistant.errors import InputError
from assistant.games.events import Move
from assistant.library import Library
from assistant.store import Store
from assistant.tables.feeds import Feed, Readers
from assistant.tables.room import Room
from tests.classroom import (
    FALSE_BOOK,
    TRUE_BOOK,
    codes,
    count_hands,
    final_table,
    lay,
    photo,
    row,
    start_lesson,
)
from vision.photos import load_photo


@pytest.fixture
def table(client):
    return client.room.tables(start_lesson(client.room)[1])[0]


def test_a_round_and_its_match_survive_a_restart(table, data_folder):
    table.play(lay("fox", TRUE_BOOK))
    count_hands(table, 0, 3, 2, 5)
    table.next_round()
    table.play(lay("owl", FALSE_BOOK))
    table.play(lay("bear", TRUE_BOOK))
    table.play(Move("undo"))
    with Store(data_folder) as store:
        room = Room(Library(store))
        again = room.table(table.id)
        room.close()
    assert (again.round, again.summary, again.seen) == (table.round, table.summary, table.seen)
    assert again.tally.leaders == ("fox",)


def test_of_many_taps_on_one_sight_of_the_page_one_counts(client, table):
    move = {"kind": "lay", "player": "fox", "cards": codes(TRUE_BOOK), "seen": table.seen}

    def tap(_):
        return client.application.test_client().post(f"/tables/{table.id}/moves", json=move).status_code

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(tap, range(6))) == [200] + [409] * 5
    assert len(table.round.events) == 1


def test_a_tap_from_the_last_round_is_stale(client, table):
    seen = table.seen
    assert client.post(f"/tables/{table.id}/rounds", json={"seen": seen}).status_code == 200
    assert client.post(f"/tables/{table.id}/rounds", json={"seen": seen}).status_code == 409
    assert len(table.earlier) == 1


@pytest.mark.parametrize(
    "move", [[], {"kind": 3}, {"kind": "lay", "player": {}, "cards": [[]]}, {"kind": "count", "details": "x"}]
)
def test_nonsense_changes_nothing(client, table, move):
    sent = move and move | {"seen": table.seen}
    assert client.post(f"/tables/{table.id}/moves", json=sent).status_code == 400
    assert table.round.events == ()


def test_the_clock_ends_a_round_with_nobody_watching(client, table):
    table.play(Move("timer", details={"seconds": 1}))
    client.room.changes.wait(client.room.changes.count, 30)
    assert table.round.finished


def test_a_second_program_cannot_fork_the_log(table, data_folder):
    with Store(data_folder) as store:
        room = Room(Library(store))
        room.table(table.id).play(lay("fox", TRUE_BOOK))
        room.close()
    with pytest.raises(InputError, match="Another cardtable"):
        table.play(lay("owl", FALSE_BOOK))


def test_a_slow_reader_skips_to_the_newest_frame(library):
    class Slow:
        catalogue, fixed_camera = library.catalogue(library.deck("numbers-1-5")), True
        widths, reading, go, finished = [], threading.Event(), threading.Event(), threading.Event()

        def see(self, reading, seconds):
            self.widths.append(reading.size[0])
            (self.finished if self.reading.is_set() else self.reading).set()
            self.go.wait(30)

    readers, watcher, image = Readers(), Slow(), load_photo(photo([]))
    feed = Feed(watcher, readers)
    for width in (400, 500, 600, 700):
        feed.offer(image[:300, :width].copy())
        watcher.reading.wait(30)
    watcher.go.set()
    watcher.finished.wait(30)
    readers.close()
    assert watcher.widths == [400, 700]


def test_the_station_sends_a_photo_to_its_sets_table(client):
    lesson_id = start_lesson(client.room, camera="photo")[1]
    first, second = client.room.tables(lesson_id)
    client.post(f"/cameras/station-{lesson_id}/photo", data=photo(final_table("B")))
    assert first.round.events == ()
    assert {(claim.player, claim.true) for claim in second.summary.claims} == {("fox", True), ("owl", False)}


def test_where_tables_share_a_set_the_station_asks_which(client):
    lesson_id = start_lesson(client.room, 3, "ABA", camera="photo")[1]
    first, _, third = client.room.tables(lesson_id)
    path = f"/lessons/{lesson_id}/station"
    client.post(f"/cameras/station-{lesson_id}/photo", data=photo(final_table("A")))
    html = client.get(path).text
    assert [number for number in (1, 2, 3) if f"Table {number}" in html] == [1, 3]
    assert not first.round.events + third.round.events
    assert client.post(f"{path}/table", data={"showing": 0, "table": third.id}).status_code == 409
    assert client.post(f"{path}/table", data={"showing": 1, "table": third.id}).status_code == 204
    assert (len(first.summary.books), len(third.summary.books)) == (0, 1)


def test_no_picture_reaches_the_disk(client, store):
    before = set(store.folder.iterdir())
    for kind in ("frame", "photo"):
        assert client.post(f"/cameras/check/{kind}", data=photo(row(TRUE_BOOK))).status_code == 200
    assert set(store.folder.iterdir()) == before
    assert not any(b"JFIF" in path.read_bytes() for path in before)
