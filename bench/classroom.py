"""A class checked in isolation, beside the same class checked with --trust."""

import argparse
from pathlib import Path

from measure import Bench

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
ENDLESS = "int main() { for (volatile int i = 0;;) i = 1; }"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--pupils", type=int, default=30, metavar="N", help="the size of the class (default: 30)"
    )


def make_class(bench: Bench, pupils: int) -> tuple[Path, int]:
    """The folder, and how many in it are right: a third. Of thirty, one is endless and one fails to build."""
    package, folder = bench.scratch / "kattis", bench.scratch / "pupils"
    bench.measure([bench.inarow, "export", "slide4", "--for", "kattis", package])
    right = (EXAMPLES / "slide4.cpp").read_text()
    wrong = [path.read_text() for path in sorted(package.glob("submissions/wrong_answer/*"))]
    faulty = [*wrong, *wrong, ENDLESS, "oops"]
    folder.mkdir()
    for number in range(pupils):
        text = right if number % 3 == 0 else faulty[(number - number // 3 - 1) % len(faulty)]
        (folder / f"{number}.cpp").write_text("#include <bits/stdc++.h>\n" + text)
    return folder, len(range(0, pupils, 3))


def race(bench: Bench, name: str, options: list[str | Path], accepted: int, runs: int) -> None:
    check = [bench.inarow, "check", "slide4", "--format", "csv"]
    isolated, trusted = bench.race(
        [[*check, *options], [*check, "--trust", *options]], runs=runs, statuses=(0, 1)
    )
    bench.expect(name, isolated.stdout, trusted.stdout)
    bench.expect(name, isolated.stdout.count(",accepted,"), accepted)
    bench.report(name, isolated, trusted, "--trust", at_least=0.8)


def run(bench: Bench) -> None:
    # Without the sample, setting up each compiler and program is the largest share of the time.
    samples = {", no sample": 0, ", default sample": 1024} if bench.options.long else {", no sample": 0}
    folder, right = make_class(bench, bench.options.pupils)
    for label, sample in samples.items():
        name = f"check a class of {bench.options.pupils}{label}"
        if bench.wants(name):
            race(bench, name, [folder, "--sample", str(sample)], right, runs=1)
    # With nothing to compile or compute, what isolation adds to a case is all that shows.
    name = "check a program that only prints"
    if bench.wants(name):
        race(bench, name, ["--", "echo", "5"], 0, runs=5)
