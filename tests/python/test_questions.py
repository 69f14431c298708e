import dataclasses
import enum
import inspect
import itertools
import pickle
import subprocess
import xml.etree.ElementTree as ET
from datetime import timedelta
from fractions import Fraction

import numpy as np
import pytest

import inarow
from inarow import _declared, _results

SMALL = {"board": "4x4", "connect": 3}
TIC_TAC_TOE = {"board": "3x3", "connect": 3, "no_gravity": True}
SLIDING = "BWBO/WBWB/BWBW/WBWO"
LONG = "BBWBBBWWBWBBBBBB/WBOBWWBWWWWBWWBW/WWWWBWWBOWBWBWBW/BBBWBBWWBBBWWWWB"
RESULTS = {
    "chance": lambda: inarow.count(**TIC_TAC_TOE, random_play=True)[0],
    "count": lambda: inarow.count(**SMALL, by="outcome")[0],
    "dataset": lambda: next(inarow.dataset(1, **SMALL)),
    "explain": lambda: inarow.explain("112", **SMALL),
    "game": lambda: inarow.game("4453"),
    "legal": lambda: inarow.legal("4453"),
    "puzzle": lambda: next(inarow.puzzles(win_in=2)),
    "referee": lambda: inarow.referee("4453"),
    "review": lambda: inarow.review("1122", **SMALL),
    "sample": lambda: next(inarow.sample(**SMALL)),
    "shortest": lambda: inarow.shortest(SLIDING),
    "solve": lambda: inarow.solve(**SMALL),
    "survey": lambda: inarow.survey(board="3x3", connect=3, black=3, white=3, hardest=True),
}


def test_a_count_is_an_exact_int():
    assert inarow.count(board=(5, 4)) == 3_945_711
    assert inarow.count(stones=np.int64(8)) == 184_275
    assert inarow.count(board="70x1", connect=71) > 2**64
    assert _results.read_count("1" + "0" * 4999 + "7") == 10**5000 + 7


def test_integers_count_from_zero_and_strings_from_one():
    assert inarow.count(**SMALL, first_column=1, outcome="white", last_row=1, last_column=2) == 516
    assert inarow.count(**SMALL, first_column="2", outcome="white", last_row="2", last_column="3") == 516
    rows = inarow.count(**SMALL, first_column=1, outcome="white", by=["last_cell"])
    assert [row.count for row in rows if (row.row, row.column) == (1, 2)] == [516]
    with pytest.raises(inarow.InputError, match="first_column must be a whole number from 0 to 3, not '4'"):
        inarow.count(**SMALL, first_column=4)
    with pytest.raises(inarow.InputError, match=r"from 0 to .*, not '-1'"):
        inarow.count(**SMALL, last_row=-1)
    with pytest.raises(inarow.InputError, match="from 1 to 4, not '5'"):
        inarow.count(**SMALL, first_column="5")


def test_a_coordinate_is_an_integer_or_a_string():
    column = enum.IntEnum("Column", ["LEFT", "NEXT"], start=0).NEXT
    for one in (column, np.uint8(1), np.array(1)):
        assert inarow.count(**SMALL, first_column=one) == inarow.count(**SMALL, first_column="2")
    for other in ([1], (1,), np.array([1]), 1.0, True):
        with pytest.raises(TypeError, match="first_column must be an integer from 0 or a string from 1"):
            inarow.count(**SMALL, first_column=other)


@pytest.mark.parametrize("size", ["4X4", (4, 4), [4, 4], np.array([4, 4])])
def test_each_way_to_give_a_size(size):
    game = inarow.game([0], **SMALL)
    assert inarow.solve(game, board=size).score == inarow.Solver(size, 3).score(game) == -1
    assert inarow.dataset_arrays(2, board=size).boards.shape == (2, 4, 4)


def test_tables_and_estimates():
    rows = inarow.count(**SMALL, by=("stones", "value"))
    assert sum(row.count for row in rows) == inarow.count(**SMALL)
    assert rows[0] == inarow.CountRow(stones=0, value="black", count=1)
    assert inarow.count(**SMALL, estimate=True).memory_bytes > 0


