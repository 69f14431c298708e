"""Trains a small network on exact labels with numpy alone, and grades it on positions that it has not seen.

python examples/train_network.py [POSITIONS]
"""

import sys

import numpy as np
from numpy.typing import NDArray

import inarow

Floats = NDArray[np.float32]


class Network:
    """One hidden layer, and then a policy over the columns and a value."""

    def __init__(self, inputs: int, hidden: int, columns: int, random: np.random.Generator) -> None:
        shapes = [(inputs, hidden), (hidden, columns + 1)]
        self.weights = [
            (random.standard_normal(shape) * shape[0] ** -0.5).astype(np.float32) for shape in shapes
        ]
        self.weights += [np.zeros(shape[1], np.float32) for shape in shapes]
        self.speeds = [np.zeros_like(each) for each in self.weights]

    def __call__(self, planes: Floats, legal: NDArray[np.bool_]) -> tuple[Floats, Floats, Floats]:
        """The hidden layer, the policy and the value."""
        first, second, first_bias, second_bias = self.weights
        hidden = np.maximum(planes.reshape(len(planes), -1) @ first + first_bias, 0)
        output = hidden @ second + second_bias
        odds = np.exp(output[:, :-1] - output[:, :-1].max(axis=1, keepdims=True)) * legal
        return hidden, odds / odds.sum(axis=1, keepdims=True), np.tanh(output[:, -1])

    def learn(self, batch: inarow.Targets, rate: float) -> None:
        """One step with momentum, down the policy's cross entropy and the value's squared error."""
        hidden, policy, value = self(batch.planes, batch.legal)
        outer = np.column_stack([policy - batch.policy, (value - batch.value) * (1 - value**2)]) / len(value)
        inner = (outer @ self.weights[1].T) * (hidden > 0)
        slopes = [
            batch.planes.reshape(len(value), -1).T @ inner,
            hidden.T @ outer,
            inner.sum(0),
            outer.sum(0),
        ]
        for weights, speed, slope in zip(self.weights, self.speeds, slopes, strict=True):
            speed[:] = 0.9 * speed - rate * (slope + 1e-3 * weights)
            weights += speed

    def play(self, boards: NDArray[np.int8]) -> Floats:
        """A policy for each board, as `grade` gives them: 0 is empty, 1 Black and 2 White."""
        mover = 1 + np.count_nonzero(boards, axis=(1, 2))[:, None, None] % 2
        planes = np.stack([boards == mover, boards == 3 - mover], axis=1).astype(np.float32)
        return self(planes, boards[:, 0] == 0)[1]


def report(name: str, grade: inarow.Grade) -> None:
    total = grade.total
    print(f"{name}: {total.best_rate:.1%} best ({total.best_interval}), {total.blunder_rate:.1%} blunders")


def main(positions: int) -> None:
    train, test = inarow.dataset_arrays(positions, stones=(20, 30), split="any", seed=1).split()
    targets = train.targets(mirror=True)
    random = np.random.default_rng(1)
    network = Network(targets.planes[0].size, 256, targets.policy.shape[1], random)
    report("before", inarow.grade(network.play, positions=test, batched=True))

    epochs = 20
    for epoch in range(epochs):
        for rows in np.array_split(random.permutation(len(targets.value)), 1 + len(targets.value) // 128):
            network.learn(inarow.Targets._make(each[rows] for each in targets), 0.1 * (1 - epoch / epochs))

    grade = inarow.grade(network.play, positions=test, batched=True)
    report("after", grade)
    for miss in grade.worst[:3]:
        print(f"After {list(miss.game.moves)} it plays {miss.column}, not {miss.best_columns[0]}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 40_000)
