"""Gymnasium environments, in which an agent seeks a hidden fleet and nobody shoots back.

The observation has the shape (3, height, width), and holds 0 or 1. Its planes are the misses, the hits
on ships not known to be sunk, and the cells of sunk ships. The action for (x, y) is y * width + x.

An episode is kept here as its seed and its actions. The child process plays it.
"""

import operator
from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._child import InputError, call

Reward = Literal["shots", "skill"]
Observation = NDArray[np.float32]
Info = dict[str, Any]
Outcome = dict[str, Any]
# An episode so far: its seed, a colon, and two hexadecimal digits for each action.
History = str

_PLANE_MARKS = np.frombuffer(b"oX#", np.uint8).reshape(3, 1, 1)
_OPEN_MARK = ord(".")
_HEXADECIMAL = [f"{byte:02x}" for byte in range(256)]
# The fields of an outcome that go into `info` as they are.
_INFO_TYPES = {"text": object, "shots": np.int64, "illegal": np.bool_, "estimated": np.bool_}


def board_rows(observation: Observation) -> list[str]:
    """Returns an observation as the rows that `analyze` takes."""
    marks = np.where(observation.any(axis=0), _PLANE_MARKS.ravel()[observation.argmax(axis=0)], _OPEN_MARK)
    return [row.tobytes().decode() for row in marks]


def _new_history(rng: np.random.Generator) -> History:
    return f"{rng.integers(2**63)}:"


def _extended(history: History, action: int) -> History:
    # No board has a cell 255, so it stands for every action that does not fit in a byte.
    return history + _HEXADECIMAL[action if 0 <= action < 255 else 255]


class _Game:
    """A game with its parameters and reward fixed."""

    def __init__(self, name: str, reward: Reward, render_mode: str | None, parameters: dict[str, Any]) -> None:
        if render_mode not in (None, "ansi"):
            raise InputError(f'render_mode is {render_mode!r}: choose "ansi", or leave it out')
        self.setting = {"game": name, "reward": reward, "parameters": parameters}
        description = call("describe", self.setting)
        self.width: int = description["width"]
        self.height: int = description["height"]
        self.rules: str = description["rules"]

    def observation_space(self) -> "spaces.Space[Any]":
        return spaces.Box(0, 1, (len(_PLANE_MARKS), self.height, self.width), np.float32)

    def action_space(self) -> "spaces.Space[Any]":
        return spaces.Discrete(self.width * self.height)

    def play(self, histories: list[History]) -> list[Outcome]:
        """Returns the outcome of each history's last action."""
        outcomes: list[Outcome] = call("play", {"setting": self.setting, "histories": histories})
        return outcomes

    def arrays(self, outcomes: Sequence[Outcome]) -> tuple[Observation, NDArray[np.int8]]:
        """Returns a batch of observations, and one of action masks."""
        boards = "".join([outcome["board"] for outcome in outcomes])
        marks = np.frombuffer(boards.encode(), np.uint8).reshape(len(outcomes), -1)
        planes = marks.reshape(-1, 1, self.height, self.width) == _PLANE_MARKS
        return planes.astype(np.float32), (marks == _OPEN_MARK).view(np.int8)


def _ended(outcome: Outcome) -> bool:
    return bool(outcome["terminated"] or outcome["truncated"])


class PeriscopeEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One game. Other keyword arguments are its parameters, named as in the REST API.

    `reward` is "shots", -1 for each, or "skill": 100 for a best cell and 0 on average for a random one.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self, game: str = "submarine", reward: Reward = "shots", render_mode: str | None = None, **parameters: Any
    ) -> None:
        self._game = _Game(game, reward, render_mode, parameters)
        self._history: History | None = None
        self._outcome: Outcome | None = None
        self.render_mode = render_mode
        self.observation_space = self._game.observation_space()
        self.action_space = self._game.action_space()
        self.width = self._game.width
        self.height = self._game.height
        # The rule prompt, for an agent that reads.
        self.rules = self._game.rules

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        return self._observe(self._play(_new_history(self.np_random)))

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        if self._history is None or _ended(self._latest()):
            raise ResetNeeded("no episode is in progress: call reset()")
        outcome = self._play(_extended(self._history, operator.index(action)))
        observation, info = self._observe(outcome)
        return observation, float(outcome["reward"]), outcome["terminated"], outcome["truncated"], info

    def render(self) -> Any:  # noqa: ANN401
        """Returns the text state, in render mode "ansi"."""
        return self._latest()["text"] if self.render_mode else None

    def action_masks(self) -> NDArray[np.bool_]:
        """Returns the legal actions, as sb3-contrib's MaskablePPO asks for them."""
        _, [mask] = self._game.arrays([self._latest()])
        return np.asarray(mask, np.bool_)

    def _latest(self) -> Outcome:
        if self._outcome is None:
            raise ResetNeeded("no episode has begun: call reset()")
        return self._outcome

    def _play(self, history: History) -> Outcome:
        [outcome] = self._game.play([history])
        # Nothing changes until the child has answered, so a step that raised can be tried again.
        self._history = history
        self._outcome = outcome
        return outcome

    def _observe(self, outcome: Outcome) -> tuple[Observation, Info]:
        observations, masks = self._game.arrays([outcome])
        info = {name: outcome[name] for name in _INFO_TYPES}
        info["action_mask"] = masks[0]
        return observations[0], info


