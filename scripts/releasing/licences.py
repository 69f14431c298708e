"""The licences of all that is compiled into a target's files, as their packages give them."""

from pathlib import Path

from releasing import tools
from releasing.project import Target


def third_party_licences(target: Target) -> str:
    zig = tools.zig_folder()
    notices: dict[str, list[Path]] = {
        "CLI11: BSD-3-Clause": tools.licence_files("cli11"),
        "JSON for Modern C++ (nlohmann-json): MIT": tools.licence_files("nlohmann_json"),
        "Boost: BSL-1.0": tools.licence_files("libboost-headers"),
        "xxHash: BSD-2-Clause": tools.licence_files("xxhash"),
        "Zig's run-time library: MIT": [zig / "LICENSE"],
    }
    for library in ("libcxx", "libcxxabi", "libunwind"):
        notices[f"LLVM's {library}: Apache-2.0 with LLVM exceptions"] = [zig / "lib" / library / "LICENSE.TXT"]
    if target.system == "windows":
        notices["MinGW-w64's run-time library"] = [zig / "lib/libc/mingw/COPYING"]
    if target.system == "linux":
        notices["The GNU C Library's start-up code"] = [zig / "lib/libc/glibc/LICENSES"]
    # Zig's own mathematical functions come from it.
    notices["musl: MIT"] = [zig / "lib/libc/musl/COPYRIGHT"]
    return "".join(
        f"======== {title} ========\n\n" + "".join(file.read_text(encoding="utf-8") + "\n" for file in files)
        for title, files in notices.items()
    )
