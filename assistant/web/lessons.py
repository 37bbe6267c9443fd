"""A lesson: planning it, the teacher's desk, and the projector's board."""

import secrets
import time
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from assistant.classroom import lessons, seating
from assistant.decks.facts import facts_of
from assistant.decks.model import Deck
from assistant.errors import InputError
from assistant.games.game import Game
from assistant.games.registry import GAMES, game_named
from assistant.store.classes import Pupil
from assistant.tables.table import Table
from assistant.web.context import library, room, sharing
from assistant.web.options import chosen_options, game_and_deck, players_served

ABSENT = "absent"
USUAL_MINUTES = 15
LARGEST_LIKELY_TABLE = 6

blueprint = Blueprint("lessons", __name__)


@blueprint.get("/classes/<int:class_id>")
def plan(class_id: int) -> str:
    classes = library().store.classes
    school_class = classes.get(class_id)
    game, deck = game_and_deck(request.args)
    decks = [deck for deck in library().decks() if not game.objection(facts_of(deck))]
    present = school_class.present
    size = request.args.get("size", _likely_size(game, deck, len(present)), type=int)
    size = min(max(size, game.fewest_players), game.most_players)
    seed = request.args.get("seed", secrets.randbelow(10**6), type=int)
    tables = _as_seated(present, request.args) or seating.at_random(present, size, game.fewest_players, seed)
    needs = []
    for pupils in tables:
        try:
            needs.append(game.prepare(facts_of(deck), len(pupils)).sets)
        except InputError:
            # Starting will say why, by when the teacher may have moved someone.
            needs.append(1)
    printed = library().store.printed.likely_sets(deck, sum(needs))
    letters = seating.sets_for([*needs, 1], printed)
    return render_template(
        "lessons/plan.html",
        school_class=school_class,
        games=GAMES.values(),
        game=game,
        decks=decks,
        deck=deck,
        size=size,
        seed=seed,
        # One spare table, to move pupils to by hand.
        tables=list(zip([*tables, []], letters, strict=True)),
        printed=printed,
        sets_needed=sum(needs),
        running=[(each, classes.get(each.class_id)) for each in classes.running_lessons()],
        options={"minutes": USUAL_MINUTES} | _options_changed(game, request.args),
    )


@blueprint.post("/classes/<int:class_id>/plan")
def replan(class_id: int) -> ResponseReturnValue:
    """Shows the plan again after one change, keeping every choice that still makes sense."""
    _take_register(class_id)
    form = request.form
    names = ["game"] if "shuffle" in form else ["game", "seed"]
    # What was chosen for another game gives way to this game's own.
    if form.get("for") == form.get("game"):
        names += ["deck", "size", *(name for name in form if name.startswith("option-"))]
        if "shuffle" not in form and form.get("seated") == form.get("size"):
            names += [name for name in form if name.startswith("pupil-")]
    kept: dict[str, Any] = {name: form.get(name) for name in names}
    return redirect(url_for(".plan", class_id=class_id, **kept), 303)


@blueprint.post("/classes/<int:class_id>/lessons")
def start(class_id: int) -> ResponseReturnValue:
    _take_register(class_id)
    form = request.form
    game, deck = game_named(form.get("game", "")), library().deck(form.get("deck", ""))
    present = library().store.classes.get(class_id).present
    places = {pupil: form.get(f"pupil-{pupil.id}", type=int) for pupil in present}
    plans = [
        lessons.TablePlan(
            number,
            [pupil for pupil in present if places[pupil] == number],
            "".join(filter(str.isalnum, form.get(f"set-{number}", "").upper())),
        )
        for number in sorted({place for place in places.values() if place})
    ]
    lesson_id = lessons.start_lesson(room(), class_id, game, deck, chosen_options(game, form), plans)
    return redirect(url_for(".desk", lesson_id=lesson_id), 303)


@blueprint.get("/lessons/<int:lesson_id>")
def desk(lesson_id: int) -> ResponseReturnValue:
    return _show("desk", lesson_id)


@blueprint.get("/lessons/<int:lesson_id>/board")
def board(lesson_id: int) -> ResponseReturnValue:
    return _show("board", lesson_id)


@blueprint.post("/lessons/<int:lesson_id>/rounds")
def next_round(lesson_id: int) -> Response:
    lessons.next_round(lessons.running_tables(room(), lesson_id), request.form.get("after", 0, type=int))
    # The last book shown would otherwise be there for anyone to claim in the new round.
    room().clear_stations(lesson_id)
    return Response(status=204)


