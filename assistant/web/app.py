"""Puts the app together."""

import mimetypes

from flask import Flask
from jinja2 import StrictUndefined

from assistant import maths
from assistant.tables.room import Room
from assistant.web import (
    access,
    audit,
    backup,
    cameras,
    changes,
    check,
    classes,
    decks,
    devices,
    errors,
    home,
    lessons,
    pictures,
    planning,
    play,
    printing,
    reports,
    station,
    tables,
)
from assistant.web.limits import Limits
from assistant.web.naming import named, unbroken
from assistant.web.sharing import Sharing

JOBS = (
    home, pictures, changes, cameras, check, tables, play, decks, printing, audit,
    classes, planning, lessons, station, devices, reports, backup,
)  # fmt: skip


def create_app(room: Room) -> Flask:
    # On Windows the registry may call these plain text, and browsers would refuse them.
    for suffix, kind in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__)
    app.extensions["room"] = room
    app.extensions["sharing"] = Sharing(app, room.library.store.folder)
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        visitor=access.visitor, is_teacher=access.is_teacher, on_laptop=access.on_laptop, webcam=room.webcam
    )
    app.jinja_env.filters.update(spoken=maths.spoken, shown=maths.shown, named=named, unbroken=unbroken)
    Limits(app)
    app.before_request(access.guard)
    app.after_request(access.protect)
    errors.register(app)
    for job in JOBS:
        app.register_blueprint(job.blueprint)
    return app
