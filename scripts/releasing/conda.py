"""conda.py FOLDER PLATFORM PACKAGE...: installs conda-forge's packages without needing conda."""

import asyncio
import os
import sys

import rattler


async def install(folder: str, platform: rattler.Platform, packages: list[str]) -> None:
    system = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], packages, [platform, "noarch"], virtual_packages=system)
    await rattler.install(records, folder, platform=platform, show_progress=sys.stderr.isatty())


if __name__ == "__main__":
    chosen = rattler.Platform.current() if sys.argv[2] == "native" else rattler.Platform(sys.argv[2])
    asyncio.run(install(sys.argv[1], chosen, sys.argv[3:]))
    # rattler's threads may still run, and at times crash the interpreter as it shuts down.
    os._exit(0)