@blueprint.post("/lessons/<int:lesson_id>/rounds/back")
def go_back(lesson_id: int) -> Response:
    lessons.go_back(lessons.running_tables(room(), lesson_id), request.form.get("after", 0, type=int))
    room().clear_stations(lesson_id)
    return Response(status=204)


@blueprint.post("/lessons/<int:lesson_id>/stop")
def stop_round(lesson_id: int) -> Response:
    lessons.stop_round(lessons.running_tables(room(), lesson_id))
    return Response(status=204)


@blueprint.post("/lessons/<int:lesson_id>/timer")
def timer(lesson_id: int) -> Response:
    minutes = request.form.get("minutes", type=int)
    if minutes is None:
        raise InputError("Type a whole number of minutes, or 0 for no timer.")
    lessons.set_timer(lessons.running_tables(room(), lesson_id), minutes)
    return Response(status=204)


@blueprint.post("/lessons/<int:lesson_id>/seats")
def seat(lesson_id: int) -> Response:
    form = request.form
    lessons.seat_late(room(), lesson_id, form.get("pupil", 0, type=int), form.get("table", 0, type=int))
    return Response(status=204)


@blueprint.post("/lessons/<int:lesson_id>/end")
def end(lesson_id: int) -> ResponseReturnValue:
    room().end_lesson(lesson_id)
    return redirect(url_for("reports.debrief", lesson_id=lesson_id), 303)


def _likely_size(game: Game[Any], deck: Deck, pupils: int) -> int:
    """The usual table, or a larger one if that makes the printed sets go round, as far as the deck serves."""
    sets = len(library().store.printed.of_deck(deck.id))
    wanted = max(game.usual_players, -(-pupils // sets) if sets else 0)
    # So few sets are a trial print, or were photocopied.
    return players_served(game, deck, wanted if wanted <= LARGEST_LIKELY_TABLE else game.usual_players)


def _as_seated(present: Sequence[Pupil], choices: Mapping[str, str]) -> list[list[Pupil]]:
    """The tables that the teacher had already made, or none if they would leave someone out."""
    tables = [
        [pupil for pupil in present if choices.get(f"pupil-{pupil.id}") == str(number + 1)]
        for number in range(len(present) + 1)
    ]
    return [table for table in tables if table] if sum(map(len, tables)) == len(present) else []


def _options_changed(game: Game[Any], choices: Mapping[str, str]) -> dict[str, object]:
    chosen = chosen_options(game, choices)
    return {
        option.id: value
        for option in game.options
        if type(value := chosen.get(option.id)) is type(option.default)
        and (value != option.default or option.id == "minutes")
    }


def _how_to_deal(tables: Sequence[Table]) -> str:
    """What every table needs to hear, which is nothing if they differ."""
    try:
        ways = {
            each.round.game.prepare(facts_of(each.deck), len(each.names), each.round.setup.options)
            for each in tables
        }
    except InputError:
        # The round was set up under an earlier version's rules.
        return ""
    said = {f"{way.take_out} {way.deal}" for way in ways}
    return said.pop() if len(said) == 1 else ""


def _take_register(class_id: int) -> None:
    classes = library().store.classes
    pupils = classes.get(class_id).pupils
    classes.mark_absent(
        class_id, {each.id for each in pupils if request.form.get(f"pupil-{each.id}") == ABSENT}
    )


def _show(view: str, lesson_id: int) -> ResponseReturnValue:
    """The whole page, or with ?live the part of it that changes."""
    classes = library().store.classes
    lesson, tables = classes.lesson(lesson_id), room().tables(lesson_id)
    if not tables:
        return redirect(url_for("reports.debrief", lesson_id=lesson_id))
    ends_at, school_class = lessons.ends_at(tables), classes.get(lesson.class_id)
    return render_template(
        f"lessons/{view}{'_live' if 'live' in request.args else ''}.html",
        lesson=lesson,
        name=school_class.name,
        unseated=lessons.unseated(school_class.pupils, tables),
        with_room=lessons.with_room(tables),
        out_of_time=any(map(lessons.out_of_time, tables)),
        tables=tables,
        ahead=lessons.ahead(tables),
        waiting=lessons.waiting_ahead(tables),
        all_may_go_back=lessons.all_may_go_back(tables),
        may_go_back=partial(lessons.may_go_back, room()),
        round_number=lessons.round_of(tables),
        seconds_left=ends_at and max(0, ends_at - time.time()),
        standings=lessons.standings(tables),
        sharing=sharing(),
        how_to_deal=_how_to_deal(tables) if view == "board" else "",
    )
