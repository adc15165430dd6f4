"""Whole games behind an OpenEnv server: python -m periscope_games.openenv"""

import argparse
import json
import uuid
from typing import Any

import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from gymnasium.error import ResetNeeded
from openenv.core.env_server import Action, Environment, Observation, State, create_app
from openenv.core.env_server.types import EnvironmentMetadata
from pydantic import Field

from ._child import InputError
from .envs import PeriscopeEnv, Reward, board_rows


class Shot(Action):
    x: int = Field(description="The column, from 0 at the left")
    y: int = Field(description="The row, from 0 at the top")


class View(Observation):
    rules: str | None = Field(description="The rules, after a reset")
    text: str = Field(description="The state, as a model is shown it")
    board: list[str] = Field(description="Rows of . open, o miss, X hit and # sunk")
    shots: int = Field(description="Legal shots so far")
    illegal: bool = Field(description="Whether the last shot was refused")
    truncated: bool = Field(description="Whether too many illegal shots ended the game")


class PeriscopeEnvironment(Environment[Shot, View, State]):
    """The arguments are those of PeriscopeEnv."""

    SUPPORTS_CONCURRENT_SESSIONS = True

    def __init__(self, game: str = "submarine", reward: Reward = "skill", **parameters: Any) -> None:
        super().__init__()
        self._env = PeriscopeEnv(game, reward, **parameters)
        self._state = State()

    # With no **kwargs, OpenEnv drops the arguments that these methods do not take.
    def reset(self, seed: int | None = None, episode_id: str | None = None) -> View:
        observation, info = self._env.reset(seed=seed)
        self._state = State(episode_id=episode_id or str(uuid.uuid4()))
        return View(
            rules=self._env.rules,
            text=info["text"],
            board=board_rows(observation),
            shots=0,
            illegal=False,
            truncated=False,
        )

    def step(self, action: Shot) -> View:
        # Without this check, a column past the edge would be a cell of the next row.
        on_board = 0 <= action.x < self._env.width and 0 <= action.y < self._env.height
        cell = action.y * self._env.width + action.x if on_board else -1
        observation, reward, terminated, truncated, info = self._env.step(cell)
        self._state.step_count += 1
        return View(
            rules=None,
            text=info["text"],
            board=board_rows(observation),
            shots=info["shots"],
            illegal=info["illegal"],
            truncated=truncated,
            reward=reward,
            done=terminated or truncated,
        )

    @property
    def state(self) -> State:
        return self._state

    def get_metadata(self) -> EnvironmentMetadata:
        return EnvironmentMetadata(name="periscope", description=self._env.rules)


def app(game: str = "submarine", reward: Reward = "skill", sessions: int = 256, **parameters: Any) -> FastAPI:
    """Returns a server of up to `sessions` games at once."""

    def new_environment() -> PeriscopeEnvironment:
        return PeriscopeEnvironment(game, reward, **parameters)

    def explain_no_game(request: Request, error: Exception) -> JSONResponse:
        return JSONResponse({"detail": "OpenEnv keeps no game between HTTP requests: connect to /ws"}, 409)

    # A bad setting is refused now, and not when the first client comes.
    new_environment()
    server: FastAPI = create_app(new_environment, Shot, View, env_name="periscope", max_concurrent_envs=sessions)
    server.add_exception_handler(ResetNeeded, explain_no_game)
    return server


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--game", default="submarine", help="submarine, battleship or identifier")
    parser.add_argument("--parameters", type=json.loads, default={}, help='the game\'s, as in {"width":8}')
    parser.add_argument("--reward", default="skill", help="skill or shots")
    parser.add_argument("--sessions", type=int, default=256, help="the most games at once")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    parser.add_argument("--port", type=int, default=8000, help="the port to listen on")
    given = parser.parse_args()
    if not isinstance(given.parameters, dict):
        parser.error("--parameters must be a JSON object")
    try:
        server = app(given.game, given.reward, given.sessions, **given.parameters)
    except InputError as error:
        parser.error(str(error))
    uvicorn.run(server, host=given.host, port=given.port)


if __name__ == "__main__":
    main()
