"""How this machine runs each target's program: on the oldest glibc, under qemu or Wine, or as it is."""

import contextlib
import http.client
import os
import platform
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))  # `releasing` needs Linux, so it is imported only where it is used.

WINE = "/usr/lib/wine/wine64"
WINE_SERVER = "/usr/lib/wine/wineserver"
PATIENCE = 600  # seconds, for an emulated program on a busy machine


@dataclass
class Runner:
    prefix: list[str | Path] = field(default_factory=list)  # the words before the program
    environment: dict[str, str] = field(default_factory=dict)

    def bare_environment(self, home: Path) -> dict[str, str]:
        """With no compiler on the PATH, nor anything else."""
        kept = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP") if name in os.environ}
        return kept | {"PATH": str(home), "HOME": str(home)} | self.environment


def pipe(stream: IO[bytes] | None) -> IO[bytes]:
    assert stream is not None
    return stream


def get(address: str, route: str) -> str:
    assert address.startswith("http://127.0.0.1:"), address
    with contextlib.closing(
        http.client.HTTPConnection(urlsplit(address).netloc, timeout=PATIENCE)
    ) as connection:
        connection.request("GET", route)
        return connection.getresponse().read().decode()


def kernels_line(processor: str) -> str:
    """What --version must say here, by the kernel's own account of the processor."""
    flags = Path("/proc/cpuinfo").read_text().split() if processor == "x86_64" else []
    kernels = [name for name, flag in (("AVX2", "avx2"), ("AVX-512", "avx512f")) if flag in flags]
    return "vector kernels: " + (", ".join(kernels) or "portable")


def conda_processor(processor: str) -> str:
    return "64" if processor == "x86_64" else processor


def on_oldest_glibc(processor: str, emulated: bool) -> Runner:
    from releasing import project, tools

    package = f"sysroot_linux-{conda_processor(processor)}=={project.OLDEST_GLIBC}"
    root = tools.from_conda(f"glibc-{processor}", package) / f"{processor}-conda-linux-gnu/sysroot"
    libraries = root / "lib64"
    if not emulated:
        return Runner([libraries / f"ld-{project.OLDEST_GLIBC}.so", "--library-path", libraries])
    model = "cortex-a53" if processor == "aarch64" else "max"
    return Runner(
        [f"/usr/bin/qemu-{processor}", "-cpu", model, "-L", root, "-E", f"LD_LIBRARY_PATH={libraries}"]
    )


@contextlib.contextmanager
def under_wine() -> Iterator[Runner]:
    from releasing import tools

    prefix = tools.CACHE / "wine"
    prefix.mkdir(parents=True, exist_ok=True)
    settings = {
        "LC_ALL": "C.UTF-8",
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        "WINEPREFIX": str(prefix),
    }

    def run(*command: str, check: bool = True) -> None:
        none = subprocess.DEVNULL
        subprocess.run(command, env=os.environ | settings, check=check, stdin=none, stdout=none, stderr=none)

    # Wine's services start here and stay, or else each test would start them, and they would hold its pipes.
    run(WINE_SERVER, "--persistent", check=False)  # A killed run may have left it running.
    try:
        run(WINE, "winecfg", "/v", "win10")
        run(WINE, "reg", "add", r"HKCU\Software\Wine\WineBrowser", "/v", "Browsers", "/d", "xdg-open", "/f")
        (prefix / "drive_c/临时").mkdir(exist_ok=True)
        run(WINE, "reg", "add", r"HKCU\Environment", "/v", "TMP", "/d", r"C:\临时", "/f")
        yield Runner([WINE], settings)
    finally:
        run(WINE_SERVER, "--kill", check=False)  # The server of this prefix alone.


def runner_for(target: str) -> contextlib.AbstractContextManager[Runner | None]:
    """It gives None if this machine cannot run the target."""
    system, processor = target.split("-")
    if sys.platform != "linux":
        return contextlib.nullcontext(Runner())
    if system == "windows":
        return under_wine()
    if system == "linux":
        return contextlib.nullcontext(on_oldest_glibc(processor, emulated=processor != platform.machine()))
    return contextlib.nullcontext(None)
