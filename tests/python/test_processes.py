"""Signals, threads, forks and the command. Each search that is stopped would otherwise never end."""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor

import outflank
import pytest

COMMAND = shutil.which("outflank", path=sysconfig.get_path("scripts"))
PRELUDE = """
import _thread, os, signal, sys, threading, outflank
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
engine, start = outflank.Engine(threads=2), outflank.Position()
def value(): return engine.solve(outflank.Position(rules="4x4")).score
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals or fork")


def run(*call, **options):
    return subprocess.run(call, capture_output=True, text=True, timeout=120, **options)


def output_of(program):
    finished = run(sys.executable, "-W", "ignore", "-c", PRELUDE + program)
    assert (finished.returncode, finished.stderr) == (0, "")
    return finished.stdout.strip()


@pytest.mark.parametrize(
    "search",
    [
        "engine.solve(start)",
        "engine.review('tiger', exact=60)",
        "engine.solve_batch(*([bits] * 1000 for bits in start.bitboards))",
    ],
)
def test_another_thread_runs_during_a_search_and_ctrl_c_stops_it(search):
    program = f"""
import numpy
try:
    threading.Timer(0.3, _thread.interrupt_main).start()
    {search}
except KeyboardInterrupt:
    print(value())
"""
    assert output_of(program) == "-10"


def test_the_interpreter_can_end_during_a_search():
    program = """
has_begun = threading.Event()
search = lambda: engine.solve(start, progress=lambda _: has_begun.set())
threading.Thread(target=search, daemon=True).start()
print(has_begun.wait())
"""
    assert output_of(program) == "True"


def test_a_thread_with_a_small_stack_can_use_the_engine():
    program = """
threading.stack_size(256 << 10)
wide = outflank.Position(rules="10x10")
threading.Thread(target=lambda: print(value(), abs(engine.evaluate(wide)) < 20)).start()
"""
    assert output_of(program) == "-10 True"


@posix_only
def test_an_engine_works_after_a_fork():
    program = """
value()
if os.fork():
    sys.exit(os.wait()[1])
print(value())
"""
    assert output_of(program) == "-10"


def test_threads_that_share_an_engine_take_turns(engine, random_game):
    positions = [random_game(seed).positions()[-12] for seed in range(16)]
    with ThreadPoolExecutor(4) as pool:
        scores = [result.score for result in pool.map(engine.solve, positions)]
    assert scores == [engine.solve(each).score for each in positions]


def test_only_batches_import_numpy():
    assert output_of("print(value(), 'numpy' in sys.modules)") == "-10 False"


def test_the_command_is_installed_with_its_protocols_and_exit_statuses():
    assert run(COMMAND, "--version").stdout == f"outflank {outflank.__version__}\n"
    assert "bestmove" in run(COMMAND, input="position startpos\ngo depth 2\n").stdout
    calls = [["solve", "startpos", "--rules", "4x4"], ["solve", "f5a1"], ["solve"]]
    assert [run(COMMAND, *call).returncode for call in calls] == [0, 1, 2]


@posix_only
def test_ctrl_c_ends_the_command():
    call = [COMMAND, "perft", "20"]

    # A shell starts its background jobs with the signal ignored.
    def heed_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(call, stdout=subprocess.PIPE, preexec_fn=heed_interrupts) as process:
        try:
            assert process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == -signal.SIGINT
        finally:
            process.kill()