def test_games_and_odds():
    assert inarow.count(board="4x3", games=True) == 356_232
    assert inarow.count(**TIC_TAC_TOE, games=True) == 255_168
    odds = {row.outcome: row.fraction for row in inarow.count(**TIC_TAC_TOE, random_play=True)}
    assert odds == {"black": Fraction(737, 1260), "white": Fraction(121, 420), "draw": Fraction(8, 63)}
    certain = inarow.count(board="2x1", random_play=True)[2]
    assert certain == inarow.Chance("draw", Fraction(1), 1.0)
    with pytest.raises(inarow.InputError, match="first_column does not go with random_play"):
        inarow.count(**SMALL, random_play=True, first_column=0)


def test_without_gravity_a_move_is_a_cell():
    assert inarow.count(**TIC_TAC_TOE, up_to_symmetry=True) == 765
    drawn = list(inarow.sample(5, **TIC_TAC_TOE, outcome="white", game=True))
    listed = list(inarow.list_positions(**TIC_TAC_TOE, outcome="draw", game=True))
    assert (len(drawn), len(listed)) == (5, 16)
    for each in drawn + listed:
        assert inarow.legal(",".join(each.moves), **TIC_TAC_TOE).board == each.board


@pytest.mark.parametrize("boards", ["2-4x3", (range(2, 5), 3), [range(2, 5), range(3, 4)]])
def test_a_range_gives_a_row_for_each_board(boards):
    wanted = [inarow.CountRow(width=w, height=3, count=inarow.count(board=(w, 3))) for w in (2, 3, 4)]
    assert inarow.count(board=boards) == wanted
    with pytest.raises(inarow.InputError, match="takes a range of sizes"):
        inarow.sample(board=boards)


def test_a_range_keeps_its_terms_at_a_limit():
    with pytest.raises(inarow.LimitError, match=r"stopped at 7x\d") as stopped:
        inarow.count(board=(7, range(1, 30)), games=True, memory="2M")
    assert stopped.value.limit == "memory"
    assert stopped.value.partial[0] == inarow.CountRow(
        width=7, height=1, count=inarow.count(board="7x1", games=True)
    )


@pytest.mark.parametrize(
    "question",
    [
        "count",
        "sample",
        "legal",
        "referee",
        "solve",
        "review",
        "dataset",
        "puzzles",
        "shortest",
        "survey",
        "book",
    ],
)
def test_the_keywords_are_the_command_lines_flags(root, question):
    usage = subprocess.run(
        [root / "build/inarow", question, "--help"], capture_output=True, text=True, check=True
    )
    lines = [line.split() for line in usage.stdout.splitlines() if line.lstrip().startswith("-")]
    flags = {_declared.keyword_of(word[2:]) for line in lines for word in line[:2] if word.startswith("--")}
    function = getattr(inarow, question)
    keywords = flags - _declared.LEFT_OUT - {"help", "zero_based"}
    assert {"connect", "threads"} <= keywords <= set(inspect.signature(function).parameters)
    assert all(f"\n    {keyword}: " in function.__doc__ for keyword in keywords)


def test_bad_keywords():
    with pytest.raises(TypeError, match=r"count\(\) got an unexpected keyword argument 'bord'"):
        inarow.count(bord="4x4")
    for keywords in [
        {"connect": 0},
        {"connect": 3.5},
        {"connect": True},
        {"board": 7},
        {"up_to_mirror": "no"},
    ]:
        with pytest.raises(ValueError, match=f"^{next(iter(keywords))} ") as caught:
            inarow.sample(**keywords)
        assert caught.value.parameter in keywords
    with pytest.raises(inarow.InputError, match="width must be"):
        inarow.Solver(board=0)
    with pytest.raises(inarow.InputError, match="connect is 3, but the game has 4"):
        inarow.solve(inarow.game(), connect=3)


def test_limits():
    with pytest.raises(inarow.LimitError) as caught:
        inarow.count(board="8x8", time_limit=timedelta(milliseconds=20), threads=1)
    assert pickle.loads(pickle.dumps(caught.value)).limit == "time"
    with pytest.raises(inarow.LimitError) as caught:
        inarow.Solver("20x20")
    assert caught.value.limit == "size"


def test_a_stopped_search_keeps_its_bounds():
    with pytest.raises(inarow.LimitError) as caught:
        inarow.shortest(LONG, connect=16, memory="4M")
    assert not caught.value.partial.proven
    assert caught.value.partial.lower_bound > 0


