"""The solver without gravity, on empty boards of known value. See docs/methods/solving.md."""

import json

from measure import Bench

# The board, K and who wins: Winning Ways; Wikipedia, "m,n,k-game"; Hsu and others (2020).
BOARDS = [("5x5", 4, "draw"), ("6x5", 4, "black"), ("7x7", 5, "draw")]


def run(bench: Bench) -> None:
    for board, connect, outcome in BOARDS:
        name = f"{board}, K = {connect}, no gravity"
        if not bench.wants(name):
            continue
        rules = ["--no-gravity", "--board", board, "--connect", connect]
        ours = bench.measure([bench.inarow, "solve", *rules, "--format", "json", ""], runs=3)
        bench.expect(name, json.loads(ours.stdout)["rows"][0]["outcome"], outcome)
        bench.report(name, ours)
