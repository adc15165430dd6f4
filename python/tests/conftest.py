import json
import subprocess
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import periscope_games as pg


def scripted_reply(prompt):
    """Gives good, used, off-board and unreadable answers, decided by the prompt."""
    n = zlib.crc32(prompt.encode())
    x, y, form = n % 8, n // 8 % 7, n // 56 % 4
    answer = json.dumps({"chances": [x / 8, y / 7, 0.5, 0]} if '"chances"' in prompt else {"x": x, "y": y})
    return [answer, f"I choose this:\n```json\n{answer}\n```", f"x={x}, y={y}", "No idea."][form]


class Scripted(BaseHTTPRequestHandler):
    """An OpenAI-compatible endpoint. If it is offered tools, it first has Python work out 6 * 7."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        content = request["messages"][1]["content"]
        prompt = content if isinstance(content, str) else "".join(part.get("text", "") for part in content)
        message = {"role": "assistant", "content": scripted_reply(prompt)}
        if request.get("tools") and len(request["messages"]) == 2:
            function = {"name": "python", "arguments": json.dumps({"code": "print(6 * 7)"})}
            message = {"role": "assistant", "tool_calls": [{"id": "1", "type": "function", "function": function}]}
        streamed = request.get("stream")
        choice = {"index": 0, "delta" if streamed else "message": message, "finish_reason": "stop"}
        kind = "chat.completion.chunk" if streamed else "chat.completion"
        reply = json.dumps({"id": "1", "object": kind, "created": 0, "model": "scripted", "choices": [choice]})
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if streamed else "application/json")
        self.end_headers()
        self.wfile.write((f"data: {reply}\n\ndata: [DONE]\n\n" if streamed else reply).encode())

    def log_message(self, format, *args):
        pass


@pytest.fixture
def endpoint():
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.requests = []
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def bench(endpoint, tmp_path):
    """Runs `periscope bench` against the endpoint, and returns the answers by position."""

    def run(task, count):
        out = tmp_path / "bench"
        model = ["--players", "llm", "--llm-base-url", endpoint.url, "--llm-api-key-env", ""]
        subprocess.check_output(
            [pg.find_binary(), "bench", "--task", task, f"--positions={count}", "--out", out, *model]
        )
        answers = map(json.loads, (out / "answers.jsonl").read_text().splitlines())
        return {answer["position"]: answer for answer in answers}

    return run