def test_streams():
    boards = [each.board for each in inarow.list_positions(**SMALL, stones=8)]
    assert len(set(boards)) == len(boards) == inarow.count(**SMALL, stones=8)
    drawn = list(inarow.sample(20, **SMALL, seed=5, game=True))
    assert drawn == list(itertools.islice(inarow.sample(10**12, **SMALL, seed=5, game=True), 20))
    assert all(inarow.game(each.moves, **SMALL).board == each.board for each in drawn)


def test_too_few_is_an_error_after_the_rest():
    stream = inarow.dataset(9, **SMALL, stones=1, split="any")
    assert len(list(itertools.islice(stream, 4))) == 4
    with pytest.raises(inarow.InputError, match="too few exist"):
        next(stream)


def test_a_dataset_and_its_arrays():
    solver = inarow.Solver("5x4")
    rows = list(inarow.dataset(30, board="5x4", stones=range(8, 11), seed=3))
    assert {row.stones for row in rows} == {8, 9, 10}
    assert [list(row.scores) for row in rows] == solver.column_scores_of_all([row.moves for row in rows])
    arrays = inarow.dataset_arrays(30, board=(5, 4), stones=(8, 10), seed=3)
    assert (arrays.boards == [row.board.array() for row in rows]).all()
    assert (arrays.scores == solver.column_scores_of_all(arrays.boards)).all()
    assert arrays.score.tolist() == [row.score for row in rows]
    assert arrays.stones.tolist() == [row.stones for row in rows]
    assert arrays.to_move.tolist() == [1 if row.to_move == "black" else 2 for row in rows]
    assert inarow.dataset_arrays(3, **SMALL, score_only=True).scores.shape == (3, 0)


def test_a_puzzles_column_wins(solver):
    for puzzle in inarow.puzzles(3, win_in=2, seed=1):
        assert solver.best_columns(puzzle.moves) == [puzzle.column]
    for puzzle in inarow.puzzles(3, board="3x3", connect=3, black=3, white=3, distance=4):
        assert inarow.shortest(puzzle.board, connect=3).distance == puzzle.distance == 4


def test_a_solution_and_a_review_count_from_zero():
    solver = inarow.Solver(**SMALL)
    solution = inarow.solve([0], **SMALL, analyze=True)
    assert list(solution.best_columns) == solver.best_columns([0])
    assert list(solution.scores) == solver.column_scores([0])
    assert inarow.game((0, *solution.line), **SMALL).outcome == solution.outcome
    moves = [0, 3, 3, 1, 2]
    review = inarow.review(moves, **SMALL, from_move=2)
    assert [each.column for each in review.moves] == moves[1:]
    assert [list(each.best_columns) for each in review.moves] == [
        solver.best_columns(moves[:n]) for n in range(1, 5)
    ]


def test_slides_can_be_replayed():
    found = inarow.shortest(inarow.Board(SLIDING).array(), all=True)
    assert (found.board, found.distance, found.solutions > 0) == (SLIDING, 5, True)
    cells = found.board.array()[::-1]
    for slide in found.moves:
        assert (cells[slide.source], cells[slide.target]) == (1 if slide.colour == "black" else 2, 0)
        cells[slide.source], cells[slide.target] = 0, cells[slide.source]
    assert {cells[cell] for cell in found.line} in ({1}, {2})
    none = inarow.shortest("BOOO/OOOO/OOOO/OOOW")
    assert (none.distance, none.proven, none.moves) == (None, True, None)


def test_a_survey_covers_its_family():
    survey = RESULTS["survey"]()
    assert sum(survey.boards) + survey.unsolvable == 1680
    assert inarow.shortest(survey.hardest[0], connect=3).distance == len(survey.boards) - 1


def test_a_solution_is_estimated():
    found = inarow.solve("33", **SMALL, estimate=True)
    assert (type(found), found.extra) == (inarow.Estimate, {})
    assert found.least_milliseconds <= found.milliseconds <= found.most_milliseconds


