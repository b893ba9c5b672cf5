"""Reviews: asking for one, its page, and trying a mistake again."""

import asyncio

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from conjury.coach import Mistake, Review
from conjury.engine.words import Cast
from conjury.server.refusal import Refusal
from conjury.server.study.reel import Reel
from conjury.server.web import exercises
from conjury.server.web.chart import bars_of, chart_of
from conjury.server.web.context import body_of, limits_of, reel_of, study_of
from conjury.server.web.replays import own_seats, seat_in
from conjury.server.web.site import page
from conjury.server.web.skin import skin_of

router = APIRouter()


@router.get("/api/replays/{reel_id}/review")
async def read_review(request: Request) -> Response:
    return JSONResponse(await study_of(request).reviews.status(await reel_of(request)))


@router.post("/api/replays/{reel_id}/review")
async def ask_for_review(request: Request) -> Response:
    reel, reviews = await reel_of(request), study_of(request).reviews
    await reviews.ask(reel)
    status = await reviews.status(reel)
    return JSONResponse(status, 200 if status["status"] == "done" else 202)


@router.get("/r/{reel_id}/review")
async def review_page(request: Request) -> Response:
    """Its script asks for a missing review, so that a link's preview starts no work."""
    reel = await reel_of(request)
    review, seat = await study_of(request).reviews.kept(reel), await seat_in(request, reel)
    own = await own_seats(request, reel)
    return page(
        request,
        "review.html",
        reel=reel,
        box=reel.kit.box,
        seat=seat,
        cast=Cast(reel.names, own[0] if len(own) == 1 else None),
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


def _next_mistake(reel: Reel, review: Review, mistake: Mistake) -> str | None:
    own = review.costliest(mistake.seat, len(review.mistakes))
    later = own[own.index(mistake) + 1 :]
    return f"/r/{reel.id}/review/{later[0].ply}" if later else None


@router.get("/r/{reel_id}/review/{ply}")
async def retry_page(request: Request) -> Response:
    reel = await reel_of(request)
    review = await study_of(request).reviews.kept(reel)
    if review is None:
        return RedirectResponse(f"/r/{reel.id}/review", 303)
    mistake = _mistake(request, review)
    return page(
        request,
        "retry.html",
        reel=reel,
        box=reel.kit.box,
        aid=skin_of(reel.kit).extra("aid.html"),
        mistake=mistake,
        following=_next_mistake(reel, review, mistake),
    )


@router.post("/r/{reel_id}/review/{ply}")
async def retry(request: Request) -> Response:
    reel, body = await reel_of(request), await body_of(request)
    mistake = _mistake(request, await study_of(request).reviews.kept(reel))
    _, attempt = exercises.gestures_in(body, limits_of(request))
    return JSONResponse(await asyncio.to_thread(exercises.retry, reel, mistake, attempt))
