"""The check station: one camera that the whole room comes to, or that is carried round."""

from flask import Blueprint, Response, render_template, request

from assistant.tables import station as stations
from assistant.web.access import for_its_station
from assistant.web.context import room
from assistant.web.cues import about_claim

blueprint = Blueprint("station", __name__, url_prefix="/lessons/<int:lesson_id>/station")


@blueprint.get("")
@for_its_station
def page(lesson_id: int) -> str:
    station = room().station(lesson_id)
    showing, tables = station.showing, room().tables(lesson_id)
    return render_template(
        "station/live.html" if "live" in request.args else "station/page.html",
        lesson_id=lesson_id,
        topic=station.topic,
        showing=showing,
        books=station.books(showing) if showing else (),
        every_table=tables,
        tables=[table for table in tables if showing and table.id in showing.tables],
        about_claim=about_claim,
        book_among=stations.book_among,
        claim_made=stations.claim_made,
        move_for=stations.move_for,
        objection_to=stations.objection_to,
    )


@blueprint.post("/table")
@for_its_station
def choose(lesson_id: int) -> Response:
    form = request.form
    room().station(lesson_id).choose(form.get("showing", 0, type=int), form.get("table", 0, type=int))
    return Response(status=204)


@blueprint.post("/wrong-table")
@for_its_station
def ask_again(lesson_id: int) -> Response:
    room().station(lesson_id).ask_again(request.form.get("showing", 0, type=int))
    return Response(status=204)


@blueprint.post("/clear")
@for_its_station
def clear(lesson_id: int) -> Response:
    room().station(lesson_id).clear()
    return Response(status=204)
