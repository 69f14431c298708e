"""The solver beside others, and on two threads beside one, with no book and no cache. See docs/methods/solving.md."""

import csv
import json
from pathlib import Path

from compare import ROOT, earlier_program
from measure import Bench, Measurement

# Name, how many of its lines are timed, and how many times as fast as the faster peer is the target.
SETS = [
    ("L3_R1", 1000, 1),
    ("L2_R1", 1000, 1),
    ("L2_R2", 1000, 1.5),
    ("L1_R1", 1000, 1),
    ("L1_R2", 100, 1.5),
    ("L1_R3", 5, 1.5),
]
QUICK_SETS = ("L3_R1", "L2_R1")
EMPTY_BOARD = [("", "1")]
HARD_BOARDS = ("6x7", "8x5", "9x4", "5x10", "7x7", "10x4")
LARGE_BOARDS = ("10x4", "8x6", "9x5")
ECC521_WIN = 31000  # What its test data adds to the score of a win.


def add_arguments(parser):
    parser.add_argument("--solver-sets", type=Path, metavar="DIR", help="the folder of Test_L3_R1 and the rest")
    parser.add_argument("--pons", metavar="PROGRAM", help="PascalPons/connect4")
    parser.add_argument("--c4", metavar="PROGRAM", help="ChristopheSteininger/c4 on one thread, as a batch")
    parser.add_argument("--ecc521", metavar="PROGRAM", help="ecc521/connect-4-solver on one thread, as a batch")
    parser.add_argument("--c4-two-threads", metavar="PROGRAM", help="c4 on two threads")
    parser.add_argument("--ecc521-8x8", metavar="PROGRAM", help="ecc521/connect-4-solver for 8x8, as a batch")
    parser.add_argument("--positions-8x8", type=Path, metavar="FILE", help="its test-data/positions_8x8.txt")


def read_set(bench, name, count=None):
    lines = (bench.options.solver_sets / f"Test_{name}").read_text().splitlines()
    return [tuple(line.split()) for line in lines[:count]]


def compare(bench, name, cases, threads, peers, at_least=None, board="7x6"):
    """Checks every program's scores, and reports against each peer. The target is for the faster one."""
    if not bench.wants(name):
        return
    peers = {peer: program for peer, program in peers.items() if program}
    ours = [bench.inarow, "solve", "--batch", "--no-book", "--no-cache", "--memory", "64M", "--threads", threads]
    results = bench.race(
        [[*ours, "--board", board], *([program] for program in peers.values())],
        stdin="".join(f"{moves}\n" for moves, _ in cases),
        runs=5 if any(quick in name for quick in QUICK_SETS) else 1,
    )
    for program, result in zip(["inarow", *peers], results):
        scores = [line.split()[-1] for line in result.stdout.splitlines()]
        bench.expect(f"{name}, {program}", scores, [score for _, score in cases])
    if not peers:
        bench.report(name, results[0])
    for peer, result in sorted(zip(peers, results[1:]), key=lambda pair: pair[1].seconds):
        bench.report(name, results[0], result, peer, at_least)
        name, at_least = "", None


def read_8x8_positions(file: Path) -> list[tuple[str, str]]:
    """The first 100 of 18 to 30 stones."""
    rows = [line.split() for line in file.read_text().splitlines() if line.strip() and not line.startswith("#")]
    scored = [(row[0], int(row[1])) for row in rows if len(row) == 2 and 18 <= len(row[0]) <= 30]
    return [(moves, str(score - ECC521_WIN * ((score > 0) - (score < 0)))) for moves, score in scored[:100]]


def published_sign(board: str) -> str:
    lines = (ROOT / "tests" / "data" / "drop_values.csv").read_text().splitlines()
    rows = csv.DictReader(line for line in lines if not line.startswith("#"))
    return next({"black": "1", "draw": "0", "white": "-1"}[row["result"]] for row in rows if row["board"] == board)


def solve_command(program: str, threads: int, options: str) -> list[str]:
    no_book = ["--no-book"] if "--board" not in options else []  # Only 7x6 has one.
    return [program, "solve", "--batch", "--no-cache", *no_book, "--threads", str(threads), *options.split()]