def test_an_explanation_counts_from_zero():
    found = inarow.explain([0, 0, 1], **SMALL)
    assert found == inarow.explain("112", **SMALL) == inarow.explain("001", zero_based=True, **SMALL)
    assert [(each.player, each.row, each.column, each.playable) for each in found.threats] == [
        ("black", 0, 2, True)
    ]
    assert [row.score for row in found.rows] == inarow.Solver(**SMALL).column_scores(found.moves)
    assert ["blocks" in row.reasons for row in found.rows] == [False, False, True, False]
    assert (found.rows[3].line, found.rows[3].cells[0]) == ((3, 2), inarow.Cell(0, 2))
    for move, how in [(2, {}), ("3", {}), (2, {"zero_based": True})]:
        assert inarow.explain([0, 0, 1], move=move, **SMALL, **how).rows == found.rows[2:3]
    with pytest.raises(inarow.InputError, match=r"from 0, .* not 4"):
        inarow.explain(move=4, **SMALL)
    assert inarow.explain("b2,a1,b1", **TIC_TAC_TOE, move="b3").rows[0].reasons[0] == "blocks"


def test_blunders_and_puzzles_have_their_reasons():
    blunder = inarow.review([0, 0, 1, 1, 3], **SMALL).moves[-1]
    assert ("misses-win" in blunder.reasons, blunder.missed_line) == (True, (2,))
    puzzle = next(inarow.puzzles(win_in=2))
    assert (puzzle.line[0], "forks" in puzzle.reasons) == (puzzle.column, True)


def test_a_count_by_value_agrees_with_the_solver():
    rows = inarow.count(**TIC_TAC_TOE, by="value", up_to_symmetry=True)
    assert sum(row.count for row in rows) == 765
    solver, listed = inarow.Solver(**SMALL), inarow.list_positions(**SMALL, stones=6, outcome="ongoing")
    won = sum(score > 0 for score in solver.scores([each.board for each in listed]))
    rows = inarow.count(**SMALL, by="stones,value")
    assert inarow.CountRow(stones=6, value="black", count=won) in rows
    assert inarow.count(board="6x4", by="value", estimate=True).memory_bytes > 0


def test_an_illegal_game_is_an_answer():
    assert inarow.referee([0, 1] * 3 + [0]) == inarow.Ruling("black", 7, None, None)
    ruling = inarow.referee([0] * 7)
    assert (ruling.outcome, ruling.stones) == ("illegal", 7)
    assert "column 0" in ruling.note
    assert inarow.referee([0, 1, 2]).stones == 3
    assert [inarow.referee([column]).outcome for column in (0, 1, 6)] == ["ongoing"] * 3
    assert [inarow.referee([column]).outcome for column in (-1, 7, 12, 99)] == ["illegal"] * 4
    assert not inarow.legal([12])
    assert inarow.referee([]).to_move == "black"
    assert not inarow.legal("OOO/BOO/OOW", connect=3)
    assert inarow.legal([]).moves == inarow.legal(inarow.game()).moves == ()
    assert inarow.legal(["b2", "a1"], board="3x3", connect=3, no_gravity=True).moves == ("b2", "a1")


def test_ask_gives_the_command_lines_reply():
    assert inarow.ask("answer", "2\n2 3\n", problem="connect3", format="text").text == "516\n"
    reply = inarow.ask("shortest", f"{SLIDING}\n?!\n", batch=True)
    assert [row.get("distance") for row in reply.json()["rows"]] == [5, None]
    assert (reply.status, len(reply.notes) > 0) == (2, True)


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_is_a_value(name):
    result = RESULTS[name]()
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, hash(copy), repr(copy)) == (result, hash(result), repr(result))
    assert not getattr(result, "extra", None), "a member of the reply has no typed field"
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(result, dataclasses.fields(result)[1].name, None)


def test_a_new_member_of_a_reply_is_kept():
    row = inarow.CountRow.from_row({"first_row": 1, "count": "5"})
    assert (row.first_row, repr(row)) == (0, "CountRow(count=5, first_row=0)")


@pytest.mark.parametrize(("name", "stones"), [("game", 4), ("review", 4), ("shortest", 6 * 14)])
def test_a_notebook_gets_a_picture(name, stones):
    picture = ET.fromstring(RESULTS[name]()._repr_svg_())
    discs = picture.iter("{http://www.w3.org/2000/svg}circle")
    assert sum(disc.get("r") in ("13", "16") for disc in discs) == stones
