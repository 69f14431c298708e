"""Tests one target's wheel as a user gets it: in a new environment, with no compiler on the PATH."""

import argparse
import http.client
import os
import platform
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

from forms import check_form
from runners import ROOT, on_oldest_glibc, runner_for

TAGS = {
    "linux-x86_64": "manylinux2014_x86_64.manylinux_2_17_x86_64",
    "linux-aarch64": "manylinux2014_aarch64.manylinux_2_17_aarch64",
    "windows-x86_64": "win_amd64",
    "macos-arm64": "macosx_13_0_arm64",
    "macos-x86_64": "macosx_13_0_x86_64",
}
USE = r"""
import importlib.metadata, importlib.resources, pickle, signal, threading, inarow
assert inarow.__version__ == importlib.metadata.version("inarow")
assert all((importlib.resources.files("inarow") / name).is_file() for name in ("py.typed", "_keywords.pyi"))
solver = pickle.loads(pickle.dumps(inarow.Solver()))
print(inarow.count(board="5x4"), solver.score([3, 3, 4, 2]), solver.scores(["4455", "4453"])[0])
print(inarow.Player(board="3x3", no_gravity=True)("a1"), len(list(inarow.dataset(5, board="4x4"))))
inarow.book("\u68cb.book", board="4x4", depth=1)
print(inarow.Solver("4x4", book="\u68cb.book").score([]))
try:
    solver.score("48")
except inarow.InputError as error:
    print(error.column)
threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
try:
    inarow.Solver("9x9", threads=1, memory="64M").score([])
except KeyboardInterrupt:
    print("stopped")
"""
SHOWN = ["3945711", "-2", "18", "b2", "5", "0", "2", "stopped"]
FOR_WINDOWS = """
import asyncio, os, sys, rattler
async def install():
    records = await rattler.solve(["conda-forge"], ["python=3.11"], platforms=["win-64", "noarch"])
    await rattler.install(records, sys.argv[1], platform=rattler.Platform("win-64"), show_progress=False)
asyncio.run(install())
os._exit(0)
"""


def output_of(*command, text="", **environment):
    result = subprocess.run(
        command, input=text, env=plain | environment, cwd=scratch, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, (command, result.stdout, result.stderr)
    return result.stdout


def windows_python():
    """Wine 8 cannot run 3.12."""
    from releasing import project, tools

    def install(folder):
        installer = tools.from_pypi("installer", tools.CONDA_INSTALLER)
        places = {"PYTHONPATH": str(installer), "RATTLER_CACHE_DIR": str(tools.CACHE / "downloads")}
        project.run(sys.executable, "-c", FOR_WINDOWS, folder, environment=os.environ | places)

    return tools._installed("python-windows", ("python=3.11",), install) / "python.exe"


class Contents(unittest.TestCase):
    def test_it_holds_the_licences(self):
        (folder,) = unpacked.glob("*.dist-info")
        self.assertEqual((folder / "licenses/LICENSE").read_text(), (ROOT / "LICENSE").read_text())
        others = (folder / "licenses/THIRD-PARTY-LICENSES.txt").read_text("utf-8")
        for words in ("University of Cincinnati", "Niels Lohmann", "Boost Software License", "Yann Collet"):
            self.assertTrue(words in others, words)
        self.assertIn(
            "License-File: THIRD-PARTY-LICENSES.txt", (folder / "METADATA").read_text("utf-8").splitlines()
        )

    @unittest.skipUnless(sys.platform == "linux", "needs binutils")
    def test_the_library_needs_only_its_system(self):
        (library,) = unpacked.glob("inarow_native/libinarow.*")
        check_form(library, options.target)

    def test_auditwheel_agrees_with_its_tag(self):
        if system != "linux":
            self.skipTest("it is for Linux")
        from releasing import tools

        shown = output_of(
            sys.executable,
            "-m",
            "auditwheel",
            "show",
            wheel,
            PYTHONPATH=str(tools.from_pypi("auditwheel", "auditwheel")),
        )
        self.assertIn(f'following platform tag: "manylinux_2_17_{processor}"', " ".join(shown.split()))


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        is_wine = system == "windows" and sys.platform == "linux"
        if runner is None or (system == "linux" and processor != platform.machine()):
            raise unittest.SkipTest("this machine has no Python for it")
        cls.prefix = runner.prefix if is_wine else []
        plain.update(runner.environment)
        output_of(*cls.prefix, windows_python() if is_wine else sys.executable, "-m", "venv", "venv")
        scripts, suffix = (
            (scratch / "venv/Scripts", ".exe") if system == "windows" else (scratch / "venv/bin", "")
        )
        cls.python, cls.command = (
            [*cls.prefix, scripts / f"{name}{suffix}"] for name in ("python", "inarow")
        )
        named = f"Z:{wheel}" if is_wine else wheel
        output_of(*cls.python, "-m", "pip", "install", "--no-index", "--no-compile", named)

    def test_the_package(self):
        self.assertEqual(output_of(*self.python, "-c", USE).split(), SHOWN)

    def test_the_package_in_the_oldest_python_on_the_oldest_glibc(self):
        if system != "linux":
            self.skipTest("it is for Linux")
        from releasing import tools

        python = tools.from_conda("python-oldest", "python=3.10") / "bin/python3.10"
        self.assertEqual(
            output_of(
                *on_oldest_glibc(processor).prefix,
                python,
                "-c",
                USE,
                PYTHONPATH=str(unpacked),
                PYTHONHOME=str(python.parents[1]),
            ).split(),
            SHOWN,
        )

    def test_the_command(self):
        self.assertEqual(output_of(*self.command, "answer", "connect3", text="2\n2 3\n"), "516\n")
        self.assertEqual(output_of(*self.python, "-m", "inarow", "count", "--board", "5x4"), "3945711\n")
        (scratch / "棋.txt").write_text("4453\n")
        self.assertEqual(output_of(*self.command, "solve", "--batch", "棋.txt"), "4453 -2\n")
        refusal = subprocess.run([*self.command, "solve", "48"], env=plain, capture_output=True, check=False)
        self.assertEqual((refusal.returncode, refusal.stderr[:8]), (2, b"inarow: "))

    def test_the_command_serves_the_explorer(self):
        with subprocess.Popen(
            [*self.command, "serve", "--port", "0"], env=plain, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                connection = http.client.HTTPConnection(
                    urlsplit(server.stdout.readline().split()[-1]).netloc, timeout=600
                )
                connection.request("GET", "/api/v1/count?board=5x4")
                self.assertIn(b'"3945711"', connection.getresponse().read())
                connection.close()
            finally:
                server.terminate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="what scripts/release wrote")
    parser.add_argument("target", choices=TAGS)
    options, rest = parser.parse_known_args()
    system, processor = options.target.split("-")
    (wheel,) = options.folder.resolve().glob(f"inarow-*-py3-none-{TAGS[options.target]}.whl")
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary,
        runner_for(options.target) as runner,
    ):
        scratch = Path(temporary)
        unpacked = scratch / "unpacked"
        plain = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP") if name in os.environ}
        plain |= {"PATH": temporary, "HOME": temporary, "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(unpacked)
        unittest.main(argv=[sys.argv[0], *rest])