def race_threads(
    bench: Bench, name: str, options: str, cases: list[tuple[str, str]], at_least: float, runs: int = 1
) -> list[Measurement]:
    """Two threads beside one, and one beside the program of --against."""
    commands = [solve_command(bench.inarow, threads, options) for threads in (2, 1)]
    if bench.options.against:
        earlier = solve_command(str(earlier_program(bench.options.against, bench.options.build)), 1, options)
        commands.append(earlier)
    results = bench.race(commands, "".join(f"{moves}\n" for moves, _ in cases), runs)
    for result in results:
        bench.expect(name, [line.split()[-1] for line in result.stdout.splitlines()], [score for _, score in cases])
    bench.report(name, results[0], results[1], "1 thread", at_least)
    for result in results[2:]:
        bench.report("  on 1 thread", results[1], result, "earlier", 1)
    return results


def total(parts: tuple[Measurement, ...]) -> Measurement:
    seconds, cpu_seconds = sum(part.seconds for part in parts), sum(part.cpu_seconds for part in parts)
    return Measurement(seconds, cpu_seconds, max(part.peak_bytes for part in parts), "", "")


def report_forecast(bench: Bench, board: str, taken: Measurement) -> None:
    options = f"--weak --no-cache --threads 2 --memory 2G --board {board} --estimate --format json"
    (row,) = json.loads(bench.measure([bench.inarow, "solve", *options.split(), ""]).stdout)["rows"]
    least, time, most = (int(row[f"{end}milliseconds"]) / 1000 for end in ("least_", "", "most_"))
    print(f"  forecast {time:.3g} s, from {least:.3g} to {most:.3g}: {time / taken.seconds:.2f} of the time taken")


def run_threads(bench: Bench) -> None:
    for name, count in (("L2_R2", 1000), ("L1_R2", 100)) if bench.options.solver_sets else ():
        if bench.wants(title := f"batch {name}, {count} lines, 2 threads"):
            race_threads(bench, title, "--memory 64M", read_set(bench, name, count), 1.8, runs=9)
    if not bench.options.long:
        return
    races = [
        race_threads(bench, title, f"--weak --memory 2G --board {board}", [("", published_sign(board))], 1, runs=5)
        for board in HARD_BOARDS
        if bench.wants(title := f"hard board {board}, 2 threads")
    ]
    if len(races) == len(HARD_BOARDS):
        two, one, *_ = (total(parts) for parts in zip(*races))
        bench.report("all hard boards, 2 threads", two, one, "1 thread", 1.7)
    for board in LARGE_BOARDS:
        if bench.wants(title := f"large board {board}, 2 threads"):
            result = bench.measure(solve_command(bench.inarow, 2, f"--weak --memory 2G --board {board}"), "\n")
            bench.expect(title, result.stdout.split(), [published_sign(board)])
            bench.report(title, result)
            report_forecast(bench, board, result)


def run(bench):
    options = bench.options
    two_threads = {"c4, 2 threads": options.c4_two_threads}
    if options.solver_sets:
        for name, count, target in SETS:
            cases = read_set(bench, name, count)
            peers = {"Pons": options.pons, "c4": options.c4, "ecc521": options.ecc521}
            compare(bench, f"solve {name}, {count} lines", cases, 1, peers, target)
        compare(bench, "solve L1_R3, 5 lines, 2 threads", read_set(bench, "L1_R3", 5), 2, two_threads, 1)
    else:
        bench.skip("solve the public sets", "needs --solver-sets")
    if options.positions_8x8:
        cases = read_8x8_positions(options.positions_8x8)
        compare(bench, f"solve 8x8, {len(cases)} lines", cases, 1, {"ecc521": options.ecc521_8x8}, 4, "8x8")
    run_threads(bench)
    compare(bench, "solve the empty 7x6, 1 thread", EMPTY_BOARD, 1, {})
    compare(bench, "solve the empty 7x6, 2 threads", EMPTY_BOARD, 2, two_threads, 1)
    if options.solver_sets and options.long:
        everything = [case for name, _, _ in SETS for case in read_set(bench, name)]
        compare(bench, f"solve all {len(everything)} public positions", everything, 2, {})
