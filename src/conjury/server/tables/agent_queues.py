"""The decisions of the host's agents. Each has its own processes, so that it holds up no other."""

from functools import partial

from conjury.engine import Perspective
from conjury.server import worker
from conjury.server.jobs import JobFailure, JobQueue
from conjury.server.settings import Settings
from conjury.server.tables.loaded_games import LoadedGame


class AgentQueues:
    def __init__(self, settings: Settings) -> None:
        self._overrun = settings.limits.agent_seconds
        self.queues = {
            entrant: JobQueue("bots", settings.limits.agent_workers)
            for entrant in settings.agents.entrants.values()
        }

    async def choose(
        self, loaded: LoadedGame, seen: Perspective, entrant: str, seed: int, seconds: float
    ) -> tuple[int, float]:
        """The agent's legal move, and how long it thought. Anything else is a `JobFailure`."""
        packed = worker.pack(seen)
        job = partial(worker.ask_agent, loaded.pickled_game, packed, entrant, seed, seconds)
        answer = await self.queues[entrant].run(job, seconds + self._overrun)
        if isinstance(answer, str):
            raise JobFailure(answer)
        return answer
