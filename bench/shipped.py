"""The Linux program and wheel of a release, which should be within a tenth of the speed of ./run's build."""

import argparse
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from measure import Bench

WITHIN_A_TENTH = 0.91  # of their time over ours

Command = list[str | Path]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--release", type=Path, metavar="DIR", help="what scripts/release wrote")


def install(bench: Bench, archive: Path, wheel: Path) -> dict[str, Command]:
    shutil.unpack_archive(archive, bench.scratch / "program")
    packages = bench.scratch / "wheel"
    pip: Command = [sys.executable, "-m", "pip", "install", "--no-index", "--target", packages, wheel]
    subprocess.run(pip, capture_output=True, check=True)
    return {
        "program": list(bench.scratch.glob("program/*/inarow")),
        "wheel": ["env", f"PYTHONPATH={packages}", packages / "bin/inarow"],
    }


def compare(
    bench: Bench, name: str, shipped: dict[str, Command], words: str, stdin: str, answer: str
) -> None:
    if not bench.wants(name):
        return
    programs: list[Command] = [[bench.inarow], *shipped.values()]
    commands = [[*program, *words.split()] for program in programs]
    own, *results = bench.race(commands, stdin, runs=5)
    for result in (own, *results):
        bench.expect(name, result.stdout.split(), answer.split())
    for kind, result in zip(shipped, results, strict=True):
        bench.report(f"{name}, {kind}", result, own, "./run's build", WITHIN_A_TENTH)


def run(bench: Bench) -> None:
    folder, processor = bench.options.release, platform.machine()
    patterns = (f"inarow-*-linux-{processor}.tar.gz", f"inarow-*-manylinux*_{processor}.whl")
    found = [sorted(folder.glob(pattern)) if folder else [] for pattern in patterns]
    if not all(found):
        bench.skip("shipped", "needs --release, with this machine's archive and wheel in it")
        return
    shipped = install(bench, *(files[-1] for files in found))
    compare(bench, "shipped: count 7x6", shipped, "count --board 7x6", "", "4531985219092")
    if not bench.options.solver_sets:
        bench.skip("shipped: solve L2_R2", "needs --solver-sets")
        return
    scored = (bench.options.solver_sets / "Test_L2_R2").read_text()
    positions = "".join(f"{line.split()[0]}\n" for line in scored.splitlines())
    solve = "solve --batch --no-book --no-cache --memory 64M --threads 1"
    compare(bench, "shipped: solve L2_R2", shipped, solve, positions, scored)
