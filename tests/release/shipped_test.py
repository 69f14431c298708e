"""Tests one target's archive as a user gets it: unpacked elsewhere, with no compiler on the PATH."""

import argparse
import json
import os
import platform
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from forms import CLI11, LIBCXX, check_form, check_licences, check_listed
from runners import PATIENCE, ROOT, get, kernels_line, pipe, runner_for

DATA = ROOT / "tests/data"
PIPE = subprocess.PIPE
QUESTIONS = (
    "count --board 5x4 --by stones,value --format csv",
    "count --board 4x3 --connect 3 --no-gravity --by value",
    "count --board 5x4 --games",
    "count --board 30x2",
    "sample --board 5x4 -n 20 --seed 3",
    "dataset --board 5x4 -n 20 --seed 3 --format csv",
    "explain 44556 --format csv",
    "count --board 5x4 --random-play",
)


class Archive(unittest.TestCase):
    def test_its_checksum_is_listed(self) -> None:
        check_listed(archive)

    def test_it_holds_the_licences(self) -> None:
        self.assertEqual((program.parent / "LICENSE.txt").read_text(), (ROOT / "LICENSE").read_text())
        check_licences((program.parent / "THIRD-PARTY-LICENSES.txt").read_text("utf-8"), CLI11, LIBCXX)

    @unittest.skipUnless(sys.platform == "linux", "needs binutils")
    def test_the_program_needs_only_its_system(self) -> None:
        check_form(program, options.target)


