import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import psutil
import pytest

import periscope_games as pg
from periscope_games import _child

EMPTY = ["......."] * 7


def child():
    pg.analyze(EMPTY)
    return psutil.Process(_child._child.process.pid)


def started(seed=1):
    env = gymnasium.make("periscope_games:Submarine-v0", reward="skill")
    env.reset(seed=seed)
    env.step(24)
    return env


def rewards(env):
    return [env.step(action)[1] for action in range(10)]


def test_one_child_serves_every_call_and_opens_no_port():
    first = child()
    rewards(started())
    assert child() == first
    assert first.net_connections() == []


def test_a_crash_is_an_exception_and_the_episode_goes_on():
    env = started()
    child().kill()
    with pytest.raises(pg.ChildError, match="child process"):
        env.step(0)
    assert rewards(env) == rewards(started())


def test_an_interrupted_call_leaves_no_reply_for_the_next(monkeypatch):
    def interrupted(self, request):
        self.requests.write(request)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(_child._Child, "exchange", interrupted)
        pg.analyze(["X......", *EMPTY[1:]])
    assert pg.analyze(EMPTY)["probabilities"][0][0] < 1


def test_threads_get_their_own_replies():
    def play(seed):
        return rewards(started(seed))

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(play, range(40))) == [play(seed) for seed in range(40)]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork")
def test_a_fork_plays_on_even_if_another_thread_was_in_a_call():
    env = started()
    context = multiprocessing.get_context("fork")
    results = context.Queue()
    fork = context.Process(target=lambda: results.put(rewards(env)))
    with _child._lock:
        fork.start()
    assert results.get(timeout=60) == rewards(env)
    fork.join()


def test_a_spawned_process_plays_on_from_a_pickle():
    env = started()
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(env.step, (0,))[1] == env.step(0)[1]


@pytest.mark.skipif(sys.platform == "win32", reason="it passes a file descriptor on")
def test_the_child_dies_with_a_killed_parent_though_its_pipe_stays_open():
    # `cat` holds the child's input open, until this test closes cat's own.
    script = """if True:
        import os, subprocess, periscope_games as pg
        pg.analyze(["......."] * 7)
        subprocess.Popen(["cat"], stderr=subprocess.DEVNULL, pass_fds=[pg._child._child.requests.fileno()])
        os.kill(os.getpid(), 9)
    """
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stderr=subprocess.PIPE) as parent:
        assert parent.wait() == -9
        # The child shares this standard error, so it ends when the child does.
        with ThreadPoolExecutor(1) as pool:
            ended = pool.submit(parent.stderr.read)
            try:
                assert ended.result(timeout=30) == b""
            finally:
                parent.stdin.close()


def test_a_missing_program_is_named(monkeypatch):
    _child._stop()
    monkeypatch.setitem(os.environ, "PERISCOPE_BINARY", "no-such-program")
    with pytest.raises(pg.ChildError, match="cannot start no-such-program"):
        pg.analyze(EMPTY)
