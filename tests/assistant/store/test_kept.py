"""Every released version's database opens whole."""

import json
import shutil

import pytest

from assistant.store import DATABASE_NAME, Store, backups, schema
from tests.assistant.store.keeping import KEPT, contents
from tests.classroom import OTHER_TRUE_BOOK, lay

every_version = pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))


def noted(version):
    return json.loads((KEPT / f"version-{version}.json").read_bytes())


@every_version
def test_it_opens_in_place(data_folder, version):
    data_folder.mkdir()
    shutil.copy(KEPT / f"version-{version}.cardtable", data_folder / DATABASE_NAME)
    with Store(data_folder) as store:
        assert contents(store) == noted(version)


@every_version
def test_it_restores_and_its_lesson_carries_on(client, store, version):
    backups.restore(store, KEPT / f"version-{version}.cardtable")
    assert contents(store) == noted(version)
    [lesson] = store.classes.running_lessons()
    [table] = client.room.tables(lesson.id)
    assert table.play(lay("frog", OTHER_TRUE_BOOK)).summary.books[-1].owner == "frog"
    assert "Laid once" in client.get(f"/lessons/{lesson.id}/debrief").text
