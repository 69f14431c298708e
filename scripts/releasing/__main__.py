"""Builds the files of a release, for every system, on this Linux machine. See docs/install.md."""

import argparse
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from releasing import parts, wheels
from releasing.archives import write_checksums
from releasing.builds import Builder
from releasing.project import TARGETS, say

Step = Callable[[Builder, Path], list[Path]]

# What `--only` can name. The steps of a target share its one build.
PARTS: dict[str, list[Step]] = {
    **{name: [partial(parts.program, each), partial(wheels.wheel, each)] for name, each in TARGETS.items()},
    "sdist": [wheels.source_distribution],
    "deb": [parts.debian_packages],
    "explorer": [parts.static_explorer],
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/release", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR", help="where the files go")
    parser.add_argument("--only", action="append", choices=PARTS, metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--jobs", type=int, default=Builder.jobs, metavar="N", help="default: every core")
    options = parser.parse_args()

    options.folder.mkdir(parents=True, exist_ok=True)
    builder = Builder(options.jobs)
    try:
        for name in options.only or PARTS:
            say(f"building {name}")
            for step in PARTS[name]:
                print(*step(builder, options.folder), sep="\n", flush=True)
    finally:
        print(write_checksums(options.folder))


try:
    main()
except subprocess.CalledProcessError as error:
    sys.exit(f"inarow: {error.cmd[0]} failed with status {error.returncode}")
except OSError as error:
    sys.exit(f"inarow: {error}")
