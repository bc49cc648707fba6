"""The ranker: a linear model plus one hidden layer, evaluated in NumPy.

Inputs and weights are rounded to integers, so every sum is exact and a candidate's score does
not depend on which others share its matrix product.
"""

from dataclasses import dataclass

import numpy as np

from keysift.arrays import Floats
from keysift.blas import single_thread

_INPUT_STEP, _WEIGHT_STEP = 64, 512  # integers to a unit
_INPUT_LIMIT = 6  # standard deviations
_BLOCK = 512  # candidates at a time, to stay in the processor's cache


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

    @single_thread()
    def logits(self, table: Floats) -> Floats:
        """(candidates,) from (features, candidates)."""
        centre, steps = self.scaler.centre[:, None], _INPUT_STEP / self.scaler.scale[:, None]
        limit = _INPUT_LIMIT * _INPUT_STEP
        logits = np.empty(table.shape[1], np.float32)
        for at in range(0, len(logits), _BLOCK):
            inputs = table[:, at : at + _BLOCK] - centre
            inputs *= steps
            np.rint(inputs, out=inputs).clip(-limit, limit, out=inputs)
            units = inputs.T @ self.weights  # (block, hidden + 1)
            units += self.biases
            linear = units[:, -1].copy()
            np.maximum(units, 0, out=units)[:, -1] = linear
            # Unlike BLAS, einsum sums each row in the same order wherever the row lies.
            logits[at : at + _BLOCK] = np.einsum("ij,j->i", units, self.output_weights)
        return logits
