import itertools
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import scripted_reply

import periscope_games as pg
from periscope_games import _child

SMALL = {
    "submarine": {},
    "battleship": {"width": 6, "height": 6, "ships": [3, 2]},
    "identifier": {"width": 5, "height": 4, "config": "1*3,1*2"},
}


def shot(x, y):
    return json.dumps({"x": x, "y": y})


@pytest.mark.parametrize(
    ("arguments", "flags"),
    [
        ({"count": 70}, "--count 70"),
        ({"count": 2, "wording": "live", "prompt": "hinted"}, "--count 2 --llm-wording live --llm-prompt hinted"),
        ({"count": 64, "seed": 7, "split": "test", "kind": "follow"}, "--count 64 --seed 7 --split test --kind follow"),
        (
            {"count": 3, "task": "chances", "level": 2, "ships": [3, 2], "locale": "ja", "answer": "reason-first"},
            "--count 3 --task chances --level 2 --ships 3,2 --locale ja --llm-answer reason-first",
        ),
    ],
)
def test_positions_are_the_lines_of_the_export(arguments, flags):
    export = subprocess.check_output([pg.find_binary(), "positions", *flags.split()])
    assert list(pg.positions(**arguments)) == [json.loads(line) for line in export.splitlines()]


def test_a_draw_goes_on_beside_its_twin_and_in_a_new_child():
    whole = list(pg.positions(count=70))
    assert list(zip(pg.positions(count=70), pg.positions(count=70), strict=True)) == [(each, each) for each in whole]
    drawing = pg.positions(count=70)
    _child._stop()
    assert list(drawing) == whole


def test_a_million_positions_are_drawn_as_they_are_needed():
    assert [position["id"] for position in itertools.islice(pg.positions(count=1_000_000), 2)] == [1, 2]


@pytest.mark.parametrize("game", SMALL)
def test_shots_score_in_the_order_of_their_skill_and_above_illegal_ones(game):
    for position in pg.positions(game, count=4, kind=["search", "follow"], **SMALL[game]):
        cells = [(skill, x, y) for y, row in enumerate(position["rewards"]) for x, skill in enumerate(row)]
        legal = [pg.score(position, shot(x, y)) for _, x, y in sorted(c for c in cells if c[0] is not None)]
        assert legal == sorted(legal)
        assert legal[0] > 0 and legal[-1] == 1
        illegal = [shot(x, y) for skill, x, y in cells if skill is None] + [shot(-1, 0), shot(0, 99), "", "\ud83d"]
        assert {pg.score(position, reply) for reply in illegal} == {0}


def test_the_one_board_that_fits_scores_1():
    [position] = pg.positions("identifier", count=1, kind="declare", **SMALL["identifier"])
    assert pg.score(position, json.dumps({"guess": position["solution"]})) == 1


def test_chances_score_by_their_error():
    [position] = pg.positions(task="chances", count=1, level=3)
    exact = position["chances"]
    assert pg.grade(position, json.dumps({"chances": exact})) == {"reward": 1, "error": 0, "solved": True}
    assert pg.score(position, '{"chances":[0,0,0,0]}') == pytest.approx(1 - sum(exact) / 4, abs=1e-6)
    assert pg.score(position, json.dumps({"chances": [int(chance < 0.5) for chance in exact]})) > 0
    assert pg.score(position, '{"chances":[0.5]}') == 0


@pytest.mark.parametrize(("task", "figure"), [("shot", "skill"), ("chances", "error")])
def test_replies_are_graded_as_the_benchmark_grades_them(bench, task, figure):
    answers = bench(task, 24)
    for position in pg.positions(task=task, split="test", count=24):
        grade = pg.grade(position, scripted_reply(position["messages"][1]["content"]))
        answer = answers[position["id"]]
        assert (grade[figure], grade.get("rejected")) == (answer[figure], answer.get("rejected"))


@pytest.mark.parametrize("game", ["submarine", "battleship"])
def test_a_released_export_is_scored(game):
    export = Path(__file__).parents[2] / f"cmd/periscope/internal/release/testdata/positions-1/{game}.jsonl"
    for position in map(json.loads, export.read_text().splitlines()):
        assert pg.score(position, shot(**position["best"][0])) == 1


def test_a_position_may_carry_a_callers_own_fields_and_come_from_a_data_frame():
    [position] = pg.positions(count=1)
    row = {**position, "notes": "mine", "rewards": np.array(position["rewards"], float), "afloat": np.nan}
    assert pg.score(row, shot(**position["best"][0])) == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"game": "chess"}, "chess"),
        ({"task": "talk"}, "^task is .* shot or chances"),
        ({"count": 0}, "^count must be from 1"),
        ({"count": "ten"}, "count has the wrong type"),
        ({"level": ["one"]}, "level has the wrong type"),
        ({"answer": "essay"}, "answer: use json or reason-first"),
        ({"locale": "fr"}, "en or ja"),
        ({"cuont": 5}, "cuont"),
    ],
)
def test_a_bad_argument_is_refused_at_once(arguments, words):
    with pytest.raises(pg.InputError, match=words):
        pg.positions(**arguments)


def test_a_bad_position_is_an_error_and_never_a_score():
    [position] = pg.positions(count=1)
    for bad in ({}, "text", {**position, "rewards": []}, {**position, "game": "chess"}, {**position, "board": ["?"]}):
        with pytest.raises(pg.InputError, match="position"):
            pg.score(bad, shot(0, 0))
    with pytest.raises(pg.InputError, match="reply is a list"):
        pg.score(position, [{"role": "assistant", "content": shot(0, 0)}])


def test_analyze_counts_the_layouts_of_a_position():
    [position] = pg.positions("battleship", task="chances", count=1, level=3)
    analysis = pg.analyze(position["board"], game="battleship")
    assert analysis["layouts"] == position["layouts"]
    chances = [analysis["probabilities"][cell["y"]][cell["x"]] for cell in position["cells"]]
    assert chances == pytest.approx(position["chances"], abs=1e-6)
    with pytest.raises(pg.InputError) as refusal:
        pg.analyze(["ooooooo"] * 7)
    assert refusal.value.code == "inconsistent_board"
