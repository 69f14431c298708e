"""A position is read as what it is, or refused. Nothing is guessed."""

import numpy as np
import pytest

import inarow

TIC_TAC_TOE = {"board": "3x3", "no_gravity": True}


def planes_of(moves, side=None):
    """As PettingZoo has them, for the mover unless `side` says 1 or 2."""
    board, own = inarow.game(moves).board.array(), side or 1 + len(moves) % 2
    return np.stack([board == own, board == 3 - own], axis=-1).astype(np.int8)


def tensor_of(moves):
    """As OpenSpiel has it."""
    board = inarow.game(moves).board.array()[::-1]
    return np.stack([board == 1, board == 2, board == 0]).astype(np.float32)


def test_a_list_counts_from_zero_and_its_text_is_not_guessed(solver):
    with pytest.raises(inarow.InputError, match="zero_based or one_based"):
        solver.score("[3,3,4,2]")
    for ask in (solver.score, lambda *given, **how: inarow.solve(*given, no_line=True, **how).score):
        assert ask([3, 3, 4, 2]) == ask("[3,3,4,2]", zero_based=True) == ask("3342", zero_based=True) == -2
        assert ask([4, 4, 5, 3], one_based=True) == ask("[4,4,5,3]", one_based=True) == -2
        assert ask(inarow.game("4453"), one_based=True) == ask(inarow.game("4453"), zero_based=True) == -2
    with pytest.raises(inarow.InputError, match="from 1 to 7, not 0"):
        solver.score([0], one_based=True)


@pytest.mark.parametrize(
    ("position", "how"),
    [
        ("0331", {"zero_based": True}),
        ([1, 4, 4, 2], {"one_based": True}),
        ([0, 3, 3, 1], {"zero_based": True}),
    ],
)
def test_results_count_from_zero_however_the_position_counts(position, how):
    rules = {"board": "4x4", "connect": 3}
    for question in (inarow.solve, inarow.review, inarow.legal, inarow.game, inarow.referee):
        assert question(position, **rules, **how) == question([0, 3, 3, 1], **rules)


@pytest.mark.parametrize(("moves", "score"), [("4453", -2), ("44553", -18)])
def test_planes(solver, moves, score):
    planes = planes_of(moves)
    waiting = {"observation": planes[..., ::-1], "action_mask": np.zeros(7, np.int8)}
    moving = {"observation": planes, "action_mask": np.ones(7, np.int8)}
    tensor = tensor_of(moves)
    one_plane = inarow.game(moves).board.array()[None]
    for form in (waiting, moving, planes.transpose(2, 0, 1), tensor, tensor.ravel().tolist(), one_plane):
        assert inarow.game(form).board == inarow.legal(form).board == inarow.game(moves).board
        assert solver.score(form) == score
    for each in (planes, planes.transpose(2, 0, 1), tensor, tensor.ravel(), one_plane):
        assert solver.scores(np.stack([each] * 3)).tolist() == [score] * 3


def test_planes_that_are_not_the_movers_are_refused(solver):
    with pytest.raises(inarow.InputError, match="not the mover's"):
        solver.score(planes_of("445", side=1))
    with pytest.raises(inarow.InputError, match="do not go with empty, first_player"):
        solver.score(planes_of("44"), first_player="2")
    with pytest.raises(inarow.InputError, match="just one of three planes"):
        solver.score(np.zeros((3, 6, 7)))
    with pytest.raises(inarow.InputError, match="first or last"):
        inarow.game(np.zeros((3, 4, 2)))


def test_keywords_say_how_an_array_is_laid_out(solver):
    board = inarow.game("4453").board.array()
    assert solver.score(board[::-1], bottom_row_first=True) == -2
    assert solver.score(board.ravel() - 1, empty=-1) == -2
    assert solver.score(np.choose(board, [0, 2, 1]), first_player=2) == -2
    assert solver.score(np.choose(board, [0, 2, 1]), to_move=2) == -2
    assert inarow.Solver(empty=-1).label(np.stack([board - 1] * 2)).score.tolist() == [-2, -2]
    with pytest.raises(inarow.InputError, match="bottom_row_first"):
        solver.score(board[::-1])
    with pytest.raises(inarow.InputError, match="first_player"):
        solver.score(board, first_player="any")
    second_won = np.choose(inarow.game("1212121").board.array(), [0, 2, 1])
    assert inarow.referee(second_won, first_player="any").outcome == "black"


