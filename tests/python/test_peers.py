"""What other packages really hand over, at every move of random games."""

import random

import numpy as np
import pytest

import inarow

pytestmark = [pytest.mark.long, pytest.mark.filterwarnings("error::DeprecationWarning:pettingzoo")]


@pytest.mark.parametrize(
    ("name", "rules"),
    [("classic/connect_four-v3", {}), ("classic/tictactoe-v3", {"board": "3x3", "no_gravity": True})],
)
def test_pettingzoo_from_both_sides(name, rules):
    import pettingzoo

    chance, env = random.Random(1), pettingzoo.make("aec", name)
    for _ in range(20):
        env.reset()
        while not any(env.terminations.values()):
            mover = env.observe(env.agent_selection)
            game = inarow.game(mover, **rules)
            assert {inarow.game(env.observe(side), **rules).board for side in env.agents} == {game.board}
            own = 1 + env.agents.index(env.agent_selection)
            assert ((game.board.array() == own) == mover["observation"][..., 0]).all()
            env.step(chance.choice(np.flatnonzero(mover["action_mask"])))


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("connect_four", (7, 6, 4)),
        ("connect_four(rows=4,columns=5,x_in_row=3)", (5, 4, 3)),
        ("tic_tac_toe", (3, 3, 3)),
        ("mnk(m=5,n=3,k=3)", (5, 3, 3)),
    ],
)
def test_an_open_spiel_state_brings_its_rules(name, rules):
    import pyspiel

    chance, theirs = random.Random(2), pyspiel.load_game(name)
    for _ in range(20):
        state = theirs.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
            game = inarow.game(state)
            assert (game.board.width, game.board.height, game.connect) == rules
            assert game.board.translate(str.maketrans("OBW/", ".xo\n")) == str(state).strip()
            if game.gravity:
                tensor = state.observation_tensor(0)
                forms = [tensor, np.reshape(tensor, theirs.observation_tensor_shape()), state.to_dict()]
                for form in [*forms, theirs.new_initial_state(state.to_dict())]:
                    assert inarow.game(form, board=rules[:2], connect=rules[2]).board == game.board
        assert inarow.referee(state).outcome == {1: "black", -1: "white", 0: "draw"}[state.returns()[0]]
    if rules[0] == 5:
        with pytest.raises(inarow.InputError, match="board is 7x6, but the game has 5x"):
            inarow.Solver().score(theirs.new_initial_state())


def test_a_player_is_a_kaggle_agent_and_the_replay_can_be_reviewed():
    import kaggle_environments

    env = kaggle_environments.make("connectx", {"rows": 4, "columns": 5, "inarow": 3}, debug=True)
    steps = env.run([inarow.Player(), inarow.Player("easy")])
    assert [side.reward for side in steps[-1]] == [1, -1]
    review = inarow.review(env.toJSON())
    assert (review.game.connect, review.game.outcome) == (3, "black")
    assert {move.verdict for move in review.moves if move.player == "black"} == {"best"}
