"""The counter without gravity beside placing_baseline, a plain sweep. See docs/methods/no-gravity.md."""

import csv
from pathlib import Path

from measure import Bench

DATA = Path(__file__).resolve().parent.parent / "tests" / "data"
RECORDS = [("6x6", 4)]
LONG_RECORDS = [("7x7", 5), ("7x7", 4)]


def known_total(file: str, board: str, connect: int) -> str:
    rows = csv.DictReader(line for line in (DATA / file).read_text().splitlines() if not line.startswith("#"))
    return next(row["positions"] for row in rows if (row["board"], row["connect"]) == (board, str(connect)))


def count(bench: Bench, board: str, connect: int) -> list[object]:
    return [bench.inarow, "count", "--no-gravity", "--board", board, "--connect", connect]


def beside_baseline(bench: Bench) -> None:
    name = "6x5, K = 4, no gravity"
    if not bench.wants(name):
        return
    total = known_total("placing_totals.csv", "6x5", 4)
    baseline = bench.baseline("placing_baseline")
    theirs = bench.measure([baseline, 6, 5, 4]) if baseline else None
    ours = bench.measure(count(bench, "6x5", 4), runs=9)
    bench.expect(name, ours.stdout.strip(), total)
    if theirs:
        bench.expect("the baseline's total", theirs.stdout.split(",")[2], total)
    bench.report(name, ours, theirs, at_least=100)


def run(bench: Bench) -> None:
    beside_baseline(bench)
    for board, connect in RECORDS + (LONG_RECORDS if bench.options.long else []):
        name = f"{board}, K = {connect}, no gravity"
        if bench.wants(name):
            ours = bench.measure(count(bench, board, connect))
            bench.expect(name, ours.stdout.strip(), known_total("placing_records.csv", board, connect))
            bench.report(name, ours, max_bytes=16 * 2**30)
