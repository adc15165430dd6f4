"""Shows that task.py and `periscope bench` score a scripted endpoint alike.

Usage: python check.py PATH_OF_PERISCOPE
"""

import json
import subprocess
import sys
import tempfile
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import inspect_ai
from task import periscope

COUNT = "60"


class Scripted(BaseHTTPRequestHandler):
    """Gives good, used, off-board and unreadable answers, decided by the prompt."""

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        n = zlib.crc32(request["messages"][-1]["content"].encode())
        cell = json.dumps({"x": n % 8, "y": n // 8 % 7})
        reply = [cell, cell, f"I choose this:\n```json\n{cell}\n```", "No idea."][n // 56 % 4]
        message = {"role": "assistant", "content": reply}
        choice = {"index": 0, "message": message, "finish_reason": "stop"}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"model": "scripted", "choices": [choice]}).encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


def compare(program: str, url: str, work: Path) -> None:
    positions = work / "positions.jsonl"
    positions.write_bytes(subprocess.check_output([program, "positions", "--count", COUNT]))
    model = ["--players", "llm", "--llm-base-url", url, "--llm-api-key-env", ""]
    subprocess.check_output([program, "bench", "--positions", COUNT, "--out", work, *model])
    answers = map(json.loads, (work / "answers.jsonl").read_text().splitlines())
    ours = {answer["position"]: answer["skill"] for answer in answers}

    [log] = inspect_ai.eval(
        periscope(str(positions)),
        model="openai-api/scripted/scripted",
        model_base_url=url,
        model_args={"api_key": "none"},
        log_dir=str(work / "logs"),
        display="none",
    )
    theirs = {s.id: s.scores["skill"].value for s in log.samples or [] if s.scores}
    if theirs != ours or not log.results:
        sys.exit(f"bench scored {ours}\ninspect_ai scored {theirs}\n{log.error}")
    bench = json.loads((work / "summary.json").read_text())["players"][0]["skill"]["mean"]
    inspect = log.results.scores[0].metrics["mean"].value
    print(f"All {len(ours)} answers score alike: bench {bench:.4f}, inspect_ai {inspect:.4f}")


if __name__ == "__main__":
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with tempfile.TemporaryDirectory() as folder:
            compare(sys.argv[1], f"http://127.0.0.1:{server.server_port}/v1", Path(folder))