class Running(unittest.TestCase):
    def setUp(self) -> None:
        if runner is None:
            self.skipTest("this machine cannot run it")
        self.prefix = runner.prefix
        self.folder = Path(tempfile.mkdtemp(prefix="棋 ", dir=scratch))
        self.environment = runner.bare_environment(self.folder) | {"XDG_CACHE_HOME": self.path_of("缓存")}

    def path_of(self, name: str) -> str:
        return ("Z:" if is_wine else "") + str(self.folder / name)

    def start(self, *words: str, **streams: Any) -> subprocess.Popen[bytes]:
        streams = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE} | streams
        if sys.platform == "win32":
            streams["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
        process: subprocess.Popen[bytes] = subprocess.Popen(
            [*self.prefix, program, *words], cwd=self.folder, env=self.environment, **streams
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def ask(self, *words: str, text: bytes = b"", status: int = 0) -> str:
        """Standard output, or for a failure standard error."""
        process = self.start(*words)
        out, err = process.communicate(text, PATIENCE)
        self.assertEqual(process.returncode, status, err.decode())
        return (err if status else out).decode()

    def expect_interrupted(self, process: subprocess.Popen[bytes]) -> None:
        by_control_c = 0xC000013A if sys.platform == "win32" else 0x3A if is_wine else -signal.SIGINT
        self.assertEqual(process.wait(PATIENCE), by_control_c)

    def interrupt(self, process: subprocess.Popen[bytes]) -> None:
        if sys.platform == "win32":
            process.send_signal(signal.CTRL_BREAK_EVENT)
        else:
            process.send_signal(signal.SIGINT)
        self.expect_interrupted(process)

    def expect_a_browser(self, start: Callable[[], subprocess.Popen[bytes]]) -> None:
        """A script stands in for the desktop's, and notes the address that it is given."""
        browser, opened = self.folder / "xdg-open", self.folder / "opened"
        browser.write_text(f"#!/bin/sh\necho \"$1\" >'{opened}'\n")
        browser.chmod(0o755)
        process = start()
        deadline = time.monotonic() + PATIENCE
        while not (opened.exists() and opened.read_text()):
            self.assertIsNone(process.poll())
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.1)
        self.assertIn("</html>", get(opened.read_text().strip(), "/"))
        self.interrupt(process)


class Program(Running):
    def test_it_names_its_version_and_the_kernels_of_this_processor(self) -> None:
        first, second = self.ask("--version").splitlines()
        self.assertIn(first.replace(" ", "-") + "-", archive.name)
        if sys.platform == "linux":
            self.assertEqual(second, kernels_line(options.target.split("-")[1]))
        self.environment["INAROW_PORTABLE"] = "1"
        self.assertIn("vector kernels: portable\n", self.ask("--version"))

    def test_each_engine_answers(self) -> None:
        self.assertEqual(self.ask("count", "--board", "5x5", "--threads", "3"), "69763700\n")
        self.assertEqual(
            self.ask("count", "--board", "3x3", "--connect", "3", "--no-gravity", "--games"), "255168\n"
        )
        self.assertEqual(self.ask("answer", "slide4", text=b"OOBB\nBWWB\nWWBB\nBWWW\n"), "3\n")
        self.assertEqual(self.ask("solve", "--batch", text=b"4\n"), "4 -1\n")  # from the book

    def test_it_gives_this_machines_answers(self) -> None:
        """Another compiler and C++ library must change no number, no seeded draw and no order."""
        if not options.beside:
            self.skipTest("needs --beside")
        for command in QUESTIONS:
            with self.subTest(command):
                ours = subprocess.run([options.beside, *command.split()], capture_output=True, check=True)
                self.assertEqual(self.ask(*command.split()), ours.stdout.decode())

    def test_an_argument_is_not_taken_for_a_wildcard(self) -> None:
        (self.folder / "OO").mkdir()
        (self.folder / "OO/BO").touch()
        self.assertEqual(self.ask("count", "--board", "2x2", "--pattern", "O?/B?"), "4\n")

    def test_it_reads_crlf_and_a_chinese_file_name_and_writes_lf(self) -> None:
        (self.folder / "局面.txt").write_bytes(b"\xef\xbb\xbf4455\r\n445566\r\n")
        self.assertEqual(self.ask("solve", "--batch", "局面.txt"), "4455 18\n445566 18\n")
        self.assertIn("没有.txt: No such file", self.ask("solve", "--batch", "没有.txt", status=2))

    def test_it_answers_a_pipe_line_by_line(self) -> None:
        process = self.start("solve", "--batch")
        for moves in (b"4455", b"445566"):
            pipe(process.stdin).write(moves + b"\r\n")
            pipe(process.stdin).flush()
            self.assertEqual(pipe(process.stdout).readline(), moves + b" 18\n")
        self.assertEqual((process.communicate(timeout=PATIENCE), process.returncode), ((b"", b""), 0))

    def test_it_ends_quietly_when_its_reader_leaves(self) -> None:
        process = self.start("list", "--board", "4x4")
        pipe(process.stdout).readline()
        pipe(process.stdout).close()
        self.assertEqual(pipe(process.stderr).read(), b"")
        self.assertIn(process.wait(PATIENCE), (141, -13))

    def test_a_count_spills(self) -> None:
        (self.folder / "溢出").mkdir()
        count = ("count", "--board", "6x6", "--memory", "12M", "--threads", "1", "--spill")
        self.assertIn("spill file in 没有", self.ask(*count, "没有", status=2))
        self.assertEqual(self.ask(*count, "溢出"), "69173028785\n")
        self.assertEqual(os.listdir(self.folder / "溢出"), [])

    def test_a_count_is_interrupted_and_carries_on_from_its_checkpoint(self) -> None:
        count = ("count", "--board", "7x6", "--threads", "1", "--checkpoint", "进度")
        process = self.start(*count, "--progress")
        self.assertTrue(pipe(process.stderr).readline().startswith(b"["))
        self.assertIn("in use by another run", self.ask(*count, status=2))
        self.interrupt(process)
        self.assertIn(b"inarow: interrupted", pipe(process.stderr).read())
        self.assertEqual(self.ask(*count), "4531985219092\n")

    def test_a_solve_is_interrupted_and_carries_on_from_its_checkpoint(self) -> None:
        solve = ("solve", "--no-book", "--no-cache", "--threads", "1", "--checkpoint", "进度")
        process = self.start(*solve, "--progress", "")
        self.assertTrue(pipe(process.stderr).readline().startswith(b"["))
        self.assertIn("in use by another run", self.ask(*solve, "", status=2))
        self.interrupt(process)
        self.assertEqual(os.listdir(self.folder / "进度"), ["inarow-checkpoint"])
        self.assertIn("(score 18)", self.ask(*solve, "4455"))

    def test_a_proof_is_the_same_file_on_every_system(self) -> None:
        prove = ("prove", "--board", "5x4", "--threads", "1", "", "--out")
        statement = self.ask(*prove, "证明")
        self.assertTrue(statement.startswith("draw\n"), statement)
        self.assertEqual(self.ask("verify", "证明"), statement)
        proof = (self.folder / "证明").read_bytes()
        (self.folder / "残缺").write_bytes(proof[:-1])
        self.assertIn("残缺", self.ask("verify", "残缺", status=2))
        if options.beside:
            subprocess.run([options.beside, *prove, self.folder / "ours"], capture_output=True, check=True)
            self.assertEqual(proof, (self.folder / "ours").read_bytes())

    def test_it_opens_the_files_of_another_system(self) -> None:
        shutil.copytree(DATA / "count_checkpoint_v1/first_route", self.folder / "state")
        self.assertEqual(
            self.ask("count", "--board", "5x4", "--double-check", "--checkpoint", "state"), "3945711\n"
        )
        shutil.copy(DATA / "solve-4x3-k3-v1.book", self.folder / "书")
        shown = self.ask("solve", "--board", "4x3", "--connect", "3", "--book", "书", "2")
        self.assertIn("(score -2)", shown)
        self.assertIn("Source: the opening book", shown)

    def test_a_book_grows_and_is_the_same_file_on_every_system(self) -> None:
        book = ("book", "--board", "4x4", "--depth")
        for depth in ("2", "4"):
            self.ask(*book, depth, "开局.book")
        self.assertEqual([name for name in os.listdir(self.folder) if "inarow" in name], [])
        if options.beside:
            subprocess.run(
                [options.beside, *book, "4", self.folder / "ours"], capture_output=True, check=True
            )
            self.assertEqual((self.folder / "开局.book").read_bytes(), (self.folder / "ours").read_bytes())

    def test_hard_results_go_to_the_cache(self) -> None:
        for moves in ("3", "1"):
            self.ask("solve", "--board", "6x6", "--batch", text=moves.encode())
        self.assertEqual(os.listdir(self.folder / "缓存/inarow"), ["solve-6x6-k4.cache"])

    def test_it_serves_the_explorer_and_keeps_its_port(self) -> None:
        server = self.start("serve", "--port", "0")
        address = pipe(server.stdout).readline().decode().strip()
        self.assertIn("</html>", get(address, "/"))
        self.assertIn('"694"', get(address, "/api/v1/count?board=3x3&connect=3"))
        self.assertIn("--port 0", self.ask("serve", "--port", str(urlsplit(address).port), status=2))
        self.interrupt(server)

    @unittest.skipUnless(sys.platform == "linux", "would start a real browser")
    def test_serve_opens_a_browser(self) -> None:
        self.expect_a_browser(lambda: self.start("serve", "--open", "--port", "0"))

    def test_check_runs_a_program_or_says_what_it_needs(self) -> None:
        if not options.target.startswith("linux"):
            self.assertIn("WSL", self.ask("check", "slide4", status=2))
            return
        if not options.target.endswith(platform.machine()):
            self.skipTest("qemu refuses the clone() that starts a contestant")
        process = self.start("check", "connect3", "--format", "json", "--", "/bin/echo", "516")
        report, errors = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, 1, errors)
        self.assertEqual(json.loads(report)["verdict"], "wrong answer")


