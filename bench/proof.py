"""Proofs of empty boards: their size, and the processor time to write and to check them.

See docs/proofs.md.
"""

import argparse
import json
import subprocess
from dataclasses import replace
from pathlib import Path

from measure import Bench

CHECKER = Path(__file__).resolve().parent.parent / "checker" / "verify.cpp"
# The board, its flags and who wins: John Tromp's table, and Winning Ways.
BOARDS = [("7x6", [], "black wins"), ("5x5", ["--no-gravity"], "draw")]
LONG_BOARDS = [
    ("6x7", [], "black wins"),
    ("8x5", [], "black wins"),
    ("9x4", [], "white wins"),
    ("7x7", [], "draw"),
]
MOST_BYTES_FOR_7X6 = 1_000_000
MOST_SECONDS_FOR_7X6 = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--keep-proofs", type=Path, metavar="DIR", help="write the proofs here, as 7x6.proof")


def run(bench: Bench) -> None:
    checker, folder = bench.scratch / "verify", bench.options.keep_proofs or bench.scratch
    for board, flags, outcome in BOARDS + (LONG_BOARDS if bench.options.long else []):
        name = " ".join([board, *flags])
        if not bench.wants(name):
            continue
        if not checker.exists():
            subprocess.run(["g++", "-O2", "-std=c++20", CHECKER, "-o", checker], check=True)
        proof = folder / ("".join([board, *flags]).replace("--", "-") + ".proof")
        options = ["--board", board, *flags, "--out", proof, "--threads", 1, "--format", "json"]
        written = bench.measure([bench.inarow, "prove", *options, ""])
        checked = bench.measure([checker, proof])
        written, checked = (replace(one, seconds=one.cpu_seconds) for one in (written, checked))
        bench.expect(name, checked.stdout.splitlines()[0], outcome)
        size, positions = proof.stat().st_size, int(json.loads(written.stdout)["rows"][0]["positions"])
        bench.report(f"{name}: prove, {size:,} bytes", written)
        bench.report(f"{name}: check, {positions:,} positions", checked)
        if board == "7x6" and (size > MOST_BYTES_FOR_7X6 or checked.seconds > MOST_SECONDS_FOR_7X6):
            bench.missed.append(name)
