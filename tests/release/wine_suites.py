"""Runs the quick tests of the library and of the command line under Wine."""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from runners import WINE, under_wine

# isort: split
from releasing.builds import Builder, cross_settings
from releasing.project import TARGETS

WINDOWS = TARGETS["windows-x86_64"]
# Wine 8 makes no links, and Windows has no modes and no /proc.
LEFT_OUT = ["Long*", "*Link*", "*KeepsItsMode"]
NOT_FOR_THE_PROGRAM = ["Long*"]


def gtest_options(left_out: list[str]) -> list[str]:
    return ["--gtest_brief=1", f"--gtest_filter=-{':'.join(left_out)}"]


def configure(builder: Builder) -> Path:
    """In the release's own folder, so that the tests link the very objects that ship."""
    settings = {
        "CMAKE_C_COMPILER_WORKS": "ON",  # GoogleTest asks for one, and compiles no C.
        "INAROW_BUILD_TESTS": "ON",
        "INAROW_GTEST_SOURCE": "/usr/src/googletest",
    }
    return builder.configure(WINDOWS.name, cross_settings(WINDOWS) | settings)


def library_suite(builder: Builder, build: Path, folder: str) -> list[str | Path]:
    """Built for Windows."""
    builder.build(build, f"test_{folder}")
    return [WINE, build / f"test_{folder}.exe", *gtest_options(LEFT_OUT)]


def command_line_suite(builder: Builder, build: Path, own_build: Path, scratch: Path) -> list[str | Path]:
    """This machine's own tests, which run the programs that lie beside them."""
    builder.build(build, "inarow_program", "probe")
    shutil.copy(own_build / "test_cli", scratch)
    for name in ("inarow", "probe"):
        (scratch / name).write_text(f'#!/bin/sh\nexec {WINE} {shlex.quote(str(build / name))}.exe "$@"\n')
        (scratch / name).chmod(0o755)
    return [scratch / "test_cli", *gtest_options(NOT_FOR_THE_PROGRAM)]


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", metavar="FOLDER", help="of tests/ (default: all)")
    parser.add_argument("--beside", type=Path, required=True, metavar="BUILD", help="what ./test built")
    parser.add_argument("--jobs", type=int, default=Builder.jobs, metavar="N")
    options = parser.parse_args()

    builder = Builder(jobs=options.jobs)
    build = configure(builder)
    known = set(re.findall(r"(?m)^build test_(\w+)\.exe[ :]", (build / "build.ninja").read_text()))
    failed = []
    with tempfile.TemporaryDirectory() as scratch, under_wine() as wine:
        # The server's tests use POSIX's sockets. shipped_test.py asks the server itself.
        for folder in options.folders or sorted(known - {"serve"}):
            if folder == "cli":
                command = command_line_suite(builder, build, options.beside, Path(scratch))
            else:
                command = library_suite(builder, build, folder)
            if subprocess.call(
                command, env=os.environ | wine.environment, stdin=subprocess.DEVNULL, cwd=scratch
            ):
                failed.append(folder)
    return f"failed under Wine: {', '.join(failed)}" if failed else None


if __name__ == "__main__":
    sys.exit(main())
