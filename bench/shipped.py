"""The Linux program of a release beside this machine's own build. It should be within a tenth of its speed."""

import argparse
import platform
import shutil
from pathlib import Path

from measure import Bench

WITHIN_A_TENTH = 0.91  # of their time over ours


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--release", type=Path, metavar="DIR", help="what scripts/release wrote")


def compare(bench: Bench, name: str, shipped: Path, words: list[str], stdin: str, answer: str) -> None:
    if not bench.wants(name):
        return
    results = bench.race([[program, *words] for program in (shipped, bench.inarow)], stdin, runs=5)
    for result in results:
        bench.expect(name, result.stdout.split(), answer.split())
    bench.report(name, *results, "./run's build", WITHIN_A_TENTH)


def run(bench: Bench) -> None:
    folder = bench.options.release
    archives = sorted(folder.glob(f"inarow-*-linux-{platform.machine()}.tar.gz")) if folder else []
    if not archives:
        bench.skip("the shipped program", "needs --release, with this machine's archive in it")
        return
    shutil.unpack_archive(archives[-1], bench.scratch / "shipped")
    (shipped,) = bench.scratch.glob("shipped/*/inarow")
    compare(bench, "shipped: count 7x6", shipped, ["count", "--board", "7x6"], "", "4531985219092")
    if not bench.options.solver_sets:
        bench.skip("shipped: solve L2_R2", "needs --solver-sets")
        return
    scored = (bench.options.solver_sets / "Test_L2_R2").read_text()
    positions = "".join(f"{line.split()[0]}\n" for line in scored.splitlines())
    solve = ["solve", "--batch", "--no-book", "--no-cache", "--memory", "64M", "--threads", "1"]
    compare(bench, "shipped: solve L2_R2", shipped, solve, positions, scored)
