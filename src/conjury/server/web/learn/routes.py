"""The Learn pages. A lesson is not stored: its page sends all the learner's moves each time."""

import asyncio

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from conjury import coach
from conjury.engine import ConjuryError
from conjury.server.refusal import Refusal
from conjury.server.store import lessons
from conjury.server.tables.loaded_games import load_new_game
from conjury.server.web.board.renderer import renderer_of
from conjury.server.web.common.context import body_of, limits_of, store_of
from conjury.server.web.common.responses import box_of, page, shelf
from conjury.server.web.common.visitor import enrol, visitor_of
from conjury.server.web.learn import exercises

router = APIRouter(prefix="/learn")


def _lesson(request: Request) -> coach.Lesson:
    try:
        return coach.find_lesson(box_of(request).name, request.path_params["lesson"])
    except ConjuryError as error:
        raise Refusal(404, str(error)) from error


@router.get("")
async def contents(request: Request) -> Response:
    owner = visitor_of(request).person
    done = await store_of(request).ask(lambda connection: lessons.finished(connection, owner))
    return page(request, "learn/page.html", shelf=shelf(), done=done)


@router.get("/{name}/{lesson}")
async def lesson_page(request: Request) -> Response:
    lesson = _lesson(request)
    loaded, course = load_new_game(lesson.game, lesson.options), coach.lessons(lesson.game)
    number = course.index(lesson) + 1
    return page(
        request,
        "learn/lesson.html",
        box=loaded.box,
        aid=renderer_of(loaded).extra("aid.html"),
        lesson=lesson,
        number=number,
        count=len(course),
        following=course[number] if number < len(course) else None,
    )


@router.post("/{name}/{lesson}")
async def attempt(request: Request) -> Response:
    lesson = _lesson(request)
    made, gesture = exercises.gestures_in(await body_of(request), limits_of(request))
    answer = await asyncio.to_thread(exercises.lesson, lesson, made, gesture)
    if answer["done"] and visitor_of(request).has_cookie:
        owner = await enrol(request)
        await store_of(request).run(lambda c: lessons.finish(c, owner, lesson.game, lesson.id))
    return JSONResponse(answer)
