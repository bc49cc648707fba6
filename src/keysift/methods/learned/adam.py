"""The Adam optimiser (Kingma and Ba 2015), with decoupled weight decay."""

from collections.abc import Sequence

import numpy as np

from keysift.arrays import Floats


class Adam:
    """Updates `parameters` in place."""

    def __init__(self, parameters: Sequence[Floats], decay: float = 0.0) -> None:
        self._parameters = parameters
        self._decay = decay
        self._means = [np.zeros_like(parameter) for parameter in parameters]
        self._squares = [np.zeros_like(parameter) for parameter in parameters]
        self._steps = 0

    def step(self, gradients: Sequence[Floats], rate: float) -> None:
        self._steps += 1
        unbiased_rate = rate * (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        state = zip(self._parameters, gradients, self._means, self._squares, strict=True)
        for parameter, gradient, mean, square in state:
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            parameter *= 1 - rate * self._decay
            parameter -= unbiased_rate * mean / (np.sqrt(square) + 1e-8)
