import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

import pytest

import whowins


def losses(game, m):
    return game.table(m=range(1, m + 1), steps=range(2, 3000), only="lose")


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_sweep_spreads_over_processes(method):
    game = whowins.load("multiplier")
    # The parent's threads are running by now, and a child of `fork` lacks them.
    losses(game, 4)
    with multiprocessing.get_context(method).Pool(2) as pool:
        one, two = pool.map_async(partial(losses, game), [1, 2]).get(100)
        with pytest.raises(whowins.LimitError) as stopped:
            pool.apply_async(whowins.load("one-stone", max_positions=9, engine="reference").outcome).get(100)
    assert one["steps"] == [2**n for n in range(1, 12)]
    assert [row["steps"] for row in two if row["m"] == 2][:7] == [2, 3, 5, 8, 13, 21, 34]
    assert stopped.value.limit == "positions" and "positions" in stopped.value.diagnostics[0].message


def test_games_and_answers_pickle():
    game = pickle.loads(pickle.dumps(whowins.load("coins", timeout=50).at(bowl=11)))
    assert (game.outcome(), game.options.timeout, game.name) == ("lose", 50, "coins")
    whole = whowins.load("coins")
    for answer in (game.solve(), whole.check(), whole.pattern("bowl"), whole.prove("exactly"), whowins.Value("^*")):
        assert pickle.loads(pickle.dumps(answer)) == answer
    assert pickle.loads(pickle.dumps(whole.plot(bowl=range(9)))).svg.endswith("</svg>\n")


def test_other_threads_run_during_a_solve(endless):
    # Were the interpreter's lock held, this thread would not see a solve that has begun and not ended.
    begun, game = threading.Event(), endless.with_options(timeout=2)
    with ThreadPoolExecutor() as pool:
        solving = pool.submit(lambda: begun.set() or game.outcome())
        begun.wait()
        answers = [game.eval("n + 1", n=n) for n in range(200)]
        assert not solving.done() and answers == list(range(1, 201))
        assert isinstance(solving.exception(), whowins.LimitError)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
@pytest.mark.parametrize("question", ["outcome()", "table(n=range(1, 9))", "pattern('n', up_to=9)"])
def test_ctrl_c_stops_a_solve_and_the_game_goes_on(question, endless):
    script = f"""
import os, signal, threading, whowins
signal.signal(signal.SIGINT, signal.default_int_handler)
game = whowins.Game({endless.text!r})
threading.Timer(0.3, os.kill, [os.getpid(), {signal.SIGINT.value}]).start()
try:
    game.{question}
except KeyboardInterrupt:
    print("stopped", game.eval("sum(i % 2 for i in 0..10**6)"))
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=100, check=False)
    assert ended.stdout == "stopped 500000\n", ended.stderr


def test_memory_that_another_thread_takes_is_no_limit(endless):
    with ThreadPoolExecutor() as pool:
        solving = pool.submit(endless.with_options(timeout=1.5, max_memory=1e8).outcome)
        assert not wait([solving], 0.3).done
        taken = b"x" * 300_000_000
        assert solving.exception().limit == "time" and taken
