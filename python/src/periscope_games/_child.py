"""The Go child process, which holds the rules, the reply reader and the solvers.

The protocol is described in cmd/periscope/internal/pipe. A reply depends only on its request, so any
child can answer: a forked process starts its own, and so does the first call after a crash.
"""

import atexit
import importlib.metadata
import io
import os
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

import numpy as np
import orjson

MAX_REQUEST_BYTES = 64 << 20


class PeriscopeError(Exception):
    """The base of this package's exceptions."""


class InputError(PeriscopeError, ValueError):
    """An argument was refused. `code` is the REST API's, such as "inconsistent_board"."""

    def __init__(self, detail: str, code: str = "invalid_parameters") -> None:
        super().__init__(detail)
        self.code = code


class ChildError(PeriscopeError, RuntimeError):
    """The Go program could not start, or it stopped. The next call starts another."""


def find_binary() -> Path:
    """Returns the `periscope` program that was installed with this package, or PERISCOPE_BINARY."""
    if chosen := os.environ.get("PERISCOPE_BINARY"):
        return Path(chosen)
    name = "periscope.exe" if sys.platform == "win32" else "periscope"
    candidates = [
        Path(file.locate())
        for distribution in importlib.metadata.distributions(name="periscope-games")
        for file in distribution.files or []
        if file.name == name
    ]
    # `pip install --target` moves the scripts after it has recorded where they are.
    candidates.append(Path(__file__).parent.parent / "bin" / name)
    for path in candidates:
        if path.is_file():
            return path.resolve()
    raise ChildError("the periscope program is missing: reinstall periscope-games, or set PERISCOPE_BINARY")


def _plain(value: object) -> object:
    """Converts numpy's numbers and arrays for orjson, which names the type of anything else in its error."""
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError


class _Child:
    def __init__(self) -> None:
        program = find_binary()
        try:
            self.process = subprocess.Popen(
                [program, "pipe"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                # With no buffer, closing a forked copy of the pipe can neither block nor send half a request.
                bufsize=0,
                # A server's settings mean nothing here, and a mistake in one would stop the program.
                env={name: value for name, value in os.environ.items() if not name.startswith("PERISCOPE_")},
                # Ctrl-C is for Python to handle.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise ChildError(f"cannot start {program}: {error}") from error
        assert isinstance(self.process.stdin, io.FileIO) and isinstance(self.process.stdout, io.FileIO)
        self.requests = self.process.stdin
        self.replies = self.process.stdout

    def exchange(self, request: bytes) -> bytes:
        """Sends a line, and returns the line that answers it."""
        try:
            while request:
                request = request[self.requests.write(request) :]
        except OSError as error:
            raise self.crash() from error
        reply = b""
        while not reply.endswith(b"\n"):
            part = self.replies.read(1 << 16)
            if not part:
                raise self.crash()
            reply += part
        return reply

    def crash(self) -> ChildError:
        status = self.process.wait()
        how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        return ChildError(f"the periscope child process {how}; anything that it said is on standard error")

    def close_pipes(self) -> None:
        self.requests.close()
        self.replies.close()

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self.close_pipes()


_lock = threading.Lock()
_child: _Child | None = None


def call(operation: str, request: object) -> Any:  # noqa: ANN401
    """Returns the child's answer, as decoded JSON."""
    global _child
    try:
        line = b"%b %b\n" % (operation.encode(), orjson.dumps(request, _plain))
    except TypeError as error:
        raise InputError(f"an argument has no form in JSON: {error}") from error
    if len(line) >= MAX_REQUEST_BYTES:
        raise InputError(f"the arguments take {len(line)} bytes as JSON, and the limit is {MAX_REQUEST_BYTES}")
    with _lock:
        child = _child = _child or _Child()
        try:
            reply = child.exchange(line)
        except BaseException:
            # After Ctrl-C too: a reply that is still to come would be taken for the next request's.
            _child = None
            child.stop()
            raise
    status, _, value = reply.partition(b" ")
    result = orjson.loads(value)
    if status != b"ok":
        raise InputError(result["detail"], result["code"])
    return result


def _forget_parents_child() -> None:
    global _child, _lock
    _lock = threading.Lock()
    if _child:
        _child.close_pipes()
        # The process is not this one's to wait for. This keeps Popen from warning that it still runs.
        _child.process.returncode = 0
        _child = None


@atexit.register
def _stop() -> None:
    global _child
    child, _child = _child, None
    if child:
        child.stop()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_parents_child)
