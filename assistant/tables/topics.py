"""The names by which pages follow changes and cameras find their feed."""

CHECK = "check"
AUDIT = "audit"


def table_topic(table_id: int) -> str:
    return f"table-{table_id}"


def lesson_topic(lesson_id: int) -> str:
    return f"lesson-{lesson_id}"


def station_topic(lesson_id: int) -> str:
    return f"station-{lesson_id}"