class WindowsConsole(Running):
    """Wine makes a console of a terminal."""

    def start_in_console(self, *words: str) -> subprocess.Popen[bytes]:
        import fcntl
        import termios

        self.shown = b""
        self.screen, terminal = os.openpty()
        self.addCleanup(os.close, self.screen)
        self.addCleanup(os.close, terminal)
        termios.tcsetwinsize(terminal, (24, 120))
        # Ctrl-Z is to reach the console as a key.
        modes = termios.tcgetattr(terminal)
        modes[3] &= ~termios.ISIG
        termios.tcsetattr(terminal, termios.TCSANOW, modes)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
        return self.start(
            *words, **streams, start_new_session=True, preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        )

    def setUp(self) -> None:
        if not is_wine:
            self.skipTest("needs Wine")
        super().setUp()

    def await_text(self, text: str) -> None:
        while text.encode() not in self.shown:
            self.assertTrue(select.select([self.screen], [], [], 60)[0], self.shown)
            self.shown += os.read(self.screen, 4096)

    def await_reading(self) -> None:
        """Only then does Wine take the terminal over."""
        import termios

        self.await_text("Ctrl-Z")
        deadline = time.monotonic() + PATIENCE
        while termios.tcgetattr(self.screen)[3] & termios.ICANON:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)

    def test_it_shows_chinese(self) -> None:
        self.start_in_console("solve", "--batch", "没有")
        self.await_text("没有")

    def test_typed_input_ends_at_control_z(self) -> None:
        process = self.start_in_console("answer", "connect3")
        self.await_reading()
        os.write(self.screen, b"2 2 3\r\x1a\r")
        self.await_text("516")
        self.assertEqual(process.wait(PATIENCE), 0)

    def test_control_c_ends_a_wait_for_input(self) -> None:
        process = self.start_in_console("solve", "--batch")
        self.await_reading()
        self.interrupt(process)  # Wine makes a Ctrl-C of the signal, but not of the key.
        self.await_text("interrupted")

    def test_it_draws_the_progress_bar(self) -> None:
        process = self.start_in_console("solve", "--board", "9x7", "", "--memory", "64M")
        self.await_text("-----")
        self.interrupt(process)

    def test_a_double_click_opens_the_explorer(self) -> None:
        self.expect_a_browser(self.start_in_console)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR", help="what scripts/release wrote")
    parser.add_argument("target", metavar="SYSTEM-PROCESSOR")
    parser.add_argument("--beside", metavar="PROGRAM", help="this machine's own build, to compare files with")
    options, for_unittest = parser.parse_known_args()
    is_wine = options.target.startswith("windows") and sys.platform == "linux"
    (archive,) = options.folder.resolve().glob(f"inarow-*-{options.target}.*")
    with tempfile.TemporaryDirectory() as scratch, runner_for(options.target) as runner:
        shutil.unpack_archive(archive, scratch)
        (program,) = Path(scratch).glob("inarow-*/inarow*")
        unittest.main(argv=[sys.argv[0], *for_unittest])
