"""The package shares its process well: with threads, signals, forks and limited memory."""

import pytest

# A soup on a torus never gets quicker, so these take for ever unless they are stopped.
ENDLESS = """
import numpy, gameolife
cells = numpy.random.default_rng(1).random((300, 300)) < 0.4
torus = gameolife.Pattern.from_numpy(cells, "B2/S:T300,300")
plane = gameolife.Pattern.from_numpy(cells, "B2/S")
"""


@pytest.mark.parametrize(
    "call",
    [
        "torus[10**15]",
        "plane[10**15]",
        "plane.with_rule('R3,C0,M1,S9..30,B6..20,NM')[10**15]",
        "torus.census(10**15)",
        "torus.animate(frames=10**6)",
        "gameolife.search(10**15)",
        "gameolife.find.oscillator(19, (30, 30))",
    ],
)
def test_a_long_call_lets_other_threads_run_and_stops_at_ctrl_c(python, call):
    # The signal comes from another Python thread, so it comes only if the call has released the GIL.
    outcome = python(
        "-c",
        f"""{ENDLESS}
import signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print("stopped", gameolife.Pattern("b2o$2o$bo!")[1103].population)
""",
    )
    assert outcome.stdout == "stopped 116\n", outcome.stderr


def test_threads_and_forked_processes_may_share_patterns(python):
    outcome = python(
        "-c",
        """
import concurrent.futures, multiprocessing, numpy, gameolife
cells = numpy.random.default_rng(1).random((3000, 3000)) < 0.4
board = gameolife.Pattern.from_numpy(cells, "B3/S23:T3000,3000")
r = gameolife.Pattern("b2o$2o$bo!")
def work(number):
    return board[number].population, r[1000 + number], gameolife.search(20, seed=number)
expected = [work(number) for number in range(6)]
with concurrent.futures.ThreadPoolExecutor(6) as threads:
    assert list(threads.map(work, range(6))) == expected
with multiprocessing.get_context("fork").Pool(2) as processes:
    assert processes.map(work, range(6)) == expected
print("same")
""",
    )
    assert outcome.stdout == "same\n", outcome.stderr


def test_memory_stays_level_over_100_000_rules(python):
    outcome = python(
        "-c",
        """
import resource, gameolife
def text(number):
    if number % 3 == 0:
        counts = [[count for count in range(1, 9) if bits >> count & 1] for bits in (number, number >> 8)]
        return "x=3,y=1,rule=B{}/S{}\\n3o!".format(*("".join(map(str, part)) for part in counts))
    if number % 3 == 1:
        return f"x=3,y=1,rule=R2,C0,S1-2,B2-3,N@{number << 4 | 15:06x}\\n3o!"
    table = f"@TABLE\\nn_states:3\\nneighborhood:vonNeumann\\nsymmetries:rotate4\\n0,1,0,0,0,{number % 2 + 1}"
    return f"x=3,y=1,rule=Rule{number}\\n3A!\\n@RULE Rule{number}\\n{table}\\n"
kept = gameolife.Pattern(text(2))
for number in range(100_000):
    if number == 10_000:
        early = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    gameolife.Pattern(text(number))[2].rle()
assert kept[1] == gameolife.Pattern(text(2))[1]
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - early)
""",
    )
    assert outcome.stderr == ""
    assert int(outcome.stdout) < 4096, "the kibibytes that the last 90,000 rules have added"


def test_numpy_is_optional(python):
    outcome = python(
        "-c",
        """
import sys
sys.modules["numpy"] = sys.modules["typing_extensions"] = None
import gameolife, golly
print(gameolife.Pattern("3o!")[1].cells())
gameolife.Pattern("3o!").to_numpy()
""",
    )
    assert outcome.stdout == "[(1, -1), (1, 0), (1, 1)]\n"
    assert "ModuleNotFoundError" in outcome.stderr and "numpy" in outcome.stderr
