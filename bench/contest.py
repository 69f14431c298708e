"""Each `answer` beside a plain enumeration, and `check` beside a loop that only starts the same processes."""

import json
import os
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parent / "examples"
ANSWERS = [
    ("answer connect3", "2\n2 3\n", "516\n"),
    ("answer slide4, the sample", "BWBO\nWBWB\nBWBW\nWBWO\n", "5\n"),
    ("answer slide4, 7 moves", "OOBB\nBWWB\nBWBW\nWBWW\n", "7\n"),
]


def build(bench, source):
    program = bench.scratch / source.stem
    if not program.exists():
        subprocess.run([os.environ.get("CXX", "c++"), "-O2", "-o", program, source], check=True)
    return program


def run_answer(bench, name, judge_input, right):
    enumeration = bench.baseline("enumerate")
    commands = [[bench.inarow, *name.split(",")[0].split()], enumeration and [enumeration, 4, 4, 3, 2]]
    ours, theirs = bench.race(commands, judge_input, runs=100)
    bench.expect(name, ours.stdout, right)
    bench.report(name, ours, theirs, "enumerate", at_least=0.5)


def run_overhead(bench, name, problem):
    program = build(bench, EXAMPLES / f"{problem}.cpp")
    check = [bench.inarow, "check", problem, "--format", "json", "--", program]
    cases = int(json.loads(bench.measure(check).stdout)["cases_run"])

    # A strict export of as many cases, from the same seed, is the very suite that `check` runs.
    export = [bench.inarow, "export", problem, "--for", "oj", "--strict", "--cases", cases, bench.scratch / name]
    inputs = [path for path in bench.measure(export).stdout.splitlines() if path.endswith(".in")]
    bench.expect(name, len(inputs), cases)
    listing = bench.scratch / "inputs"
    listing.write_text("\n".join(inputs))

    loop = [build(bench, HERE / "spawn_loop.cpp"), len(os.sched_getaffinity(0)), listing, program]
    ours, theirs = bench.race([check, loop], runs=5)
    bench.report(f"{name}, {cases} cases", ours, theirs, "bare loop", at_least=0.77)


def run(bench):
    for name, judge_input, right in ANSWERS:
        if bench.wants(name):
            run_answer(bench, name, judge_input, right)
    for problem in ("connect3", "slide4"):
        if bench.wants(f"check {problem}"):
            run_overhead(bench, f"check {problem}", problem)
        name = f"check {problem}.cpp, with compiling"
        if bench.wants(name):
            bench.report(name, bench.measure([bench.inarow, "check", problem, EXAMPLES / f"{problem}.cpp"]))
    if bench.options.long and bench.wants("check slide4 --all"):
        command = [bench.inarow, "check", "slide4", EXAMPLES / "slide4.cpp", "--all", "--strict"]
        bench.report("check slide4 --all", bench.measure(command))
