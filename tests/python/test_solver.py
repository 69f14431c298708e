import functools

import numpy as np
import pytest

import inarow


def dropped(columns, width=7, height=6):
    """The board by plain rules: 1 for Black and 2 for White."""
    board = np.zeros((height, width), int)
    for number, column in enumerate(columns):
        board[height - 1 - np.count_nonzero(board[:, column]), column] = 1 + number % 2
    return board


def from_zero(moves):
    return [int(digit) - 1 for digit in moves]


def forms_of(moves):
    columns = from_zero(moves)
    board = dropped(columns)
    mover = 1 + len(moves) % 2
    planes = np.stack([board == mover, board == 3 - mover], axis=-1)
    return [
        moves,
        columns,
        tuple(columns),
        np.array(columns),
        list(np.array(columns)),
        board,
        board.tolist(),
        list(board),
        board.astype(np.float32),
        np.asfortranarray(board),
        np.where(board == 2, -1, board),
        planes[..., 0].astype(int) - planes[..., 1],
        planes,
        {"observation": planes.astype(np.int8)},
        {"board": board.ravel().tolist(), "mark": mover},
        str(board),
        ["".join(".xo"[cell] for cell in row) for row in board],
        [[".xo"[cell] for cell in row] for row in board],
        inarow.game(moves),
        inarow.game(moves).board,
    ]


def test_a_call_on_a_late_position_starts_no_job(monkeypatch):
    solver, late = inarow.Solver(), next(inarow.dataset(1, stones=34))
    monkeypatch.setattr(inarow._library, "Job", None)
    for form in (late.moves, late.board, late.board.array()):
        assert (solver.score(form), tuple(solver.column_scores(form))) == (late.score, late.scores)


def test_every_form_has_the_published_score(solver, published):
    for moves, score in list(published.items())[:12]:
        forms = forms_of(moves)
        assert [solver.score(form) for form in forms] == [score] * len(forms)
        assert solver.scores(forms) == [score] * len(forms)
        assert {inarow.game(form).board for form in forms} == {inarow.game(moves).board}


def test_a_question_takes_every_form(published):
    for moves, score in list(published.items())[-2:]:
        for form in forms_of(moves):
            assert inarow.solve(form, no_line=True).score == score
            assert inarow.referee(form).stones == len(moves)
            assert inarow.game(inarow.legal(form).moves).board == inarow.game(moves).board


def test_a_stack_gives_an_array(solver, published):
    stack = np.array([dropped(from_zero(moves)) for moves in published])
    assert solver.scores(stack).tolist() == list(published.values())
    assert solver.scores(stack.reshape(-1, 42)[::-1]).tolist() == list(published.values())[::-1]
    assert solver.scores(stack, weak=True).tolist() == np.sign(list(published.values())).tolist()
    columns = solver.column_scores_of_all(stack)
    assert columns.max(axis=1).tolist() == list(published.values())
    assert ((columns == inarow.FULL_COLUMN) == (stack[:, 0] != 0)).all()
    assert solver.scores(stack[:0]).shape == (0,)
    assert solver.column_scores_of_all(stack[:0]).shape == (0, 7)


def test_every_position_of_a_small_board_against_minimax():
    @functools.cache
    def column_scores(board):
        game = games[board]
        scores = [None] * 3
        for column in game.legal_moves:
            after = game.play(column)
            games.setdefault(after.board, after)
            if after.outcome == "ongoing":
                scores[column] = -max(score for score in column_scores(after.board) if score is not None)
            else:
                scores[column] = 0 if after.outcome == "draw" else (10 - len(game.moves)) // 2
        return scores

    start = inarow.game(board="3x3", connect=3)
    games = {start.board: start}
    column_scores(start.board)
    assert len(games) == inarow.count(board="3x3", connect=3)
    ongoing = [game for game in games.values() if game.outcome == "ongoing"]
    solver = inarow.Solver((3, 3), 3)
    assert solver.column_scores_of_all(ongoing) == [column_scores(game.board) for game in ongoing]
    for game in ongoing[::20]:
        scores = column_scores(game.board)
        assert solver.column_scores(game.board.array()) == scores
        best = solver.score(game)
        assert solver.best_columns(game.moves) == [column for column in range(3) if scores[column] == best]


