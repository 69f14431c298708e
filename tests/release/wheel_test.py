"""Tests one target's wheel as a user gets it: in a new environment, with no compiler on the PATH."""

import argparse
import platform
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

from forms import CLI11, LIBCXX, check_form, check_licences, check_listed
from runners import ROOT, Runner, conda_processor, get, kernels_line, on_oldest_glibc, pipe, runner_for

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


def output_of(*command: str | Path, text: str = "", **environment: str) -> str:
    result = subprocess.run(
        command, input=text, env=plain | environment, cwd=scratch, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, (command, result.stdout, result.stderr)
    return result.stdout


def conda_python(version: str, subdir: str) -> Path:
    from releasing import tools

    return tools.from_conda(f"python-{subdir}", f"python={version}", platform=subdir)


class Contents(unittest.TestCase):
    def test_its_checksum_is_listed(self) -> None:
        check_listed(wheel)

    def test_it_holds_the_licences(self) -> None:
        (folder,) = unpacked.glob("*.dist-info")
        self.assertEqual((folder / "licenses/LICENSE").read_text(), (ROOT / "LICENSE").read_text())
        check_licences((folder / "licenses/THIRD-PARTY-LICENSES.txt").read_text("utf-8"), CLI11, LIBCXX)
        metadata = (folder / "METADATA").read_text("utf-8").splitlines()
        self.assertIn("License-File: THIRD-PARTY-LICENSES.txt", metadata)

    @unittest.skipUnless(sys.platform == "linux", "needs binutils")
    def test_the_library_needs_only_its_system(self) -> None:
        (library,) = unpacked.glob("inarow_native/libinarow.*")
        check_form(library, options.target)


class OnLinux(unittest.TestCase):
    def setUp(self) -> None:
        if system != "linux":
            self.skipTest("it is for Linux")

    def test_auditwheel_agrees_with_its_tag(self) -> None:
        from releasing import tools

        packages = str(tools.from_pypi("auditwheel", "auditwheel"))
        shown = output_of(sys.executable, "-m", "auditwheel", "show", wheel, PYTHONPATH=packages)
        self.assertIn(f'following platform tag: "manylinux_2_17_{processor}"', " ".join(shown.split()))

    def test_the_package_in_the_oldest_python_on_the_oldest_glibc(self) -> None:
        home = conda_python("3.10", f"linux-{conda_processor(processor)}")
        # Python crashes at its start if that glibc's loader is run as a command.
        python = [*on_oldest_glibc(processor, emulated=True).prefix, home / "bin/python3.10"]
        shown = output_of(*python, "-c", USE, PYTHONPATH=str(unpacked), PYTHONHOME=str(home))
        self.assertEqual(shown.split(), SHOWN)


class Installed(unittest.TestCase):
    python: list[str | Path]
    command: list[str | Path]

    @classmethod
    def setUpClass(cls) -> None:
        if runner is None or (system == "linux" and processor != platform.machine()):
            raise unittest.SkipTest("this machine has no pip for it")
        is_wine = system == "windows" and sys.platform == "linux"
        prefix = runner.prefix if is_wine else []
        if is_wine:
            # Wine 8 cannot run 3.12, and takes minutes to unpack pip, which also runs from its wheel.
            home = conda_python("3.11", "win-64")
            output_of(*prefix, home / "python.exe", "-m", "venv", "--without-pip", "venv")
            pip = [f"Z:{path}/pip" for path in home.glob("Lib/ensurepip/_bundled/pip-*.whl")]
        else:
            output_of(sys.executable, "-m", "venv", "venv")
            pip = ["-m", "pip"]
        script = "venv/Scripts/{}.exe" if system == "windows" else "venv/bin/{}"
        cls.python, cls.command = ([*prefix, scratch / script.format(name)] for name in ("python", "inarow"))
        named = f"Z:{wheel}" if is_wine else wheel
        output_of(*cls.python, *pip, "install", "--no-index", "--no-compile", named)

    def test_the_package(self) -> None:
        self.assertEqual(output_of(*self.python, "-c", USE).split(), SHOWN)

    def test_the_command(self) -> None:
        self.assertEqual(output_of(*self.command, "answer", "connect3", text="2\n2 3\n"), "516\n")
        self.assertEqual(output_of(*self.python, "-m", "inarow", "count", "--board", "5x4"), "3945711\n")
        (scratch / "棋.txt").write_text("4453\n")
        self.assertEqual(output_of(*self.command, "solve", "--batch", "棋.txt"), "4453 -2\n")
        refusal = subprocess.run([*self.command, "solve", "48"], env=plain, capture_output=True, check=False)
        self.assertEqual((refusal.returncode, refusal.stderr[:8]), (2, b"inarow: "))

    def test_the_command_has_this_processors_kernels(self) -> None:
        if sys.platform != "linux":
            self.skipTest("needs /proc/cpuinfo")
        self.assertIn(kernels_line(processor), output_of(*self.command, "--version").splitlines())

    def test_the_command_serves_the_explorer(self) -> None:
        serve = [*self.command, "serve", "--port", "0"]
        # Under Wine, Python does not start with a file for a stream.
        piped = subprocess.PIPE
        with subprocess.Popen(serve, env=plain, stdin=piped, stdout=piped, stderr=piped) as server:
            try:
                address = pipe(server.stdout).readline().decode().strip()
                self.assertIn('"3945711"', get(address, "/api/v1/count?board=5x4"))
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
        plain = (runner or Runner()).bare_environment(scratch) | {"PIP_DISABLE_PIP_VERSION_CHECK": "1"}
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(unpacked)
        unittest.main(argv=[sys.argv[0], *rest])
