"""The counter beside count_baseline, an untuned column-by-column product, and beside the published counter."""

import csv
import json
import math
import shlex
from pathlib import Path

from measure import describe_memory, describe_time

DATA = Path(__file__).resolve().parent.parent / "tests" / "data"
RUNS = 9
WIDTHS = [10, 20, 30]
LONG_WIDTHS = [50, 100]
ESTIMATED = ["7x6", "8x6", "20x5", "4x10"]
LONG_ESTIMATED = ["7x7", "6x8", "14x6"]


def add_arguments(parser):
    parser.add_argument("--count-peer", metavar="COMMAND", help="a command line that counts the 6x5 board")


def published_total(board):
    rows = csv.DictReader(line for line in (DATA / "drop_totals.csv").read_text().splitlines() if not line.startswith("#"))
    return next(row["positions"] for row in rows if (row["board"], row["connect"]) == (board, "4"))


def count(bench, board, *flags):
    return [bench.inarow, "count", "--board", board, *flags]


def standard_board(bench):
    baseline = bench.baseline("count_baseline")
    theirs = baseline and bench.measure([baseline, 7, 6, 4])
    total, one_thread = bench.race([count(bench, "7x6"), count(bench, "7x6", "--threads", 1)], runs=RUNS)
    bench.expect("7x6", total.stdout.strip(), published_total("7x6"))
    if theirs:
        bench.expect("the baseline's total", published_total("7x6") in theirs.stdout, True)
    bench.report("7x6 total", total, theirs, at_least=25, max_bytes=2**30)
    bench.report("7x6 total, all cores", total, one_thread, against="one thread", at_least=1.7)
    for by, target in [("stones", 5), ("last-cell", 2)]:
        bench.report(f"7x6 by {by}", bench.measure(count(bench, "7x6", "--by", by)), theirs, at_least=target)
    samples = bench.measure([bench.inarow, "sample", "--board", "7x6", "-n", 10**6, "--seed", 1], runs=RUNS)
    bench.expect("samples", samples.stdout.count("\n"), 10**6)
    bench.report("7x6, a million samples", samples, total, against="7x6 total", at_least=1 / 3)


def growth_with_width(bench):
    first = None
    for width in WIDTHS + (LONG_WIDTHS if bench.options.long else []):
        measured = bench.measure(count(bench, f"{width}x5"))
        first = first or measured
        power = math.log(measured.seconds / first.seconds, width / WIDTHS[0]) if measured is not first else None
        bench.report(f"width {width}x5" + (f": grows as width^{power:.2f}" if power else ""), measured)
        if power and power > 3:
            bench.missed.append(f"width {width}x5")


def estimates(bench):
    for board in ESTIMATED + (LONG_ESTIMATED if bench.options.long else []):
        predicted = json.loads(bench.measure(count(bench, board, "--estimate", "--format", "json")).stdout)["rows"][0]
        seconds, size = int(predicted["milliseconds"]) / 1000, int(predicted["memory_bytes"])
        measured = bench.measure(count(bench, board))
        bench.report(f"estimate {board}: {describe_time(seconds)}, {describe_memory(size)}", measured)
        if not all(1 / 3 <= ratio <= 3 for ratio in (seconds / measured.seconds, size / measured.peak_bytes)):
            bench.missed.append(f"estimate {board}")


def small_memory(bench):
    if not bench.options.long:
        return
    for limit, size in [("1G", 2**30), ("256M", 2**28)]:
        measured = bench.measure(count(bench, "7x7", "--memory", limit))
        bench.expect("7x7", measured.stdout.strip(), published_total("7x7"))
        bench.report(f"7x7 with --memory {limit}", measured, max_bytes=size)


def published_counter(bench):
    if not bench.options.count_peer:
        return bench.skip("6x5 beside a peer", "needs --count-peer")
    ours = bench.measure(count(bench, "6x5"), runs=RUNS)
    theirs = bench.measure(shlex.split(bench.options.count_peer))
    bench.expect("6x5", ours.stdout.strip(), published_total("6x5"))
    bench.expect("the peer's total", published_total("6x5") in theirs.stdout.replace(",", ""), True)
    return bench.report("6x5 beside a peer", ours, theirs, against="peer")


def run(bench):
    cases = {"7x6": standard_board, "width": growth_with_width, "estimate": estimates, "memory": small_memory, "peer": published_counter}
    for name, case in cases.items():
        if bench.wants(name):
            case(bench)
