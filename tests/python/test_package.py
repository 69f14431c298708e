"""The stubs, and the command that comes with the package."""

import runpy
import signal
import subprocess
import sys

COMMAND = [sys.executable, "-c", "import sys, inarow_native; sys.exit(inarow_native.main())"]


def test_the_stubs_follow_the_declarations(root):
    for name, text in runpy.run_path(root / "python/tools/write_stubs.py")["stubs"]().items():
        assert (root / "python/inarow" / name).read_text() == text, "run .ci/steps/python --stubs"


def run(*words, text=""):
    result = subprocess.run([*COMMAND, *words], input=text, capture_output=True, text=True, check=False)
    return result.returncode, result.stdout


def test_the_command_answers_and_refuses():
    assert run("answer", "connect3", text="2\n2 3\n") == (0, "516\n")
    assert run("solve", "48") == (2, "")
    assert "serve" in run("--help")[1]


def test_the_command_starts_other_programs():
    status, shown = run("check", "connect3", "--", "/bin/echo", "0")
    assert (status, "wrong" in shown.lower()) == (1, True)


def test_the_command_ends_by_ctrl_c_and_by_a_closed_pipe():
    def start():
        words = [*COMMAND, "sample", "--board", "4x4", "-n", str(10**12)]
        return subprocess.Popen(
            words,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    with start() as stopped, start() as cut:
        stopped.stdout.readline()
        stopped.send_signal(signal.SIGINT)
        cut.stdout.close()
        assert (stopped.wait(), cut.wait()) == (-signal.SIGINT, -signal.SIGPIPE)
