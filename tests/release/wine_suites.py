"""Builds the library's quick tests for Windows, and runs them under Wine."""

import argparse
import os
import re
import subprocess
import sys

from runners import under_wine

# isort: split
from releasing.builds import Builder, cross_settings
from releasing.project import TARGETS

# Wine 8 makes no links, and Windows has no modes and no /proc.
LEFT_OUT = ["Long*", "*Link*", "*KeepsItsMode", "*FolderIsPrivate"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", metavar="FOLDER", help="of tests/ (default: all of the library's)")
    parser.add_argument("--trial", action="store_true", help="do not optimise")
    parser.add_argument("--jobs", type=int, default=Builder.jobs, metavar="N")
    options = parser.parse_args()

    builder = Builder(options.trial, options.jobs)
    settings = cross_settings(TARGETS["windows-x86_64"]) | {
        "CMAKE_C_COMPILER_WORKS": "ON",  # GoogleTest asks for one, and compiles no C.
        "INAROW_BUILD_PROGRAM": "OFF",
        "INAROW_BUILD_PYTHON": "OFF",
        "INAROW_BUILD_TESTS": "ON",
        "INAROW_GTEST_SOURCE": "/usr/src/googletest",
    }
    build = builder.configure("windows-tests", settings)
    known = re.findall(r"(?m)^build (test_\w+)\.exe:", (build / "build.ninja").read_text())
    suites = [f"test_{folder}" for folder in options.folders] or known
    builder.build(build, *suites)

    failed = []
    with under_wine() as wine:
        for suite in suites:
            command = [*wine.prefix, build / f"{suite}.exe", "--gtest_brief=1", f"--gtest_filter=-{':'.join(LEFT_OUT)}"]
            if subprocess.run(command, env=os.environ | wine.environment, stdin=subprocess.DEVNULL, check=False).returncode:
                failed.append(suite)
    return f"failed under Wine: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main())
