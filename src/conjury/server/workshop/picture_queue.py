"""Uploaded pictures are decoded in another process, so that a bad one cannot harm the server."""

from functools import partial

from conjury.engine.errors import CardFileError
from conjury.server.jobs import JobFailure, JobQueue
from conjury.server.refusal import Refusal
from conjury.server.workshop.pictures import cleaned

_SECONDS = 30


class PictureQueue:
    def __init__(self, most_waiting: int) -> None:
        self._most_waiting = most_waiting
        self._jobs = JobQueue("pictures", 1)

    async def cleaned(self, content: bytes, name: str) -> bytes:
        if self._jobs.waiting >= self._most_waiting:
            raise Refusal(429, f"The server reads at most {self._most_waiting} pictures at once.")
        try:
            outcome = await self._jobs.run(partial(_cleaned_or_fault, content, name), _SECONDS)
        except JobFailure as failure:
            raise Refusal(503, f"The picture was not read: {failure}.") from None
        if isinstance(outcome, str):
            raise Refusal(422, outcome)
        return outcome

    def close(self) -> None:
        self._jobs.close()


def _cleaned_or_fault(content: bytes, name: str) -> bytes | str:
    try:
        return cleaned(content, name)
    except CardFileError as error:
        return str(error)
