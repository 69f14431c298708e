import pickle
import re
import subprocess
import sys
import threading

import numpy as np
import pytest

import inarow

SMALL = {"board": "5x4", "connect": 4}
HARD = {"board": "9x9", "threads": 1, "memory": "256M"}
WON = [0, 1] * 3


def board_of(moves, **rules):
    return inarow.game(moves, **rules).board.array()


def test_every_row_gets_a_status(solver):
    late, won = board_of("44553"), board_of("1212121")
    stack = np.array([late, won, late[::-1], late, late * 3, late / 2, late * np.nan, late + 65536.0])
    statuses = ["ok", "finished", "illegal", "ok", *["illegal"] * 4]
    for positions in (stack, list(stack), stack.tolist(), iter(stack)):
        labels = solver.label(positions)
        assert (labels.status.tolist(), labels.limit) == (statuses, None)
        assert labels.score.tolist() == [-18 if status == "ok" else inarow.UNKNOWN for status in statuses]
        assert labels.scores[3].tolist() == labels.scores[0].tolist() == solver.column_scores("44553")
        assert (labels.scores[1:3] == inarow.UNKNOWN).all()
        assert (labels.boards[:2] == stack[:2]).all()
        assert (labels.stones[:2].tolist(), labels.to_move[0]) == ([5, 7], 2)
    others = solver.label(
        ["44553", "48", None, [[0], [0, 0]], inarow.game(connect=5), "4" * 7], score_only=True
    )
    assert (others.status.tolist(), others.scores.shape) == (["ok", *["illegal"] * 5], (6, 0))
    assert pickle.loads(pickle.dumps(others)).score[0] == -18
    assert solver.label(stack[:0]).scores.shape == solver.label([]).scores.shape == (0, 7)
    with pytest.raises(inarow.InputError, match=r"\(7, 6\) are no boards of 7x6"):
        solver.label(stack.transpose(0, 2, 1))


def test_a_buffer_whose_colours_are_the_other_way_round_is_refused():
    solver, data = inarow.Solver(**SMALL), inarow.dataset_arrays(400, **SMALL, stones=(2, 9))
    planes, second_starts = data.planes(), np.choose(data.boards, [0, 2, 1])
    either_starts = np.concatenate([data.boards[:200], second_starts[200:]])
    for buffer in (second_starts, either_starts, planes[:, ::-1], planes[:, 1] - planes[:, 0]):
        with pytest.raises(inarow.InputError, match="in doubt; give first_player or to_move"):
            solver.label(buffer)
    assert (solver.label(second_starts, first_player=2).scores == data.scores).all()
    assert (solver.label(planes[:, 1] - planes[:, 0], to_move=-1).scores == data.scores).all()
    assert (solver.label(planes[:, 0] - planes[:, 1]).scores == data.scores).all()
    damaged = np.choose(board_of("11", **SMALL), [0, 2, 1])
    assert set(solver.label([*[damaged] * 100, data.boards[0]]).status) == {"illegal", "ok"}


@pytest.mark.parametrize("how", [{}, {"play": "easy"}, {"no_gravity": True, "board": "4x3", "connect": 3}])
def test_shards_and_a_resumed_run_make_up_the_whole(how):
    def rows(**part):
        return list(inarow.dataset(50, **SMALL | how, stones=(4, 8), **part))

    whole = rows()
    assert len({row.board for row in whole}) == 50
    assert [rows(shard=(index, 3)) for index in (1, 2, 3)] == [whole[first::3] for first in range(3)]
    assert rows(shard="2/3", skip=5) == whole[1::3][5:]


def test_labels_of_more_rows_than_are_held_at_once():
    data = inarow.dataset_arrays(board="3x3", connect=3, all=True, stones=(0, 8))
    many = data[np.arange(40_000) % len(data)]
    labels = inarow.Solver("3x3", 3).label(many.boards)
    assert (labels.scores == many.scores).all()
    assert (labels.held_out == many.held_out).all()


