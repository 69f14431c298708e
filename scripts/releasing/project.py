"""The source tree, and the systems that it is built for."""

import re
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION: str = re.findall(r"(?m)^  VERSION ([0-9.]+)$", (ROOT / "CMakeLists.txt").read_text())[0]
OLDEST_GLIBC = "2.17"
OLDEST_MACOS = "13.0"


@dataclass(frozen=True)
class Target:
    system: str
    processor: str
    triple: str  # Zig's name for it

    @property
    def name(self) -> str:
        return f"{self.system}-{self.processor}"

    @property
    def program(self) -> str:
        return "inarow.exe" if self.system == "windows" else "inarow"


TARGETS = {
    target.name: target
    for target in (
        Target("linux", "x86_64", f"x86_64-linux-gnu.{OLDEST_GLIBC}"),
        Target("linux", "aarch64", f"aarch64-linux-gnu.{OLDEST_GLIBC}"),
        Target("windows", "x86_64", "x86_64-windows-gnu"),
        Target("macos", "arm64", f"aarch64-macos.{OLDEST_MACOS}"),
        Target("macos", "x86_64", f"x86_64-macos.{OLDEST_MACOS}"),
    )
}


def say(message: str) -> None:
    print(f"inarow: {message}", file=sys.stderr, flush=True)


def run(*command: str | Path, environment: Mapping[str, str] | None = None) -> None:
    """Its output goes to standard error, which leaves standard output for the list of files."""
    subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True)
