"""explain: its time beside `solve -a`, and how many blunders get a reason. See docs/threats.md."""

import json
import subprocess
from collections import Counter
from typing import Any

from measure import Bench, Measurement

AT_MOST_THREE_TIMES_SLOWER = 1 / 3
WANTED_SHARE = 4 / 5
REVIEWED_GAMES = 200
TIMED_GAMES = 8
TIMED_STONES = {"opening": range(0, 8, 2), "early": range(8, 14, 2), "middle": range(14, 26, 3)}

# The reasons that hold against every defence.
PROVEN = {
    "wins",
    "forks",
    "forces",
    "follows-up",
    "draws",
    "allows-win",
    "allows-fork",
    "allows-forcing",
    "allows-follow-up",
}
KINDS = (
    "a plan that holds against every defence",
    "a line of best play, decided by a threat that stands or comes with the winner's next stone",
    "a line of best play, decided by a later threat",
    "no short reason",
)


def ask(bench: Bench, *words: str) -> Any:
    command = [bench.inarow, *words, "--format=json", "--threads=1"]
    return json.loads(subprocess.run(command, capture_output=True, text=True, check=True).stdout)


def medium_game(bench: Bench, seed: int) -> str:
    moves = ""
    while True:
        command = [bench.inarow, "move", "--level=medium", f"--seed={100 * seed + len(moves)}", moves]
        chosen = subprocess.run(command, capture_output=True, text=True, check=False)
        if chosen.returncode:
            bench.expect(f"the end of {moves}", "the game is over" in chosen.stderr, True)
            return moves
        moves += chosen.stdout.split()[0]


def total(runs: list[Measurement]) -> Measurement:
    seconds, cpu_seconds = sum(run.seconds for run in runs), sum(run.cpu_seconds for run in runs)
    return Measurement(seconds, cpu_seconds, max(run.peak_bytes for run in runs), "", "")


def race_solve(bench: Bench, name: str, positions: list[str]) -> None:
    options = ["--no-cache", "--threads=1", "--format=json"]
    ours, theirs = [], []
    for moves in positions:
        commands = [[bench.inarow, *question, moves, *options] for question in (["explain"], ["solve", "-a"])]
        explained, solved = bench.race(commands)
        scores = [row["score"] for row in json.loads(explained.stdout)["rows"]]
        bench.expect(moves, scores, [row["score"] for row in json.loads(solved.stdout)["columns"]])
        ours.append(explained)
        theirs.append(solved)
    bench.report(
        f"{name}, {len(positions)} positions",
        total(ours),
        total(theirs),
        "solve -a",
        AT_MOST_THREE_TIMES_SLOWER,
    )


def kind_of(blunder: dict[str, Any]) -> str:
    proven, near, far, unexplained = KINDS
    if PROVEN & {*blunder["reasons"], blunder["missed_reason"]}:
        return proven
    if blunder["threat_stone"] is None:
        return unexplained
    return near if blunder["threat_stone"] <= 1 else far


def review_games(bench: Bench, name: str) -> None:
    kinds: Counter[str] = Counter()
    for seed in range(1, REVIEWED_GAMES + 1):
        rows = ask(bench, "review", "--no-cache", medium_game(bench, seed))["rows"]
        kinds.update(kind_of(row) for row in rows if row["verdict"] == "blunder")
    blunders = kinds.total()
    share = 1 - kinds[KINDS[-1]] / blunders
    verdict = "met" if share >= WANTED_SHARE else "MISSED"
    print(f"{name}: {share:.1%} of the {blunders} in {REVIEWED_GAMES} games, >= {WANTED_SHARE:.0%} {verdict}")
    for kind in KINDS:
        print(f"{kinds[kind]:>8} {kinds[kind] / blunders:>6.1%}  {kind}")
    if share < WANTED_SHARE:
        bench.missed.append(name)


def run(bench: Bench) -> None:
    timed = {name: stones for name, stones in TIMED_STONES.items() if bench.wants(name)}
    games = [medium_game(bench, seed) for seed in range(1, TIMED_GAMES + 1)] if timed else []
    for name, stones in timed.items():
        race_solve(bench, name, [game[:count] for game in games for count in stones if count < len(game)])
    name = "blunders with a reason"
    if bench.wants(name) and bench.options.long:
        review_games(bench, name)
    elif bench.wants(name):
        bench.skip(name, "needs --long")
