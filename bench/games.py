"""The counter of games beside games_baseline, which must be built for seven columns."""

import csv
from pathlib import Path

from measure import Bench

RECORDS = Path(__file__).resolve().parent.parent / "tests" / "data" / "games_records.csv"


def recorded_games(board: str) -> str:
    rows = csv.DictReader(line for line in RECORDS.read_text().splitlines() if not line.startswith("#"))
    return next(row["games"] for row in rows if (row["board"], row["connect"]) == (board, "4"))


def count(bench: Bench, board: str, *flags: str) -> list[str]:
    return [bench.inarow, "count", "--board", board, *flags]


def beside_baseline(bench: Bench) -> None:
    baseline = bench.baseline("games_baseline")
    ours, theirs = bench.race([count(bench, "7x5", "--games"), baseline and [baseline, 5]])
    bench.expect("7x5", ours.stdout.strip(), recorded_games("7x5"))
    if theirs:
        bench.expect("the baseline's total", f"games {recorded_games('7x5')};" in theirs.stdout, True)
    bench.report("7x5 games", ours, theirs, at_least=3)


def odds(bench: Bench) -> None:
    for board in ["6x5", "7x5"]:
        bench.report(f"{board} random play", bench.measure(count(bench, board, "--random-play")))


def standard_board(bench: Bench) -> None:
    if not bench.options.long:
        return
    measured = bench.measure(count(bench, "7x6", "--games", "--memory", "15G"))
    bench.expect("7x6", measured.stdout.strip(), recorded_games("7x6"))
    bench.report("7x6 games", measured, max_bytes=16 * 2**30)
    if measured.seconds > 300:
        bench.missed.append("7x6 games in five minutes")


def run(bench: Bench) -> None:
    for name, case in {"7x5": beside_baseline, "odds": odds, "7x6": standard_board}.items():
        if bench.wants(name):
            case(bench)
