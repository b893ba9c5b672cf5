"""Sampled worlds that keep to a deadline."""

from __future__ import annotations

from conjury.engine import Knowledge, Rng, State
from conjury.engine.core.deadline import Deadline


class TimedKnowledge(Knowledge):
    """Once the deadline has passed, a move in any of its samples raises `OutOfTime`."""

    def __init__(self, knowledge: Knowledge, deadline: Deadline) -> None:
        self.knowledge = knowledge
        self.deadline = deadline

    def sample(self, rng: Rng) -> State:
        world = self.knowledge.sample(rng)
        world.deadline = self.deadline
        self.deadline.postpone_look()
        return world