@pytest.mark.parametrize(
    ("cell", "value", "cause"),
    [
        ((0, 6), 1, "not a position"),
        ((5, 2), 3, "a cell must be 0, 1, 2 or -1, not 3"),
        ((5, 2), 0.5, "not 0.5"),
        ((5, 2), np.nan, "not nan"),
        ((5, 2), 2**32, "not 4294967296"),
    ],
)
def test_the_first_bad_array_is_named(solver, cell, value, cause):
    stack = np.zeros((1000, 6, 7))
    stack[300][cell] = stack[900][cell] = value
    with pytest.raises(inarow.InputError, match=f"^index 300: .*{cause}") as caught:
        solver.scores(stack)
    assert caught.value.index == 300


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ([3, 7], r"moves\[1\]: a column must be from 0 to 6, not 7"),
        ([-1], "from 0 to 6, not -1"),
        ([2] * 7, r"moves\[6\]: column 2 is full"),
        ([0, 1] * 4, r"moves\[7\]: the game is over"),
        ([0, 1, 0, 1, 0, 1, 0], "over"),
        ([3, "3"], "whole numbers"),
        ([3, None], "whole numbers"),
        ([[0, 0], [0]], "of one length"),
        (np.zeros((7, 6)), "6x7"),
        (np.ones((6, 7, 2)), "at most one 1"),
        (np.zeros((3, 6, 7)), "three planes"),
        (inarow.game(connect=5), "connect is 4, but the game has 5"),
        ({"cells": []}, 'no member "board"'),
        ({"board": [0, 0, 1, 2, 1, 2, 2, 1, 1]}, "has 9 cells, but 7x6 has 42"),
        (np.zeros((0, 7)), "no board has the shape"),
        (dropped([0])[::-1], r"row 6, column 1 \(from 1, at the bottom left\)"),
        ("48", "line 1, column 2"),
        ("30", "from 0, give zero_based"),
    ],
)
def test_a_bad_position_names_its_cause(solver, position, cause):
    with pytest.raises(inarow.InputError, match=cause):
        solver.score(position)
    with pytest.raises(inarow.InputError, match=cause) as caught:
        solver.scores(["4", position])
    assert caught.value.index == 1


@pytest.mark.parametrize("one", ["4453", np.zeros((6, 7)), inarow.game()])
def test_one_position_is_not_taken_for_many(solver, one):
    with pytest.raises(TypeError, match="not a single one"):
        solver.scores(one)


def test_a_table_is_not_taken_for_the_names_of_its_columns(solver):
    class Frame:
        shape = (10, 2)

        def __iter__(self):
            return iter(["1", "2"])

    with pytest.raises(TypeError, match="convert the Frame"):
        solver.scores(Frame())


def test_a_narrow_observation_is_a_board():
    assert inarow.game({"board": [0, 0, 0, 0, 1, 2]}, board="3x2", connect=3).moves == (1, 2)


def test_weak_best_columns_keep_the_outcome():
    solver = inarow.Solver("4x4", 3, weak=True)
    assert solver.column_scores([], weak=False) == [1, 4, 4, 1]
    assert (solver.best_columns([]), solver.best_columns([], weak=False)) == ([0, 1, 2, 3], [1, 2])


@pytest.mark.parametrize("other", [4453, None, b"4453", {3}])
def test_other_types_are_refused(solver, other):
    with pytest.raises(TypeError, match="a position is text"):
        solver.score(other)


def test_a_wide_board():
    assert inarow.solve([9], board="12x1", connect=2).moves == (9,)
    assert inarow.solve("10,", board="12x1", connect=2).moves == (9,)
    assert inarow.legal([11], board="12x1").moves == (11,)
    assert sorted(each.moves for each in inarow.list_positions(board="12x1", stones=1, game=True)) == [
        (column,) for column in range(12)
    ]


def test_a_book_is_used(tmp_path):
    built = inarow.book(tmp_path / "5x4.book", board="5x4", depth=1)
    assert (built.positions, built.resumed) == (4, 0)
    solver = inarow.Solver("5x4", book=tmp_path / "5x4.book")
    assert (solver.score([]), solver.positions_searched) == (0, 0)
    with pytest.raises(inarow.StorageError):
        inarow.Solver("4x4", book=tmp_path / "5x4.book")
