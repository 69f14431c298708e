"""Perfect play without gravity."""

import pickle
from typing import Any

import numpy as np
import pytest

import inarow

TIC_TAC_TOE: dict[str, Any] = {"board": "3x3", "connect": 3, "no_gravity": True}


def test_solve_and_review_name_cells() -> None:
    assert inarow.solve(**TIC_TAC_TOE).outcome == "draw"
    solution = inarow.solve("a1", analyze=True, **TIC_TAC_TOE)
    assert (solution.moves, solution.best_columns) == (("a1",), ("b2",))
    assert solution.scores == (-2, -2, -2, -2, 0, -2, None, -2, -2)
    review = inarow.review(["b2", "b1", "a1"], **TIC_TAC_TOE)
    assert review.deciding_move == 2
    assert (review.moves[1].column, review.moves[1].best_columns) == ("b1", ("a1", "a3", "c1", "c3"))


def test_a_solver_takes_every_form_of_a_position() -> None:
    solver = pickle.loads(pickle.dumps(inarow.Solver(**TIC_TAC_TOE)))
    board = np.array([[0, 0, 0], [0, 1, 0], [0, 2, 0]])
    for position in ("b2,b1", ["b2", "b1"], "OOO/OBO/OWO", board, board.ravel()):
        assert solver.score(position) == 2
    assert solver.score([]) == 0
    assert solver.column_scores(board) == [2, 0, 2, 2, None, 2, 2, None, 2]
    assert solver.best_columns("b2,b1,a1,c3") == ["a2", "a3"]
    assert solver.best_columns("b2,b1", weak=True) == ["a1", "a2", "a3", "c1", "c2", "c3"]
    assert solver.scores(["", "b2,b1"]) == [0, 2]
    assert solver.column_scores_of_all(board[None]).shape == (1, 9)
    assert solver.positions_searched > 0


def test_a_player_names_its_cell() -> None:
    assert inarow.Player(**TIC_TAC_TOE).choose("a1") == inarow.Choice("b2", True, 0)


def test_refusals_and_limits() -> None:
    solver = inarow.Solver(**TIC_TAC_TOE)
    with pytest.raises(inarow.InputError, match="cells such as"):
        solver.score([0, 1])
    with pytest.raises(inarow.InputError, match="gravity"):
        solver.score(inarow.game([1], board="3x3", connect=3))
    with pytest.raises(inarow.InputError, match="index 1: the game is over"):
        solver.scores(["b2", "a1,b1,a2,b2,a3"])
    with pytest.raises(inarow.InputError, match="book"):
        inarow.Solver(book="openings", **TIC_TAC_TOE)
    with pytest.raises(inarow.LimitError, match="64 cells"):
        inarow.Solver("9x9", 5, no_gravity=True)
    with pytest.raises(inarow.LimitError, match="time"):
        inarow.Solver("8x8", 5, no_gravity=True).scores([""], time_limit=0.02)
