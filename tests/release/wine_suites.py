"""Runs the quick tests of the library and of the command line under Wine.

Each folder's tests are built for Windows. Those that start a program skip themselves there. They are then
taken from this machine's own build, and given the Windows programs to start.
"""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from runners import PATIENCE, WINE, under_wine

# isort: split
from releasing.builds import Builder, cross_settings
from releasing.project import TARGETS

WINDOWS = TARGETS["windows-x86_64"]
NEEDS_A_PROGRAM = "the harness starts no programs here"
# These folders compile only for POSIX. The patterns name their tests that a Windows program can take.
ONLY_PROGRAMS = {"cli": ["*"], "contest": ["Answer.*", "Export.*"], "serve": ["Http*"]}
LEFT_OUT = {
    "the long suite": ["Long*"],
    "Wine 8 makes no links": ["Stored*.*Link*"],
    "Windows has no modes": ["*.*KeepsItsMode"],
}
NOT_FOR_THE_PROGRAM = {
    "Windows has no SIGTERM": [
        "CommandLine.ShowsProgressAndStopsAtASignal",
        "Http.EndsAStreamWithItsLastChunk",
    ],
    "ulimit, LD_PRELOAD and TMPDIR would act on Wine itself": [
        "AddressLimit.FewerThreadsStartAndTheAnswerComes",
        "CommandLine.TheDefaultMemoryHeedsResourceLimits",
        "CountLimits.ATablePastTheMemoryLimitSpills",
        "HttpServer.AnswersAgainOnceItHasDescriptors",
        "HttpServer.OutlastsEveryFailureToAcceptOneConnection",
        "ProofCommands.RefuseHugeFilesInLittleMemory",
    ],
    "Wine does not see the test's own flock": ["CountCheckpoint.RefusesAFolderInUse"],
}
# Wine takes /tmp as a path on its drive Z, but only with that letter is it absolute.
STAND_IN = """#!/bin/sh
export XDG_CACHE_HOME="Z:$XDG_CACHE_HOME"
exec {wine} {program} "$@"
"""

Command = list[str | Path]


def is_any(test: str, patterns: list[str]) -> bool:
    return any(fnmatchcase(test, pattern) for pattern in patterns)


def without(reasons: dict[str, list[str]], tests: list[str]) -> list[str]:
    return [test for test in tests if not any(is_any(test, patterns) for patterns in reasons.values())]


@dataclass
class Suites:
    builder: Builder
    build: Path  # for Windows
    own_build: Path
    scratch: Path
    environment: dict[str, str]
    wanted: list[str]
    tally: Counter[str] = field(default_factory=Counter)

    def output_of(self, command: Command) -> tuple[bool, str]:
        """Whether it succeeded, and all that it wrote."""
        # A file, since a program that is left behind would keep a pipe open.
        with tempfile.TemporaryFile() as output, tempfile.TemporaryDirectory(dir=self.scratch) as cache:
            status = subprocess.call(
                ["timeout", "--signal=KILL", str(PATIENCE), *command],
                env=self.environment | {"XDG_CACHE_HOME": f"Z:{cache}" if WINE in command else cache},
                cwd=self.scratch,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
            output.seek(0)
            return status == 0, output.read().decode(errors="replace")

    def tests_of(self, suite: Command) -> list[str]:
        listed, text = self.output_of([*suite, "--gtest_list_tests"])
        tests, group = [], ""
        for indent, name in re.findall(r"(?m)^( *)(\S+)", text):
            if indent:
                tests.append(group + name)
            else:
                group = name
        assert listed and tests, text
        return without(LEFT_OUT, tests)

    def run(self, suite: Command, tests: list[str]) -> list[str]:
        """Returns those that need a program."""
        postponed = []
        for test in (test for test in tests if is_any(test, self.wanted)):
            passed, text = self.output_of([*suite, f"--gtest_filter={test}"])
            if passed and NEEDS_A_PROGRAM in text:
                postponed.append(test)
                continue
            ran = passed and "[  PASSED  ] 1 test" in text
            verdict = "passed" if ran else "skipped" if passed and "[  SKIPPED ]" in text else "failed"
            self.tally[verdict] += 1
            print(verdict, test, text if verdict == "failed" else "", flush=True)
        return postponed

    def run_folder(self, folder: str) -> None:
        own: Command = [shutil.copy(self.own_build / f"test_{folder}", self.scratch)]
        if folder in ONLY_PROGRAMS:
            of_programs = [test for test in self.tests_of(own) if is_any(test, ONLY_PROGRAMS[folder])]
        else:
            self.builder.build(self.build, f"test_{folder}")
            built: Command = [WINE, self.build / f"test_{folder}.exe"]
            of_programs = self.run(built, self.tests_of(built))
        self.run(own, without(NOT_FOR_THE_PROGRAM, of_programs))

    def set_up_programs(self) -> None:
        """The harness starts the programs that lie beside the tests."""
        self.builder.build(self.build, "inarow_program", "probe")
        shutil.copy(self.own_build / "verify", self.scratch)  # So a proof from Windows is checked here too.
        for name in ("inarow", "probe"):
            program = shlex.quote(f"{self.build / name}.exe")
            (self.scratch / name).write_text(STAND_IN.format(wine=WINE, program=program))
            (self.scratch / name).chmod(0o755)


def configure(builder: Builder) -> Path:
    """In the release's own folder, so that the tests link the very objects that ship."""
    settings = {
        "CMAKE_C_COMPILER_WORKS": "ON",  # GoogleTest asks for one, and compiles no C.
        "INAROW_BUILD_TESTS": "ON",
        "INAROW_GTEST_SOURCE": "/usr/src/googletest",
    }
    return builder.configure(WINDOWS.name, cross_settings(WINDOWS) | settings)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", metavar="FOLDER", help="of tests/ (default: all)")
    parser.add_argument("--beside", type=Path, required=True, metavar="BUILD", help="what ./test built")
    parser.add_argument("--only", action="append", metavar="PATTERN", help="of tests, as in 'Batch.*'")
    parser.add_argument("--jobs", type=int, default=Builder.jobs, metavar="N")
    options = parser.parse_args()

    builder = Builder(jobs=options.jobs)
    build = configure(builder)
    known = re.findall(r"(?m)^build test_(\w+)\.exe[ :]", (build / "build.ninja").read_text())
    with tempfile.TemporaryDirectory(prefix="棋") as scratch, under_wine() as wine:
        # Every test's files then have Chinese in their paths.
        environment = os.environ | wine.environment | {"INAROW_TESTS_UNDER_WINE": "1", "TMP": scratch}
        suites = Suites(builder, build, options.beside, Path(scratch), environment, options.only or ["*"])
        suites.set_up_programs()
        for folder in options.folders or sorted({*known, *ONLY_PROGRAMS}):
            suites.run_folder(folder)
    print("under Wine:", ", ".join(f"{count} {verdict}" for verdict, count in sorted(suites.tally.items())))
    return 1 if suites.tally["failed"] or not suites.tally["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
