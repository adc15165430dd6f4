"""The position test as a verifiers task set: vf-eval periscope-taskset

It is a package of its own because verifiers finds a task set only by a top-level module's name.
"""

from collections.abc import Iterator
from typing import Any, Literal

import verifiers.v1 as vf
from verifiers.v1.harnesses.null import NullHarness

import periscope_games as pg

# verifiers takes the harness that is exported here as the default. This one only chats, and its own gives a shell.
__all__ = ["NullHarness", "PeriscopeTaskset"]


class PeriscopeConfig(vf.TasksetConfig):
    """The arguments of `periscope_games.positions`."""

    game: str | None = None
    """submarine (the default), battleship or identifier."""
    ask: Literal["shot", "chances"] = "shot"
    """Periscope's task. verifiers has taken the name `task`."""
    split: Literal["train", "test"] = "train"
    """Train on one, and evaluate on the other."""
    seed: str | int = "1"
    """Decides the positions."""
    count: int = 1000
    """How many positions the set holds."""
    options: dict[str, Any] = {}  # noqa: RUF012
    """Any other arguments, as in {"level": [1, 2], "answer": "reason-first", "width": 8}."""


class PeriscopeData(vf.TaskData):
    position: dict[str, Any]


class PeriscopeTask(vf.Task[PeriscopeData]):
    @vf.reward
    async def answer(self, trace: vf.Trace) -> float:
        return pg.score(self.data.position, trace.last_reply)

    @vf.metric
    async def figures(self, trace: vf.Trace) -> dict[str, float]:
        grade: dict[str, Any] = dict(pg.grade(self.data.position, trace.last_reply))
        figures = {name: float(grade[name]) for name in ("skill", "error", "solved") if name in grade}
        return figures | {"legal": float("rejected" not in grade)}


class PeriscopeTaskset(vf.Taskset[PeriscopeTask, PeriscopeConfig]):
    def load(self) -> Iterator[PeriscopeTask]:
        config = self.config
        positions = pg.positions(config.game, config.ask, config.split, config.seed, config.count, **config.options)
        for position in positions:
            system, user = (message["content"] for message in position.pop("messages"))
            data = PeriscopeData(id=str(position["id"]), system_prompt=system, prompt=user, position=position)
            yield PeriscopeTask(data, config.task)
