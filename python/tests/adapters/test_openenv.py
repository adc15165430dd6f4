import socket
import threading

import gymnasium
import httpx
import pytest
import uvicorn
from openenv.core import GenericEnvClient

import periscope_games as pg
from periscope_games.openenv import app

PARAMETERS = {"width": 6, "height": 5, "ships": [3, 2]}


@pytest.fixture(scope="module")
def url():
    server = uvicorn.Server(uvicorn.Config(app("battleship", **PARAMETERS), log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        serving = threading.Thread(target=server.run, args=[[listener]])
        serving.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        serving.join()


def test_a_session_plays_as_the_environment_does_beside_another(url):
    env = gymnasium.make("periscope_games:Battleship-v0", reward="skill", **PARAMETERS)
    env.reset(seed=1)
    with GenericEnvClient(base_url=url).sync() as client, GenericEnvClient(base_url=url).sync() as other:
        result = client.reset(seed=1)
        assert "Battleship" in result.observation["rules"]
        while not result.done:
            other.reset()
            cell = pg.analyze(result.observation["board"], "battleship", **PARAMETERS)["best"][0]
            result = client.step(cell)
            _, reward, terminated, _, info = env.step(cell["y"] * 6 + cell["x"])
            assert (result.reward, result.done, result.observation["text"]) == (reward, terminated, info["text"])
            assert reward == 100
        assert client.state()["step_count"] == info["shots"]


def test_a_column_past_the_edge_is_illegal(url):
    with GenericEnvClient(base_url=url).sync() as client:
        client.reset()
        result = client.step({"x": 6, "y": 0})
    assert result.observation["illegal"] and result.reward <= -100


def test_a_step_over_plain_http_says_what_to_use(url):
    reply = httpx.post(f"{url}/step", json={"action": {"x": 0, "y": 0}})
    assert reply.status_code == 409 and "/ws" in reply.text
