"""The licences of all that is compiled into a target's files, as their packages give them."""

from pathlib import Path

from releasing import tools
from releasing.project import Target


def joined(notices: dict[str, list[Path]]) -> str:
    return "".join(
        f"======== {title} ========\n\n" + "".join(file.read_text(encoding="utf-8") + "\n" for file in files)
        for title, files in notices.items()
    )


def header_licences() -> str:
    """Of the libraries that every build compiles in, whatever its compiler."""
    packages = {
        "CLI11: BSD-3-Clause": "cli11",
        "JSON for Modern C++ (nlohmann-json): MIT": "nlohmann_json",
        "Boost: BSL-1.0": "libboost-headers",
        "xxHash: BSD-2-Clause": "xxhash",
    }
    return joined({title: tools.licence_files(package) for title, package in packages.items()})


def third_party_licences(target: Target) -> str:
    zig = tools.zig_folder()
    notices = {"Zig's run-time library: MIT": [zig / "LICENSE"]}
    for library in ("libcxx", "libcxxabi", "libunwind"):
        notices[f"LLVM's {library}: Apache-2.0 with LLVM exceptions"] = [zig / f"lib/{library}/LICENSE.TXT"]
    if target.system == "windows":
        notices["MinGW-w64's run-time library"] = [zig / "lib/libc/mingw/COPYING"]
    if target.system == "linux":
        notices["The GNU C Library's start-up code"] = [zig / "lib/libc/glibc/LICENSES"]
    # Zig's own mathematical functions come from it.
    notices["musl: MIT"] = [zig / "lib/libc/musl/COPYRIGHT"]
    return header_licences() + joined(notices)
