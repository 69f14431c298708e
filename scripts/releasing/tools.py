"""Installs the cross compiler and the third parties' headers, at fixed versions, in the user's cache."""

import fcntl
import os
import shlex
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from releasing.project import Target, run, say

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "inarow-build" / "release"
ZIG = "ziglang==0.17.1"
CONDA_INSTALLER = "py-rattler==0.30.0"
HEADERS = ("cli11==2.6.2", "libboost-headers==1.91.0", "nlohmann_json==3.12.0", "xxhash==0.8.3")
# Zig would add debugging information, and without -O a sanitizer. It also takes minutes to build a C++
# library for each level that a link asks for. So all links ask for -O2, and CMake's trial is not linked.
COMPILER = """case " $* " in
*" -c "* | *" -E "*) ;;
*CMakeCXXCompilerId.cpp*) set -- "$@" -c ;;
*) set -- "$@" -O2 -s ;;
esac
exec {zig} c++ -target {triple}{flags} -g0 -fno-sanitize=undefined "$@\""""


def _installed(name: str, packages: tuple[str, ...], install: Callable[[Path], None]) -> Path:
    folder, wanted = CACHE / name, " ".join(packages)
    stamp = folder / "packages.txt"
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not stamp.exists() or stamp.read_text() != wanted:
            say(f"installing {wanted} in {folder}")
            shutil.rmtree(folder, ignore_errors=True)
            install(folder)
            stamp.write_text(wanted)
    return folder


def from_pypi(name: str, *packages: str) -> Path:
    """A folder for PYTHONPATH that holds the packages."""
    pip = (sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    environment = os.environ | {"PIP_ROOT_USER_ACTION": "ignore"}  # Nothing of the system's is touched.
    return _installed(
        name, packages, lambda folder: run(*pip, "--target", folder, *packages, environment=environment)
    )


def from_conda(name: str, *packages: str, platform: str = "native") -> Path:
    """A prefix that holds the packages of conda-forge."""

    def install(folder: Path) -> None:
        installer = from_pypi("installer", CONDA_INSTALLER)
        places = {"PYTHONPATH": str(installer), "RATTLER_CACHE_DIR": str(CACHE / "downloads")}
        script = Path(__file__).with_name("conda.py")
        run(sys.executable, script, folder, platform, *packages, environment=os.environ | places)

    return _installed(name, packages, install)


def zig_folder() -> Path:
    return from_pypi("zig", ZIG) / "ziglang"


def headers() -> Path:
    return from_conda("headers", *HEADERS)


def licence_files(package: str) -> list[Path]:
    """Those that one of HEADERS comes with."""
    (record,) = (headers() / "conda-meta").glob(f"{package}-[0-9]*.json")
    return sorted((CACHE / "downloads/pkgs" / record.stem / "info/licenses").iterdir())


def commands(target: Target) -> Path:
    """A folder of `clang++`, `ar`, `ranlib` and `rc` for the target, since CMake wants each as one word."""
    zig = shlex.quote(str(zig_folder() / "zig"))
    scripts = {name: f'exec {zig} {name} "$@"' for name in ("ar", "ranlib", "rc")}
    # With modules, Apple's <math.h> takes a part of <float.h>, and libc++'s guard then hides the rest.
    flags = " -fno-cxx-modules" if target.system == "macos" else ""
    scripts["clang++"] = COMPILER.format(zig=zig, triple=target.triple, flags=flags)
    folder = CACHE / "commands" / target.name
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in scripts.items():
        script, text = folder / name, f"#!/bin/sh\n# {ZIG}\n{lines}\n"
        # ccache knows a compiler by its date.
        if not script.exists() or script.read_text() != text:
            script.write_text(text)
            script.chmod(0o755)
    return folder
