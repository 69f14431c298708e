"""What scripts/check-platforms runs: the quick way to learn that a change broke another system's build."""

import subprocess
import sys

from releasing.builds import Builder, cross_settings
from releasing.project import TARGETS, say

# Each system once, and each processor.
CHECKED = ("linux-aarch64", "macos-arm64", "windows-x86_64")

if __name__ == "__main__":
    builder = Builder()
    try:
        for name in CHECKED:
            say(f"compiling src/platform for {name}")
            settings = cross_settings(TARGETS[name]) | {"INAROW_WARNINGS_AS_ERRORS": "ON"}
            folder = builder.configure(f"platform-{name}", settings)
            builder.build(folder, "inarow_platform", "inarow_console")
    except subprocess.CalledProcessError:
        sys.exit(1)
