"""The sliding puzzle beside slide_baseline, a breadth-first search, and the surveys that it cannot do."""

import csv
import itertools
import random
from pathlib import Path

from measure import describe_memory, describe_time

DATA = Path(__file__).resolve().parent.parent / "tests" / "data" / "slide"
SIDE = 8
LINES = [range(row * SIDE, (row + 1) * SIDE) for row in range(SIDE)]
LINES += [range(column, SIDE * SIDE, SIDE) for column in range(SIDE)]
LINES += [range(0, SIDE * SIDE, SIDE + 1), range(SIDE - 1, SIDE * SIDE - 1, SIDE - 1)]
BALANCED_PER_COUNT = 100
SECONDS_EACH = 10
BIG_FAMILIES = [("5x5", 11, 11), ("5x5", 11, 10), ("6x5", 14, 14)]


def add_arguments(parser):
    parser.add_argument("--slide-big", action="store_true", help="also the slide cases that take minutes and 6 GiB")


def read_rows(name):
    return list(csv.DictReader(line for line in (DATA / name).read_text().splitlines() if not line.startswith("#")))


def one_line(cells, width):
    return "/".join("".join(cells[start : start + width]) for start in range(0, len(cells), width)) + "\n"


def slide4_boards():
    for holes in itertools.combinations(range(16), 2):
        for black in itertools.combinations([cell for cell in range(16) if cell not in holes], 7):
            yield one_line(["O" if cell in holes else "B" if cell in black else "W" for cell in range(16)], 4)


def excess(cells):
    return sum(max(0, [cells[i] for i in line].count(colour) - SIDE // 2) for line in LINES for colour in "BW")


def balanced_board(holes, generator):
    """No row, column or long diagonal has over four stones of one colour, so no line is nearly made."""
    stones = SIDE * SIDE - holes
    cells = sorted("O" * holes + "B" * ((stones + 1) // 2) + "W" * (stones // 2), key=lambda _: generator.random())
    left = excess(cells)
    while left:
        changed = cells.copy()
        a, b = (int(generator.random() * len(cells)) for _ in range(2))
        changed[a], changed[b] = cells[b], cells[a]
        if (after := excess(changed)) <= left:
            cells, left = changed, after
    return one_line(cells, SIDE)


def baseline_column(measurement, column):
    return [line.split("\t")[column].replace("-1", "none") for line in measurement.stdout.splitlines()]


def race_batch(bench, name, boards, connect, target, runs):
    ours = bench.measure([bench.inarow, "shortest", "--batch", "--connect", connect], boards, runs=5)
    baseline = bench.baseline("slide_baseline")
    theirs = baseline and bench.measure([baseline, connect], boards, runs)
    if theirs:
        bench.expect(name, ours.stdout.split(), baseline_column(theirs, 1))
    bench.report(name, ours, theirs, at_least=target)
    return ours


def run_slide4(bench, name):
    race_batch(bench, name, "".join(slide4_boards()), 4, target=10, runs=3)


def run_hard(bench, name):
    rows = [row for row in read_rows("hard.csv") if row["connect"] == str(SIDE)]
    ours = race_batch(bench, name, "".join(row["board"] + "\n" for row in rows), SIDE, target=100, runs=1)
    bench.expect(name, ours.stdout.split(), [row["distance"] for row in rows])


def run_balanced(bench, name):
    generator = random.Random(1)
    command = [bench.inarow, "shortest", "--batch", "--connect", SIDE, "--time-limit", SECONDS_EACH]
    farthest = (0, "")
    for holes in range(6, 13):
        boards = [balanced_board(holes, generator) for _ in range(BALANCED_PER_COUNT)]
        ours = bench.measure(command, "".join(boards), statuses=(0, 3))
        solved = [(int(answer), board) for answer, board in zip(ours.stdout.split(), boards) if answer.isdigit()]
        farthest = max([farthest, *solved])
        moves = f"{min(solved)[0]}-{max(solved)[0]} moves" if solved else "none"
        bench.report(f"{holes} empty: {len(solved)}/{len(boards)} in {SECONDS_EACH} s, {moves}", ours)
    if bench.options.slide_big and (baseline := bench.baseline("slide_baseline")):
        theirs = bench.measure([baseline, SIDE], farthest[1])
        answer = baseline_column(theirs, 1)[0]
        if answer != "-2":
            bench.expect(name, str(farthest[0]), answer)
        bench.report("the farthest of them", bench.measure(command, farthest[1], runs=5))
        cost = f"{describe_time(theirs.seconds)} and {describe_memory(theirs.peak_bytes)}"
        print(f"the baseline {'gave up on' if answer == '-2' else 'answered'} it after {cost}")


def measure_survey(bench, table, board, black, white, runs):
    command = [bench.inarow, "survey", "--board", board, "--connect", 5, "--black", black, "--white", white]
    ours = bench.measure([*command, "--format", "csv"], runs=runs)
    family = (board, str(black), str(white))
    rows = [row for row in read_rows(table) if (row["board"], row["black"], row["white"]) == family]
    bench.expect(f"survey {family}", ours.stdout.split()[1:], [f"{row['distance']},{row['boards']}" for row in rows])
    return ours


def run_survey(bench, name):
    ours = measure_survey(bench, "families.csv", "5x5", 12, 11, runs=3)
    baseline = bench.baseline("slide_baseline")
    theirs = baseline and bench.measure([baseline, 5, 5, 5, 12, 2])
    if theirs:
        bench.expect(name, [row.split(",")[1] for row in ours.stdout.split()[1:]], baseline_column(theirs, 1))
    bench.report(name, ours, theirs, at_least=15, max_bytes=256 * 2**20)


def run(bench):
    cases = {
        "shortest, all 411,840 Slide4 boards": run_slide4,
        "shortest, 25 hard 8x8 boards": run_hard,
        "shortest, balanced 8x8 boards": run_balanced,
        "survey 5x5, 12 + 11": run_survey,
    }
    for name, case in cases.items():
        if bench.wants(name):
            case(bench, name)
    for board, black, white in BIG_FAMILIES:
        name = f"big survey {board}, {black} + {white}"
        if bench.options.slide_big and bench.wants(name):
            bench.report(name, measure_survey(bench, "big_families.csv", board, black, white, 1), max_bytes=16 * 2**30)