def test_a_limit_keeps_the_finished_rows():
    solver, positions = inarow.Solver(**HARD, time_limit=0.3), [[], WON, [9]]
    labels = solver.label(positions, score_only=True)
    assert (labels.status.tolist(), labels.limit.limit) == (["unknown", "ok", "illegal"], "time")
    assert labels.score.tolist() == [inarow.UNKNOWN, 38, inarow.UNKNOWN]
    with pytest.raises(inarow.LimitError) as caught:
        solver.scores(positions[:2])
    assert caught.value.partial == [None, 38]
    stop = threading.Event()
    with pytest.raises(inarow.Interrupted) as caught:
        solver.scores(
            np.array([board_of(each, board="9x9") for each in positions[:2]]),
            time_limit=None,
            stop=stop,
            progress=lambda now: stop.set(),
        )
    assert caught.value.partial.tolist() == [inarow.UNKNOWN, 38]


def test_a_limit_keeps_the_end_of_a_review():
    with pytest.raises(inarow.LimitError) as caught:
        inarow.review([*WON, 0], **HARD, time_limit=0.3)
    verdicts = [move.verdict for move in caught.value.partial.moves]
    assert (caught.value.limit, verdicts[0], verdicts[-1]) == ("time", "unknown", "best")


@pytest.mark.parametrize("rules", [SMALL, {"board": "4x3", "connect": 3, "no_gravity": True}])
@pytest.mark.parametrize("weak", [False, True])
def test_targets_and_their_mirror_images_agree_with_the_solver(rules, weak):
    solver, data = inarow.Solver(**rules), inarow.dataset_arrays(40, **rules, stones=(5, 9))
    planes, policy, value, legal = data.targets(mirror=True, weak=weak)
    assert (planes[40:] == planes[:40, ..., ::-1]).all()
    scores = solver.column_scores_of_all(planes, weak=weak)
    assert (legal == (scores != inarow.FULL_COLUMN)).all()
    assert ((policy > 0) == (scores == scores.max(axis=1, keepdims=True))).all()
    assert np.allclose(policy.sum(axis=1), 1)
    assert (value == np.sign(scores.max(axis=1))).all()


def test_splits_share_no_position_and_no_mirror_image():
    def images(data):
        return {board.tobytes() for board in np.concatenate([data.boards, data.boards[..., ::-1]])}

    asked = {"board": "4x4", "connect": 3, "stones": (3, 6), "all": True}
    train, test = inarow.dataset_arrays(**asked).split()
    assert len(train) > 4 * len(test) > 0
    assert not images(train) & images(test)
    assert images(test) == images(inarow.dataset_arrays(**asked, split="test"))
    labels = inarow.Solver("4x4", 3).label([*test.boards[:3], "11111", *train.boards[:2]])
    assert [len(part) for part in labels.split()] == [2, 3]
    assert len(labels.targets().value) == 5


@pytest.mark.long
def test_the_example_learns(root):
    shown = subprocess.run(
        [sys.executable, root / "examples/train_network.py"], stdout=subprocess.PIPE, text=True, check=True
    ).stdout
    (_, _, high), (_, low, _) = (
        map(float, each) for each in re.findall(r"([\d.]+)% best \(([\d.]+)% to ([\d.]+)%", shown)
    )
    assert low > high + 20


def test_planes_that_do_not_start_with_the_mover_are_refused_whole(solver):
    data = inarow.dataset_arrays(90, stones=(30, 31), seed=1)
    planes = data.planes()
    with pytest.raises(inarow.InputError, match="45 of the boards are positions only if the other side"):
        solver.label(planes[:, ::-1])
    planes[1:17:2] = planes[1:17:2, ::-1].copy()
    labels = solver.label(planes)
    assert np.flatnonzero(labels.status != "ok").tolist() == list(range(1, 17, 2))
    assert (labels.scores[::2] == data.scores[::2]).all()


def test_nothing_is_taken_for_a_position_or_a_test_set(solver):
    assert solver.label([{}, []]).status.tolist() == ["illegal", "ok"]
    _, test = inarow.dataset_arrays(20, stones=30).split()
    with pytest.raises(inarow.InputError, match='split="any"'):
        inarow.grade(len, positions=test)
