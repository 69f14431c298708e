"""What every benchmark shares: measuring a process, and printing it beside its rival."""

import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path


class BenchError(Exception):
    """A program failed or gave a wrong answer, so its time means nothing."""


@dataclass(frozen=True)
class Measurement:
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    stdout: str
    stderr: str


def describe_time(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def describe_memory(size):
    return f"{size / 2**30:.2f} GiB" if size >= 2**30 else f"{size / 2**20:.1f} MiB"


class Bench:
    """Given to each area's `run`. `options` is the command line, and `scratch` a folder removed at the end."""

    ROW = "{:<42} {:>9} {:>10}  {:<16} {:>9} {:>10} {:>8}  {}"

    def __init__(self, options, scratch):
        self.options = options
        self.scratch = Path(scratch)
        self.inarow = str(options.build / "inarow")
        self.missed = []

    def wants(self, name):
        """Whether --only lets this case run."""
        return self.options.only in name

    def baseline(self, name):
        """The path of a program in the --baselines folder, or None."""
        if self.options.baselines and (self.options.baselines / name).is_file():
            return str(self.options.baselines / name)
        return None

    def measure(self, command, stdin="", runs=1, statuses=(0,)):
        """The median time and the highest peak of `runs` runs. `stdin` is text or a Path."""
        return self.race([command], stdin, runs, statuses)[0]

    def race(self, commands, stdin="", runs=1, statuses=(0,)):
        """A Measurement for each command, or None for None. They take turns, so noise hits all alike."""
        if not isinstance(stdin, Path):
            (self.scratch / "stdin").write_text(stdin)
            stdin = self.scratch / "stdin"
        rounds = [[c and self._once(c, stdin, statuses) for c in commands] for _ in range(runs)]
        return [
            Measurement(
                statistics.median(m.seconds for m in samples),
                statistics.median(m.cpu_seconds for m in samples),
                max(m.peak_bytes for m in samples),
                samples[-1].stdout,
                samples[-1].stderr,
            )
            if samples[0]
            else None
            for samples in zip(*rounds)
        ]

    def expect(self, what, got, wanted):
        """Stops the benchmark unless an answer is right."""
        if got != wanted:
            raise BenchError(f"{what}: expected {wanted!r:.200}, got {got!r:.200}")

    def heading(self, title):
        print()
        print(self.ROW.format(title, "time", "peak", "against", "time", "peak", "ratio", "target"))

    def report(self, name, ours, theirs=None, against="baseline", at_least=None, max_bytes=None):
        """Prints a row. The ratio is their time over ours, and `at_least` is its target."""
        rival = ["", "", "", ""]
        targets = []
        if theirs:
            ratio = theirs.seconds / ours.seconds
            rival = [against, describe_time(theirs.seconds), describe_memory(theirs.peak_bytes), f"{ratio:.2f}x"]
            if at_least:
                targets.append((f">= {at_least:g}x", ratio >= at_least))
        if max_bytes:
            targets.append((f"<= {describe_memory(max_bytes)}", ours.peak_bytes <= max_bytes))
        if not all(met for _, met in targets):
            self.missed.append(name)
        verdicts = ", ".join(f"{target} {'met' if met else 'MISSED'}" for target, met in targets)
        cells = [name, describe_time(ours.seconds), describe_memory(ours.peak_bytes), *rival, verdicts]
        print(self.ROW.format(*cells).rstrip(), flush=True)

    def skip(self, name, reason):
        print(f"{name:<42} skipped: {reason}", flush=True)

    def _once(self, command, stdin, statuses):
        words = [str(word) for word in command]
        report, stdout, stderr = (self.scratch / name for name in ("report", "stdout", "stderr"))
        with stdin.open("rb") as source, stdout.open("wb") as out, stderr.open("wb") as err:
            stopwatch = [self.options.build / "stopwatch", report, *words]
            if subprocess.run(stopwatch, stdin=source, stdout=out, stderr=err, check=False).returncode:
                raise BenchError(f"cannot run {words[0]}")
        status, wall, cpu, peak = report.read_text().split()
        errors = stderr.read_text(errors="replace")
        if int(status) not in statuses:
            sys.stderr.write(errors[-2000:])
            raise BenchError(f"{' '.join(words)} ended with status {status}")
        return Measurement(float(wall), float(cpu), int(peak), stdout.read_text(errors="replace"), errors)
