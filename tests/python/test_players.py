import threading

import numpy as np
import pytest

import inarow

SMALL = {"board": "5x4", "connect": 3}


def played(black, white, **rules):
    game = inarow.game(**rules)
    while game.outcome == "ongoing":
        game = game.play((black if game.to_move == "black" else white)(game))
    return game


def test_a_seed_fixes_the_games():
    def games(seed):
        player = inarow.Player("beginner", seed=seed)
        return [played(player, player).moves for _ in range(3)]

    assert games(1) == games(1) != games(2)
    assert len(set(games(1))) > 1


def test_a_perfect_player_wins_a_won_board():
    assert inarow.Solver(**SMALL).score([]) > 0
    assert played(inarow.Player(), inarow.Player("hard"), **SMALL).outcome == "black"
    assert inarow.Player().choose([0, 1, 0, 1, 0, 2]) == inarow.Choice(column=0, proven=True, score=18)
    with pytest.raises(inarow.InputError, match="level must be beginner"):
        inarow.Player("expert")


def test_a_player_refuses_a_game_of_other_rules():
    with pytest.raises(inarow.InputError, match="connect is 3, but the game has 4"):
        inarow.Player(connect=3)(inarow.game())
    with pytest.raises(inarow.InputError, match="board is 5x4, but the game has 7x6"):
        inarow.Player(board=(5, 4))(inarow.game())


def test_a_grade_agrees_with_the_dataset():
    threads = set()

    def leftmost(game):
        threads.add(threading.current_thread())
        return np.int64(game.legal_moves[0])

    grade = inarow.grade(leftmost, 60, **SMALL, stones=(4, 6), seed=7)
    rows = list(inarow.dataset(60, **SMALL, stones=(4, 6), seed=7, split="test"))
    for ply, tally in grade.by_ply.items():
        pairs = [
            (row.score, next(x for x in row.scores if x is not None)) for row in rows if row.stones == ply
        ]
        assert tally.positions == len(pairs)
        assert tally.best == sum(before == after for before, after in pairs)
        assert tally.blunders == sum(np.sign(before) != np.sign(after) for before, after in pairs)
    assert (list(grade.by_ply), grade.total.positions) == ([4, 5, 6], 60)
    assert 0 < grade.total.blunder_rate < 1
    assert threads == {threading.current_thread()}
    assert inarow.grade(inarow.Player(), 20, **SMALL, stones="0-5").total.best_rate == 1


def test_a_grade_shares_no_position_with_a_dataset_by_default():
    asked = []
    inarow.grade(lambda game: asked.append(game.board), board="4x4", connect=3, stones=(3, 4))
    with pytest.raises(inarow.InputError, match="too few") as caught:
        inarow.dataset_arrays(board="4x4", connect=3, stones=(3, 4))
    trained = {board.tobytes() for board in caught.value.partial.boards}
    assert len(trained) + len(asked) == sum(inarow.count(board="4x4", connect=3, stones=n) for n in (3, 4))
    assert not trained & {board.array().tobytes() for board in asked}


def test_an_agents_exception_passes_and_its_illegal_answer_is_counted():
    with pytest.raises(ZeroDivisionError):
        inarow.grade(lambda game: 1 // 0, 5, **SMALL)
    full = [[0, 0, 0, 0]]
    for answer in (0, 5, -1, None, 1.5, "1", True, [0.5, 0.5], [np.nan] * 5, [9, 1, 1, 1, 1], {1: 1}):
        total = inarow.grade(lambda game, answer=answer: answer, positions=full, **SMALL).total
        assert (total.positions, total.illegal, total.best + total.good + total.blunders) == (1, 1, 0), answer
    for answer in (1, np.uint8(1), np.array([1]), [1] * 5, np.array([0, 0.6, 0.1, 0.1, 0.2])):
        assert inarow.grade(lambda game, answer=answer: answer, positions=full, **SMALL).total.illegal == 0


def test_each_way_to_give_positions_and_answers_has_the_same_grade():
    data = inarow.dataset_arrays(50, **SMALL, stones=(4, 9), split="test")
    expected = inarow.grade(lambda game: 2, 50, **SMALL, stones=(4, 9))
    assert 0 < expected.total.illegal < expected.total.best
    agents = [lambda stack: np.full(len(stack), 2), lambda stack: np.eye(5)[[2] * len(stack)]]
    for positions in (data.boards, data.boards.tolist(), data.planes()):
        assert inarow.grade(lambda game: 2, positions=positions, **SMALL).by_ply == expected.by_ply
        for agent in agents:
            assert inarow.grade(agent, positions=positions, batched=True, **SMALL).by_ply == expected.by_ply
    assert inarow.grade(agents[1], positions=data, batched=True).by_ply == expected.by_ply
    assert inarow.grade(agents[0], 50, batched=True, **SMALL, stones=(4, 9)).by_ply == expected.by_ply


def test_a_batched_agent_gets_the_callers_own_rows_that_can_be_played():
    boards = np.array([inarow.game(moves, **SMALL).board.array() for moves in ("11", "12121", "33")])
    signed, seen = np.where(boards == 2, -1.0, boards), []
    grade = inarow.grade(lambda stack: seen.append(stack) or [2, 2], positions=signed, batched=True, **SMALL)
    assert (seen[0].tolist(), grade.skipped, grade.total.positions) == (signed[[0, 2]].tolist(), 1, 2)
    with pytest.raises(inarow.InputError, match="for each of its 2 boards"):
        inarow.grade(lambda stack: [2], positions=signed, batched=True, **SMALL)
    with pytest.raises(inarow.InputError, match="stones does not go with these positions"):
        inarow.grade(lambda game: 2, positions=signed, stones=4, **SMALL)


def test_a_grade_has_intervals_and_the_worst_positions():
    solver, data = inarow.Solver(**SMALL), inarow.dataset_arrays(80, **SMALL, stones=(2, 3))
    full = inarow.game([0] * 4, **SMALL).board.array()
    buffer = np.stack([full * 3, *data.boards, *data.boards, full])
    grade = inarow.grade(lambda game: 0, positions=buffer, **SMALL)
    illegal, *blunders = grade.worst
    assert (illegal.index, illegal.column, illegal.score_after) == (161, None, None)
    spoilt = np.sign(data.score) != np.sign(data.scores[:, 0])
    losses = sorted((data.score - data.scores[:, 0])[spoilt], reverse=True)
    assert [miss.score - miss.score_after for miss in blunders] == losses[:9]
    assert len({miss.game.board for miss in blunders}) == 9
    for miss in blunders:
        assert (miss.game.board.array() == buffer[miss.index]).all()
        assert (miss.column, list(miss.best_columns)) == (0, solver.best_columns(miss.game))
    # The two roots of (count/n - p)^2 = z^2 p (1 - p) / n.
    tally = inarow.Tally(positions=263, best=81, good=182, blunders=0, critical=0)
    assert (str(tally.best_interval), str(tally.blunder_interval)) == ("25.5% to 36.6%", "0.0% to 1.4%")
    with pytest.raises(inarow.InputError, match="weak labels"):
        inarow.grade(lambda game: 0, positions=solver.label(buffer, weak=True))


def test_without_gravity_an_agent_names_a_cell_or_gives_a_policy():
    rules = {"board": "3x3", "no_gravity": True}
    assert inarow.grade(inarow.Player(), 20, **rules).total.best_rate == 1
    for answer in ("b2", 4, np.eye(9)[4].reshape(3, 3)):
        assert inarow.grade(lambda game, answer=answer: answer, positions=["a1"], **rules).total.best == 1
