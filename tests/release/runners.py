"""How this machine runs each target's program: on the oldest glibc, under qemu or Wine, or as it is."""

import contextlib
import os
import platform
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))

WINE = "/usr/lib/wine/wine64"
WINE_SERVER = "/usr/lib/wine/wineserver"


@dataclass
class Runner:
    prefix: list = field(default_factory=list)  # the words before the program
    environment: dict = field(default_factory=dict)


def on_oldest_glibc(processor):
    from releasing import project, tools

    name = "64" if processor == "x86_64" else processor
    prefix = tools.from_conda(f"glibc-{processor}", f"sysroot_linux-{name}=={project.OLDEST_GLIBC}")
    libraries = prefix / f"{processor}-conda-linux-gnu/sysroot/lib64"
    emulator = [] if processor == platform.machine() else [f"/usr/bin/qemu-{processor}"]
    return Runner([*emulator, libraries / f"ld-{project.OLDEST_GLIBC}.so", "--library-path", libraries])


@contextlib.contextmanager
def under_wine():
    from releasing import tools

    prefix = tools.CACHE / "wine"
    prefix.mkdir(parents=True, exist_ok=True)
    settings = {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}
    settings |= {"LC_ALL": "C.UTF-8"}

    def run(*command, check=True):
        nothing = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, env=os.environ | settings, check=check, **nothing)

    # Wine's services start here and stay, or else each test would start them, and they would hold its pipes.
    run(WINE_SERVER, "--persistent")
    try:
        run(WINE, "winecfg", "/v", "win10")
        run(WINE, "reg", "add", r"HKCU\Software\Wine\WineBrowser", "/v", "Browsers", "/d", "xdg-open", "/f")
        yield Runner([WINE], settings)
    finally:
        run(WINE_SERVER, "--kill", check=False)


def runner_for(target):
    """A context that gives a Runner, or None if this machine cannot run the target."""
    system, processor = target.split("-")
    if sys.platform != "linux":
        return contextlib.nullcontext(Runner())
    if system == "windows":
        return under_wine()
    return contextlib.nullcontext(on_oldest_glibc(processor) if system == "linux" else None)
