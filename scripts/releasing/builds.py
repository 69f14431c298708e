"""One CMake build for each target, kept in build-TARGET so that the next compiles only what changed."""

import os
from dataclasses import dataclass
from pathlib import Path

from releasing import tools
from releasing.project import ROOT, Target, run

CMAKE_SYSTEMS = {"linux": "Linux", "windows": "Windows", "macos": "Darwin"}


@dataclass(frozen=True)
class Builder:
    jobs: int = len(os.sched_getaffinity(0))

    def configure(self, name: str, settings: dict[str, str | Path]) -> Path:
        """Returns the build's folder."""
        folder = ROOT / f"build-{name}"
        common = {
            "CMAKE_BUILD_TYPE": "Release",
            "CMAKE_CXX_FLAGS_RELEASE": "-O2 -DNDEBUG",
            "CMAKE_UNITY_BUILD": "ON",
            "CMAKE_UNITY_BUILD_BATCH_SIZE": "0",
        }
        definitions = [f"-D{key}={value}" for key, value in (common | settings).items()]
        # Flags that are meant for this machine, such as -march=native, must not reach what ships.
        environment = {key: value for key, value in os.environ.items() if key not in ("CXXFLAGS", "LDFLAGS")}
        quiet = ("--log-level=WARNING", "--no-warn-unused-cli")
        run("cmake", "-S", ROOT, "-B", folder, "-G", "Ninja", *quiet, *definitions, environment=environment)
        return folder

    def build(self, folder: Path, *goals: str) -> None:
        run("cmake", "--build", folder, "--parallel", str(self.jobs), "--target", *goals, "--", "-k0")

    def cross_build(self, target: Target) -> Path:
        """Builds the program and the wheel's library from the same objects, and returns the folder."""
        folder = self.configure(target.name, cross_settings(target))
        self.build(folder, "inarow_program", "inarow_shared")
        return folder


def cross_settings(target: Target) -> dict[str, str | Path]:
    commands = tools.commands(target)
    return {
        "CMAKE_SYSTEM_NAME": CMAKE_SYSTEMS[target.system],
        "CMAKE_SYSTEM_PROCESSOR": target.processor,
        "CMAKE_CXX_COMPILER": commands / "clang++",
        # Zig keeps a frame pointer, which costs the kernels a register. Apple asks for one.
        "CMAKE_CXX_FLAGS": "" if target.system == "macos" else "-fomit-frame-pointer",
        # macOS would merge the wheel's C++ library with that of any other module of Python's.
        "CMAKE_CXX_VISIBILITY_PRESET": "hidden",
        "CMAKE_AR": commands / "ar",
        "CMAKE_RANLIB": commands / "ranlib",
        "CMAKE_RC_COMPILER": commands / "rc",
        "CMAKE_INSTALL_NAME_TOOL": "false",  # CMake insists on one for macOS, though nothing is installed.
        "CMAKE_LINK_DEPENDS_USE_LINKER": "OFF",
        "CMAKE_TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY",
        "CMAKE_FIND_ROOT_PATH": tools.headers(),
        "CMAKE_PREFIX_PATH": tools.headers(),
        "CMAKE_FIND_ROOT_PATH_MODE_INCLUDE": "ONLY",
        "CMAKE_FIND_ROOT_PATH_MODE_LIBRARY": "ONLY",
        "CMAKE_FIND_ROOT_PATH_MODE_PACKAGE": "ONLY",
        "INAROW_BUILD_PYTHON": "ON",
        "INAROW_BUILD_TESTS": "OFF",
        "INAROW_INSTALL": "OFF",
        "INAROW_MPI": "OFF",
    }
