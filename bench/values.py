"""`count --by value` beside values_baseline, which keeps a bit for each board, and beside the memory."""

import csv
import io
import time
from pathlib import Path

from measure import Bench, describe_time

TABLES = Path(__file__).resolve().parent.parent / "docs" / "tables"
RUNS = 3
# The pairs of line-free halves whose colours add up. The plain method has a bit for each.
BITS = {"6x5": 5.5e9, "7x5": 1.8e11}
MOST_GROWTH = 1.5


def by_value(bench: Bench, board: str, threads: int) -> list[str]:
    options = ["--by", "stones,value", "--format", "csv", "--threads", str(threads)]
    return [bench.inarow, "count", "--board", board, *options]


def draws(table: str) -> list[str]:
    return [row["count"] for row in csv.DictReader(io.StringIO(table)) if row["value"] == "draw"]


def copied_bytes_per_second() -> float:
    source, target = bytearray(b"1") * 2**28, bytearray(b"0") * 2**28
    start = time.perf_counter()
    for _ in range(RUNS):
        target[:] = source
    return RUNS * len(source) / (time.perf_counter() - start)


def run(bench: Bench) -> None:
    if not bench.wants("values"):
        return
    baseline = bench.baseline("values_baseline")
    commands = [by_value(bench, "6x5", 1), by_value(bench, "6x5", 2), baseline and [baseline, "6", "5"]]
    one, two, theirs = bench.race(commands, runs=RUNS)
    bench.expect("6x5 on two threads", two.stdout, one.stdout)
    if theirs:
        their_draws = [line.split(",")[2] for line in theirs.stdout.splitlines() if line[0].isdigit()]
        bench.expect("the baseline's draws", their_draws, draws(one.stdout))
    bench.report("values of 6x5, one thread", one, theirs, at_least=3)
    bench.report("values of 6x5, two threads", two, theirs, at_least=5)
    speed = copied_bytes_per_second()
    print(
        f"One thread copies {speed / 1e9:.1f} GB/s: "
        f"a bit for each 6x5 board in {describe_time(BITS['6x5'] / 8 / speed)}"
    )
    if not bench.options.long:
        return
    large = bench.measure(by_value(bench, "7x5", 2))
    bench.expect("7x5", large.stdout, (TABLES / "values-7x5.csv").read_text())
    growth = (large.seconds / BITS["7x5"]) / (two.seconds / BITS["6x5"])
    bench.report(f"values of 7x5: {growth:.2f} of 6x5's time a bit", large)
    if growth > MOST_GROWTH:
        bench.missed.append("values of 7x5")
