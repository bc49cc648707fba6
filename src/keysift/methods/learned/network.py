"""The ranker: a linear model plus one hidden layer, evaluated in NumPy.

Inputs and weights are rounded to integers, so every sum is exact and a candidate's score does
not depend on which others share its matrix product.
"""

from dataclasses import dataclass

import numpy as np

from keysift.arrays import Floats, matmul

_INPUT_STEP, _WEIGHT_STEP = 64, 512  # integers to a unit
_INPUT_LIMIT = 6  # standard deviations
_BLOCK = 2048  # candidates at a time, to stay in the processor's cache


@dataclass(frozen=True)
class Scaler:
    centre: Floats  # (features,)
    scale: Floats

    def __call__(self, rows: Floats) -> Floats:
        """(candidates, features) in standard deviations."""
        standard = (rows - self.centre) / self.scale
        return np.clip(standard, -_INPUT_LIMIT, _INPUT_LIMIT, out=standard)


@dataclass(frozen=True)
class Network:
    scaler: Scaler
    weights: Floats  # (features, hidden + 1) whole numbers; the last column is the linear model
    biases: Floats  # (hidden + 1,) whole numbers
    output_weights: Floats  # (hidden + 1,)

    @classmethod
    def rounded(
        cls, scaler: Scaler, weights: Floats, biases: Floats, output_weights: Floats
    ) -> "Network":
        unit = _INPUT_STEP * _WEIGHT_STEP
        return cls(
            scaler, np.rint(weights * _WEIGHT_STEP), np.rint(biases * unit), output_weights / unit
        )

    def logits(self, rows: Floats) -> Floats:
        """(candidates,) from (candidates, features)."""
        logits = np.empty(len(rows), np.float32)
        for at in range(0, len(rows), _BLOCK):
            inputs = np.rint(self.scaler(rows[at : at + _BLOCK]) * _INPUT_STEP, order="C")
            units = matmul(inputs, self.weights)
            units += self.biases
            np.maximum(units[:, :-1], 0, out=units[:, :-1])
            units *= self.output_weights
            logits[at : at + _BLOCK] = units.sum(axis=1)
        return logits