class PeriscopeVectorEnv(VectorEnv[Observation, NDArray[np.integer[Any]], NDArray[Any]]):
    """Many games, stepped in one request. It plays exactly as a SyncVectorEnv of PeriscopeEnv would.

    A game that has ended is reset by the next step, which ignores its action and gives it a reward of 0.
    """

    metadata = {**PeriscopeEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        game: str = "submarine",
        reward: Reward = "shots",
        render_mode: str | None = None,
        **parameters: Any,
    ) -> None:
        if num_envs < 1:
            raise InputError(f"num_envs is {num_envs}: it must be 1 or more")
        self._game = _Game(game, reward, render_mode, parameters)
        self._generators = [seeding.np_random()[0] for _ in range(num_envs)]
        self._histories: list[History] = []
        self._outcomes: list[Outcome] = []
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = self._game.observation_space()
        self.single_action_space = self._game.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Resets every game, or those in options["reset_mask"]. One seed gives the i-th game seed + i."""
        if seed is None:
            seed = [None] * self.num_envs
        elif isinstance(seed, int):
            super().reset(seed=seed)
            seed = range(seed, seed + self.num_envs)
        chosen = (options or {}).get("reset_mask", [True] * self.num_envs)
        if len(seed) != self.num_envs or len(chosen) != self.num_envs:
            raise InputError(f"a list of seeds, or a reset_mask, needs {self.num_envs} entries")
        if not self._histories and not all(chosen):
            raise ResetNeeded("the first reset() must reset every game")

        histories = []
        for i, own_seed in enumerate(seed):
            if chosen[i] and own_seed is not None:
                self._generators[i], _ = seeding.np_random(own_seed)
            histories.append(_new_history(self._generators[i]) if chosen[i] else self._histories[i])
        return self._play(histories)

    def step(
        self, actions: NDArray[np.integer[Any]]
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        if not self._histories:
            raise ResetNeeded("no episode has begun: call reset()")
        actions = np.asarray(actions)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise InputError(f"actions must be {self.num_envs} integers, not {actions.dtype} of shape {actions.shape}")
        games = zip(self._histories, self._outcomes, self._generators, actions.tolist(), strict=True)
        observations, info = self._play(
            [_new_history(rng) if _ended(last) else _extended(history, action) for history, last, rng, action in games]
        )
        rewards = self._column("reward", np.float64)
        return observations, rewards, self._column("terminated", np.bool_), self._column("truncated", np.bool_), info

    def render(self) -> Any:  # noqa: ANN401
        """Returns each game's text state, in render mode "ansi"."""
        return tuple(self._column("text", object)) if self.render_mode else None

    def _column(self, name: str, dtype: type) -> NDArray[Any]:
        return np.array([outcome[name] for outcome in self._outcomes], dtype)

    def _play(self, histories: list[History]) -> tuple[Observation, Info]:
        self._outcomes = self._game.play(histories)
        self._histories = histories
        observations, masks = self._game.arrays(self._outcomes)
        info = {name: self._column(name, dtype) for name, dtype in _INFO_TYPES.items()}
        info["action_mask"] = masks
        # Gymnasium's "_name" says which games have a value for "name".
        return observations, info | {f"_{name}": np.ones(self.num_envs, np.bool_) for name in info}


def register() -> None:
    """Registers Submarine-v0, Battleship-v0 and Identifier-v0."""
    for title in ("Submarine", "Battleship", "Identifier"):
        gymnasium.register(
            f"{title}-v0",
            entry_point=f"{__name__}:PeriscopeEnv",
            vector_entry_point=f"{__name__}:PeriscopeVectorEnv",
            kwargs={"game": title.lower()},
        )
