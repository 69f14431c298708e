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
LEFT_OUT = ["Long*", "*Link*", "*KeepsItsMode", "*FolderIsPrivate"]
NOT_FOR_THE_PROGRAM = ["Long*"]


def gtest_options(left_out: list[str]) -> list[str]:
    return ["--gtest_brief=1", f"--gtest_filter=-{':'.join(left_out)}"]


def configure(builder: Builder, name: str, with_program: str) -> Path:
    """The compiler cache has the release's objects for it."""
    settings = {
        "CMAKE_C_COMPILER_WORKS": "ON",  # GoogleTest asks for one, and compiles no C.
        "INAROW_BUILD_PROGRAM": with_program,
        "INAROW_BUILD_TESTS": "ON",
        "INAROW_GTEST_SOURCE": "/usr/src/googletest",
    }
    return builder.configure(name, cross_settings(WINDOWS) | settings)


def library_suites(builder: Builder, folders: list[str]) -> dict[str, list[str | Path]]:
    """Built for Windows."""
    build = configure(builder, "windows-tests", with_program="OFF")
    known = re.findall(r"(?m)^build test_(\w+)\.exe:", (build / "build.ninja").read_text())
    chosen = [folder for folder in folders or known if folder != "cli"]
    if chosen:
        builder.build(build, *(f"test_{folder}" for folder in chosen))
    return {folder: [WINE, build / f"test_{folder}.exe", *gtest_options(LEFT_OUT)] for folder in chosen}


def command_line_suite(builder: Builder, own_build: Path, folder: Path) -> list[str | Path]:
    """This machine's own tests, which run the programs that lie beside them."""
    build = configure(builder, "windows-cli", with_program="ON")
    builder.build(build, "inarow_program", "probe")
    shutil.copy(own_build / "test_cli", folder)
    for name in ("inarow", "probe"):
        (folder / name).write_text(f'#!/bin/sh\nexec {WINE} {shlex.quote(str(build / name))}.exe "$@"\n')
        (folder / name).chmod(0o755)
    return [folder / "test_cli", *gtest_options(NOT_FOR_THE_PROGRAM)]


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", metavar="FOLDER", help="of tests/ (default: all)")
    parser.add_argument("--beside", type=Path, required=True, metavar="BUILD", help="what ./test built")
    parser.add_argument("--jobs", type=int, default=Builder.jobs, metavar="N")
    options = parser.parse_args()

    builder = Builder(jobs=options.jobs)
    suites = library_suites(builder, options.folders)
    with tempfile.TemporaryDirectory() as scratch, under_wine() as wine:
        if not options.folders or "cli" in options.folders:
            suites["cli"] = command_line_suite(builder, options.beside, Path(scratch))
        environment = os.environ | wine.environment
        failed = [
            folder
            for folder, command in suites.items()
            if subprocess.call(command, env=environment, stdin=subprocess.DEVNULL, cwd=scratch)
        ]
    return f"failed under Wine: {', '.join(failed)}" if failed else None


if __name__ == "__main__":
    sys.exit(main())
