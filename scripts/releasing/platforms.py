"""What scripts/check-platforms runs: the quick way to learn that a change broke another system's build."""

import subprocess
import sys

from releasing.builds import Builder, cross_settings
from releasing.project import TARGETS, say

if __name__ == "__main__":
    try:
        for target in TARGETS.values():
            say(f"compiling src/platform for {target.name}")
            builder = Builder(trial=True)
            settings = cross_settings(target) | {"INAROW_WARNINGS_AS_ERRORS": "ON"}
            builder.build(builder.configure(f"platform-{target.name}", settings), "inarow_platform", "inarow_console")
    except subprocess.CalledProcessError:
        sys.exit(1)
