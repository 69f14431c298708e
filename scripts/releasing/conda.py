"""conda.py FOLDER PLATFORM PACKAGE...: installs conda-forge's packages without needing conda."""

import asyncio
import os
import sys

import rattler  # type: ignore[import-not-found]


async def install(folder: str, platform: rattler.Subdir, packages: list[str]) -> None:
    system = rattler.VirtualPackage.detect()
    platforms = [platform, "noarch"]
    records = await rattler.solve(["conda-forge"], packages, platforms=platforms, virtual_packages=system)
    await rattler.install(records, folder, platform=platform, show_progress=sys.stderr.isatty())


if __name__ == "__main__":
    chosen = rattler.Subdir.current() if sys.argv[2] == "native" else rattler.Subdir(sys.argv[2])
    asyncio.run(install(sys.argv[1], chosen, sys.argv[3:]))
    # rattler's threads may still run, and at times crash the interpreter as it shuts down.
    os._exit(0)
