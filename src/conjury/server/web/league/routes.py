"""All the league's routes."""

from fastapi import APIRouter

from conjury.server.web.league import challenging, export, front, organising, players, tournaments

router = APIRouter()
for module in (front, challenging, players, tournaments, organising, export):
    router.include_router(module.router)