def test_a_mapping_is_known_by_its_keys(solver):
    rows = [[".xo"[cell] for cell in row] for row in inarow.game("4453").board.array()[::-1]]
    assert solver.score({"board": rows, "current_player": "x", "is_terminal": False, "winner": ""}) == -2
    configuration = {"rows": 4, "columns": 5, "inarow": 3}
    observation = {"board": inarow.game([0, 4, 1], board="5x4").board.array().ravel().tolist(), "mark": 2}
    game = inarow.game({"observation": observation, "configuration": configuration})
    assert (game.board.width, game.connect) == (5, 3)
    assert inarow.Player("medium")(observation, configuration) == 2
    with pytest.raises(inarow.InputError, match="connect is 4, but the game has 3"):
        inarow.Player(connect=4)(observation, configuration)


def test_tic_tac_toe_in_other_tools_forms():
    assert inarow.referee(["XOX", "O O", "XOX"], no_gravity=True).outcome == "ongoing"
    assert inarow.referee("XOX/OXO/OXX", no_gravity=True).outcome == "black"
    pairs = [[0, 0], [2, 0], [1, 1], [2, 1], [2, 2]]
    assert (
        inarow.referee(pairs, **TIC_TAC_TOE).outcome == inarow.game(pairs, **TIC_TAC_TOE).outcome == "black"
    )
    assert inarow.Solver(**TIC_TAC_TOE).score([-1, -1, -1, -1, 0, -1, -1, 1, -1], empty=-1) == 2


def test_k_is_not_guessed():
    assert repr(inarow.Solver(**TIC_TAC_TOE)) == "Solver(board='3x3', connect=3, no_gravity=True)"
    for refused in (
        lambda: inarow.Solver("3x3"),
        lambda: inarow.game([0], board="3x3"),
        lambda: inarow.referee("XOX/OXO/OXX"),
        lambda: inarow.game("h8", board="15x15", no_gravity=True),
    ):
        with pytest.raises(inarow.InputError, match="connect"):
            refused()


def test_a_table_needs_its_column_and_keeps_others():
    table = "game,sequence,winner\n1,4453,white\n2,4455,black\n"
    with pytest.raises(inarow.InputError, match="column"):
        inarow.solve("game,sequence\n1,4453\n")
    for column in ("sequence", 1):
        rows = inarow.ask("solve", table, batch=True, column=column, keep=["game", "winner"]).json()["rows"]
        assert [(row["game"], row["winner"], row["score"]) for row in rows] == [
            ("1", "white", -2),
            ("2", "black", 18),
        ]


def test_a_remark_is_given_at_the_callers_line():
    with pytest.warns(inarow.InputWarning, match="log") as caught:
        assert inarow.legal("who,log\nann,4453\n")
    assert caught[0].filename == __file__


@pytest.mark.parametrize("text", ["7 6\n4 4 5 3 6", "12 3"])
def test_doubtful_text_is_refused(solver, text):
    with pytest.raises(inarow.InputError):
        solver.score(text)


def test_one_board_is_not_taken_for_many_games(solver):
    board = inarow.game("4453").board.array()
    letters = [[".xo"[cell] for cell in row] for row in board]
    for one in (board.tolist(), list(board), board, letters, planes_of("4453"), planes_of("4453").tolist()):
        for many in (solver.scores, solver.column_scores_of_all, solver.label):
            with pytest.raises(TypeError, match="not a single one"):
                many(one)
    assert solver.scores([[3, 3, 4, 4, 2, 0, 6]] * 6) == [solver.score("4455317")] * 6
