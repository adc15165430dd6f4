import base64
import io
import json

import inspect_ai
import pytest
from PIL import Image, ImageColor

import periscope_games as pg
from periscope_games._image import CELL_PIXELS, COLOURS


@pytest.fixture
def evaluate(endpoint, tmp_path):
    def run(sandbox=None, **arguments):
        [log] = inspect_ai.eval(
            "periscope_games/positions",
            task_args=arguments,
            model="openai-api/scripted/scripted",
            model_base_url=endpoint.url,
            model_args={"api_key": "none"},
            sandbox=sandbox,
            log_dir=str(tmp_path / "logs"),
            display="none",
        )
        assert log.status == "success", log.error
        return log

    return run


@pytest.mark.parametrize(("task", "figure"), [("shot", "skill"), ("chances", "error")])
def test_inspect_and_the_benchmark_score_every_answer_alike(bench, evaluate, task, figure):
    expected = {number: answer[figure] for number, answer in bench(task, 12).items()}
    log = evaluate(task=task, count=12)
    assert {sample.id: sample.scores[task].value[figure] for sample in log.samples} == expected
    assert log.results.scores[0].metrics["mean"].value == pytest.approx(sum(expected.values()) / 12)


@pytest.mark.parametrize("form", ["image", "both"])
def test_the_image_shows_the_board(endpoint, evaluate, form):
    selection = {"width": 8, "height": 6, "ships": [3, 2], "count": 1}
    board = evaluate(board=form, **selection).samples[0].metadata["board"]
    before, picture, after = endpoint.requests[0]["messages"][1]["content"]
    image = Image.open(io.BytesIO(base64.b64decode(picture["image_url"]["url"].partition(",")[2])))
    marks = {ImageColor.getrgb(colour): mark for mark, colour in COLOURS.items()}
    corners = [[((x + 1) * CELL_PIXELS + 3, (y + 1) * CELL_PIXELS + 3) for x in range(8)] for y in range(6)]
    assert ["".join(marks[image.getpixel(corner)] for corner in row) for row in corners] == board
    shown = before["text"].partition("OPPONENT_BOARD_KNOWLEDGE (")[2] + after["text"]
    assert ("row0:" in shown) == (form == "both")


def test_a_model_can_run_python_before_it_answers(endpoint, evaluate):
    evaluate(python=True, sandbox="local", count=1)
    assert endpoint.requests[-1]["messages"][-1]["content"].strip() == "42"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_is_asked_as_it_is(endpoint, evaluate, tmp_path, encoding):
    [position] = pg.positions(count=1, seed="file")
    path = tmp_path / "positions.jsonl"
    path.write_text(json.dumps(position) + "\r\n\r\n", encoding)
    evaluate(file=str(path))
    assert endpoint.requests[0]["messages"] == position["messages"]
