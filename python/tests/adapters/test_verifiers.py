import json
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import scripted_reply

import periscope_games as pg


@pytest.mark.parametrize(("task", "figure"), [("shot", "skill"), ("chances", "error")])
def test_vf_eval_gives_each_reply_its_score(endpoint, tmp_path, task, figure):
    # By default verifiers runs in, and uploads to, its maker's cloud.
    local = "--no-push --env.agent.runtime.type subprocess --client.api-key-var NO_KEY"
    flags = f"{local} --client.base-url {endpoint.url} -m scripted --env.taskset.ask {task} -n 6 --no-rich"
    program = Path(sys.executable).with_name("vf-eval")
    subprocess.check_output([program, "periscope-taskset", *flags.split(), "-o", tmp_path])

    [saved] = tmp_path.glob("*/traces.jsonl")
    traces = [trace for line in saved.read_text().splitlines() for trace in json.loads(line)["traces"]]
    by_id = {trace["task"]["data"]["id"]: trace for trace in traces}
    for position in pg.positions(task=task, count=6):
        assert position["messages"] in [request["messages"] for request in endpoint.requests]
        grade = pg.grade(position, scripted_reply(position["messages"][1]["content"]))
        trace = by_id[str(position["id"])]
        assert trace["rewards"]["answer"]["score"] == grade["reward"]
        assert trace["metrics"][figure] == grade[figure]
    assert not any(request.get("tools") for request in endpoint.requests)
