"""The reader: a batch of plain move lists, and a table of a million rows, each in flat memory."""

import random

import compare
from measure import Bench

LINES = 1_000_000
FLAT_BYTES = 64 * 2**20


def openings() -> list[str]:
    """Six moves neither fill a column nor make a line, so each is a game that goes on."""
    draw = random.Random(1)
    return ["".join(draw.choices("1234567", k=6)) for _ in range(LINES)]


def plain_lists(bench: Bench) -> None:
    against = bench.options.against
    earlier = against and [compare.earlier_program(against, bench.options.build), "referee", "--batch"]
    ours, theirs = bench.race(
        [[bench.inarow, "referee", "--batch"], earlier], "\n".join(openings()) + "\n", runs=3
    )
    bench.expect("the rulings", ours.stdout, "ongoing 6\n" * LINES)
    bench.report("a million move lists", ours, theirs, against="earlier", at_least=0.95, max_bytes=FLAT_BYTES)


def table(bench: Bench) -> None:
    rows = "".join(f'g{i},"round {i % 9}, ""rapid""",{moves}\n' for i, moves in enumerate(openings()))
    command = [bench.inarow, "referee", "--batch", "--keep", "id", "--format", "csv"]
    measured = bench.measure(command, "id,event,moves\n" + rows, runs=3)
    answers = "".join(f"g{i},ongoing,6,black,\n" for i in range(LINES))
    bench.expect("the rulings", measured.stdout, "id,outcome,stones,to_move,note\n" + answers)
    bench.report("a table of a million rows", measured, max_bytes=FLAT_BYTES)


def run(bench: Bench) -> None:
    for name, case in {"lists": plain_lists, "table": table}.items():
        if bench.wants(name):
            case(bench)
