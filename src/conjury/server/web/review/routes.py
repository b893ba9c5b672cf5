"""Reviews: asking for one, its page, and trying a mistake again."""

import asyncio

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from conjury.coach import Mistake, Review
from conjury.server.refusal import Refusal
from conjury.server.study.replay import ReplayedGame
from conjury.server.web.board.renderer import renderer_of
from conjury.server.web.common.context import body_of, limits_of, replay_of, study_of
from conjury.server.web.common.responses import page
from conjury.server.web.learn import exercises
from conjury.server.web.replay.routes import own_seats, seat_in
from conjury.server.web.review.chart import bars_of, chart_of

router = APIRouter()


@router.get("/api/replays/{replay_id}/review")
async def read_review(request: Request) -> Response:
    return JSONResponse(await study_of(request).reviews.status(await replay_of(request)))


@router.post("/api/replays/{replay_id}/review")
async def ask_for_review(request: Request) -> Response:
    replay, reviews = await replay_of(request), study_of(request).reviews
    await reviews.ask(replay)
    status = await reviews.status(replay)
    return JSONResponse(status, 200 if status["status"] == "done" else 202)


@router.get("/r/{replay_id}/review")
async def review_page(request: Request) -> Response:
    """Its script asks for a missing review, so that a link's preview starts no work."""
    replay = await replay_of(request)
    review, seat = await study_of(request).reviews.kept(replay), await seat_in(request, replay)
    own = await own_seats(request, replay)
    return page(
        request,
        "review/page.html",
        replay=replay,
        box=replay.loaded.box,
        seat=seat,
        cast=replay.result_names(own[0] if len(own) == 1 else None),
        review=review,
        chart=review and chart_of(review, seat),
        bars=review and bars_of(review, seat),
    )


def _mistake(request: Request, review: Review | None) -> Mistake:
    wanted = request.path_params["ply"]
    for mistake in review.mistakes if review else ():
        if str(mistake.ply) == wanted:
            return mistake
    raise Refusal(404, "The review found no mistake at that move.")


def _next_mistake(replay: ReplayedGame, review: Review, mistake: Mistake) -> str | None:
    own = review.costliest(mistake.seat, len(review.mistakes))
    later = own[own.index(mistake) + 1 :]
    return f"/r/{replay.id}/review/{later[0].ply}" if later else None


@router.get("/r/{replay_id}/review/{ply}")
async def retry_page(request: Request) -> Response:
    replay = await replay_of(request)
    review = await study_of(request).reviews.kept(replay)
    if review is None:
        return RedirectResponse(f"/r/{replay.id}/review", 303)
    mistake = _mistake(request, review)
    return page(
        request,
        "review/retry.html",
        replay=replay,
        box=replay.loaded.box,
        aid=renderer_of(replay.loaded).extra("aid.html"),
        mistake=mistake,
        following=_next_mistake(replay, review, mistake),
    )


@router.post("/r/{replay_id}/review/{ply}")
async def retry(request: Request) -> Response:
    replay, body = await replay_of(request), await body_of(request)
    mistake = _mistake(request, await study_of(request).reviews.kept(replay))
    _, attempt = exercises.gestures_in(body, limits_of(request))
    return JSONResponse(await asyncio.to_thread(exercises.retry, replay, mistake, attempt))
