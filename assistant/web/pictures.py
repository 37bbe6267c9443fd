"""Faces and animals for the pages, drawn as they are on the cards."""

from flask import Blueprint, Response, abort, request

from assistant import maths
from assistant.decks.codes import MARKERS
from assistant.web.access import for_any_device
from printables.animals import animal_svg
from printables.images import face_svg

LONGEST_TEXT = 2000
KEPT_SECONDS = 3600

blueprint = Blueprint("pictures", __name__, url_prefix="/pictures")


@blueprint.get("/face.svg")
@for_any_device
def face() -> Response:
    return svg_response(face_svg(maths.face_of(request.args.get("text", "")[:LONGEST_TEXT])))


@blueprint.get("/<name>.svg")
@for_any_device
def animal(name: str) -> Response:
    if name not in MARKERS.values():
        abort(404)
    return svg_response(animal_svg(name))


def svg_response(svg: str) -> Response:
    return Response(
        svg, mimetype="image/svg+xml", headers={"Cache-Control": f"private, max-age={KEPT_SECONDS}"}
    )
