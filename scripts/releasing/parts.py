"""Each function builds one kind of file into `folder`, and returns what it wrote."""

import os
import shutil
import tempfile
from pathlib import Path

from releasing.archives import Member, write_tar, write_zip
from releasing.builds import Builder
from releasing.licences import third_party_licences
from releasing.project import ROOT, VERSION, Target, run

# The Finder runs such a file at a double click.
MACOS_LAUNCHER = b'#!/bin/sh\nexec "$(dirname "$0")/inarow" serve --open --port 0\n'


def program(target: Target, builder: Builder, folder: Path) -> list[Path]:
    built = builder.cross_build(target) / target.program
    files = {
        target.program: Member(built.read_bytes(), 0o755),
        "LICENSE.txt": Member((ROOT / "LICENSE").read_bytes()),
        "THIRD-PARTY-LICENSES.txt": Member(third_party_licences(target).encode()),
    }
    if target.system == "macos":
        files["Explorer.command"] = Member(MACOS_LAUNCHER, 0o755)
    stem = f"inarow-{VERSION}-{target.name}"
    members = {f"{stem}/{name}": member for name, member in files.items()}
    if target.system == "windows":
        return [write_zip(folder / f"{stem}.zip", members)]
    return [write_tar(folder / f"{stem}.tar.gz", members)]


def debian_packages(builder: Builder, folder: Path) -> list[Path]:
    """With this machine's compiler and libraries, since they hold the C++ library for its programs."""
    build = builder.configure("deb", {})
    builder.build(build, "all")
    with tempfile.TemporaryDirectory() as staging:
        run("cpack", "--config", build / "CPackConfig.cmake", "-B", staging)
        return [Path(shutil.copy(package, folder)) for package in sorted(Path(staging).glob("*.deb"))]


def static_explorer(builder: Builder, folder: Path) -> list[Path]:
    stem = f"inarow-{VERSION}-explorer"
    with tempfile.TemporaryDirectory() as site:
        jobs = {"CMAKE_BUILD_PARALLEL_LEVEL": str(builder.jobs)}
        run(ROOT / "web/build-static", site, environment=os.environ | jobs)
        files = sorted(path for path in Path(site).rglob("*") if path.is_file())
        members = {f"{stem}/{path.relative_to(site)}": Member(path.read_bytes()) for path in files}
    return [write_zip(folder / f"{stem}.zip", members)]
