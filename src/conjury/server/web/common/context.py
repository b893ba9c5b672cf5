"""What routes and sockets read from a request."""

from starlette.requests import HTTPConnection, Request

from conjury.engine import Json
from conjury.engine.plaintext import without_controls
from conjury.engine.wording import unknown
from conjury.server.agents import Agents
from conjury.server.refusal import Refusal
from conjury.server.settings import Limits
from conjury.server.store import Store
from conjury.server.study.replay import ReplayedGame
from conjury.server.study.services import StudyServices
from conjury.server.tables.registry import TableRegistry
from conjury.server.tables.table import Table
from conjury.server.web.common.bodies import read_json
from conjury.server.web.common.guards import host_name

LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "::1"})


def registry_of(connection: HTTPConnection) -> TableRegistry:
    registry: TableRegistry = connection.app.state.registry
    return registry


def limits_of(connection: HTTPConnection) -> Limits:
    return registry_of(connection).settings.limits


def agents_of(connection: HTTPConnection) -> Agents:
    return registry_of(connection).settings.agents


def store_of(connection: HTTPConnection) -> Store:
    return registry_of(connection).store


def study_of(connection: HTTPConnection) -> StudyServices:
    study: StudyServices = connection.app.state.study
    return study


async def replay_of(connection: HTTPConnection) -> ReplayedGame:
    return await study_of(connection).library.find(connection.path_params["replay_id"])


async def table_of(connection: HTTPConnection) -> Table:
    return await registry_of(connection).find(connection.path_params["table_id"])


async def body_of(request: Request) -> Json:
    return await read_json(request, limits_of(request).body_bytes)


def shared_address(connection: HTTPConnection) -> str:
    """This server's address as a friend should type it."""
    host = connection.headers.get("host", "")
    share_url = registry_of(connection).settings.share_url
    if share_url and (host_name(host) in LOOPBACK_NAMES or share_url.endswith(f"//{host}")):
        return share_url
    return f"{'https' if connection.url.is_secure else 'http'}://{host}"


def number_in(connection: HTTPConnection, name: str) -> int | str | None:
    """A parameter of the query. What is no number stays text, for the caller's check to quote."""
    text = connection.query_params.get(name)
    return int(text) if text and text.isdecimal() and len(text) < 12 else text


def check_fields(body: Json, *known: str) -> None:
    """For a body with optional fields, where a misspelt one would otherwise go unnoticed."""
    for field in body:
        if field not in known:
            raise Refusal(422, unknown(field, "a field of this request", known))


def text_in(body: Json, field: str) -> str:
    text = body.get(field)
    if not isinstance(text, str):
        raise Refusal(422, f'"{field}" must be text.')
    return without_controls(text)


def ply_in(message: Json) -> int:
    ply = message.get("ply")
    if type(ply) is not int:
        raise Refusal(422, '"ply" must be the whole number that the table last showed.')
    return ply


def moves_in(message: Json, limits: Limits) -> list[str]:
    if ("move" in message) == ("moves" in message):
        raise Refusal(422, 'Give either "move" or "moves".')
    moves = [message["move"]] if "move" in message else message["moves"]
    if not isinstance(moves, list) or not moves or not all(isinstance(m, str) for m in moves):
        raise Refusal(422, '"move" is a move\'s name, and "moves" a list of one or more names.')
    if len(moves) > limits.moves_at_once:
        raise Refusal(422, f"Too many moves at once: the limit is {limits.moves_at_once}.")
    return moves
