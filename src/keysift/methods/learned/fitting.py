"""Fitting the network, so that each document's gold candidates come out above its others."""

from dataclasses import dataclass, replace

import numpy as np

from keysift.arrays import Floats, Ints, bounds, group_sum, ranges
from keysift.blas import single_thread
from keysift.methods.learned.adam import Adam
from keysift.methods.learned.network import Network, Scaler

_HIDDEN = 48  # units in each member
_DOCUMENTS_A_STEP = 8
_MOST_NEGATIVES = 100  # drawn from each document at each step
_FEWEST_STEPS, _MOST_STEPS = 150, 5000
_MANY_DOCUMENTS = 300
_RATE = 6e-3
_DROPOUT = 0.1
_STYLE_DECAY = 3.0


@dataclass(frozen=True)
class Recipe:
    """How to fit. The defaults suit one collection of any size."""

    seed: int = 0
    members: int = 5  # networks fitted apart and averaged
    decay: float | None = None  # of the hidden layer's weights; by default, more for less data
    # For training on several collections at once; both are (documents,).
    document_weight: Floats | None = None
    collection: Ints | None = None


@dataclass(frozen=True)
class _Sample:
    """Some documents' gold candidates, followed by a weighted draw of their others."""

    documents: Ints  # (documents,)
    rows: Ints  # (sampled,)
    slot: Ints  # (sampled,) index into documents
    weight: Floats  # (sampled,) how many candidates each stands for
    target: Floats  # (sampled,) a gold one's share of the highest grade; 0 for the others


class _Sampler:
    def __init__(self, grade: Floats, document: Ints, appeal: Floats, recipe: Recipe) -> None:
        self._grade = grade
        self._gold, self._others = (grade > 0).nonzero()[0], (grade <= 0).nonzero()[0]
        documents = int(document.max(initial=0)) + 1
        self._gold_edges = bounds(np.bincount(document[self._gold], minlength=documents))
        other_edges = bounds(np.bincount(document[self._others], minlength=documents))
        self._appeal = appeal[self._others]
        self._cumulative = np.append(0, self._appeal.cumsum(dtype=np.float64))
        self._appeal_edges = self._cumulative[other_edges]

        teaches = (np.diff(self._gold_edges) > 0) & (np.diff(other_edges) > 0)
        self.documents = int(teaches.sum())
        weight = 1.0 if recipe.document_weight is None else recipe.document_weight[:documents]
        self._chances = np.cumsum(teaches * weight)
        self._negatives = int(np.clip(len(self._others) / documents / 2, 8, _MOST_NEGATIVES))

    def draw(self, rng: np.random.Generator) -> _Sample:
        points = rng.random(_DOCUMENTS_A_STEP) * self._chances[-1]
        documents = self._chances.searchsorted(points, side="right")
        gold_counts = self._gold_edges[documents + 1] - self._gold_edges[documents]
        gold = self._gold[ranges(self._gold_edges[documents], gold_counts)]

        # Evenly spaced points along each document's cumulative appeal: (documents, negatives).
        low = self._appeal_edges[documents, None]
        spacing = (self._appeal_edges[documents + 1, None] - low) / self._negatives
        points = low + spacing * (np.arange(self._negatives) + rng.random(low.shape))
        drawn = self._cumulative[:-1].searchsorted(points, side="right") - 1

        slots = np.arange(len(documents))
        return _Sample(
            documents,
            np.concatenate([gold, self._others[drawn.ravel()]]),
            np.concatenate([slots.repeat(gold_counts), slots.repeat(self._negatives)]),
            np.concatenate([np.ones(len(gold)), (spacing / self._appeal[drawn]).ravel()]),
            np.concatenate([self._grade[gold], np.zeros(drawn.size)]),
        )


@single_thread()
def fit_network(
    rows: Floats, grade: Floats, document: Ints, appeal: Floats, recipe: Recipe
) -> Network:
    """`rows` is (candidates, features), in order of document; the rest are (candidates,).

    `appeal` says how likely a candidate is to be mistaken for gold: those are drawn more often.
    """
    is_gold = grade > 0
    if is_gold.any():
        grade = grade / grade.max()
    spaced = rows[:: max(1, len(rows) // max(is_gold.sum(), 2000))]
    typical = np.vstack([rows[is_gold], spaced]).astype(np.float32)
    scaler = Scaler(typical.mean(axis=0), typical.std(axis=0) + np.float32(0.1))

    sampler = _Sampler(grade, document, appeal, recipe)
    rng = np.random.default_rng(recipe.seed)
    members = [_fit_member(rows, scaler, sampler, recipe, rng) for _ in range(recipe.members)]
    hidden, biases, outputs, linear = zip(*members, strict=True)
    network = Network.rounded(
        scaler,
        np.column_stack([*hidden, np.mean(linear, axis=0)]),
        np.concatenate([*biases, np.zeros(1, np.float32)]),
        np.concatenate([np.concatenate(outputs) / len(members), np.ones(1, np.float32)]),
    )
    # Set the overall level, so that scores read as chances of being gold.
    logits = network.logits(spaced.T)
    expected = np.array([len(spaced) * (is_gold.sum() + 0.5) / (len(rows) + 1)])
    level = _intercepts(np.exp(logits.clip(-30, 30)), 1.0, np.zeros(len(logits), int), expected)
    levelled = network.biases.copy()
    levelled[-1] = np.rint(np.log(level[0]) / network.output_weights[-1])
    return replace(network, biases=levelled)


def _fit_member(
    rows: Floats, scaler: Scaler, sampler: _Sampler, recipe: Recipe, rng: np.random.Generator
) -> tuple[Floats, Floats, Floats, Floats]:
    width = rows.shape[1]
    hidden = rng.standard_normal((width, _HIDDEN), np.float32) * (0.5 / width) ** 0.5
    output = rng.standard_normal(_HIDDEN, np.float32) * (0.5 / _HIDDEN) ** 0.5
    bias, linear = np.zeros(_HIDDEN, np.float32), np.zeros(width, np.float32)
    # Each collection gets a linear model of its own, which soaks up its labellers' habits and
    # is thrown away. What the collections agree on is left to the shared weights.
    collections = 0 if recipe.collection is None else int(recipe.collection.max()) + 1
    styles = np.zeros((collections, width), np.float32)

    wanted_steps = 30 * sampler.documents**0.5
    steps = int(np.clip(wanted_steps, _FEWEST_STEPS, _MOST_STEPS)) if sampler.documents else 0
    decay = recipe.decay or float(np.clip(450 / max(sampler.documents, 1), 0.5, 3))
    # Heeding unlikely candidates less sharpens the top of a list, but a model of few documents,
    # or one that must carry over to other collections, needs all that they can teach.
    focus_on_top = sampler.documents >= _MANY_DOCUMENTS and recipe.collection is None
    optimisers = (
        Adam([hidden, bias, output], decay),
        Adam([linear], 0.1),
        Adam([styles], _STYLE_DECAY),
    )
    for step in range(steps):
        sample = sampler.draw(rng)
        inputs = scaler(rows[sample.rows])  # (sampled, features)
        inputs *= rng.integers(256, size=inputs.shape, dtype=np.uint8) >= 256 * _DROPOUT
        inputs /= 1 - _DROPOUT
        units = np.maximum(inputs @ hidden + bias, 0)  # (sampled, hidden)
        logits = units @ output + inputs @ linear
        in_collection = np.zeros((len(inputs), collections), np.float32)
        if recipe.collection is not None:
            collection = recipe.collection[sample.documents][sample.slot]  # (sampled,)
            in_collection[np.arange(len(inputs)), collection] = 1
            logits += ((inputs @ styles.T) * in_collection).sum(axis=1)

        d_logits = _loss_gradient(logits, sample, focus_on_top).astype(np.float32)
        d_units = d_logits[:, None] * output * (units > 0)
        gradients = (
            [inputs.T @ d_units, d_units.sum(axis=0), d_logits @ units],
            [d_logits @ inputs],
            [(in_collection.T * d_logits) @ inputs],
        )
        rate = _RATE * min(1, (step + 1) / 10) * (1 - step / steps)
        for optimiser, own in zip(optimisers, gradients, strict=True):
            optimiser.step(own, rate)
    return hidden, bias, output, linear


def _loss_gradient(logits: Floats, sample: _Sample, focus_on_top: bool) -> Floats:
    """Of the logistic loss with a free intercept for each document, so only order counts."""
    odds = np.exp(logits.clip(-30, 30).astype(np.float64))
    gold = group_sum(sample.slot, sample.target, len(sample.documents))  # (documents,)
    odds = odds * _intercepts(odds, sample.weight, sample.slot, gold)[sample.slot]
    chance = odds / (1 + odds)
    errors = chance - sample.target
    if focus_on_top:  # The more gold a document has, the higher the chances at its top.
        errors *= np.minimum(chance / np.minimum(gold / 50, 0.7)[sample.slot], 1) + 0.1
    # Scores are means over documents, so one with much gold must not outweigh the rest.
    gradient: Floats = errors * sample.weight / (gold[sample.slot] + 3)
    return gradient


def _intercepts(odds: Floats, weight: Floats | float, slot: Ints, gold: Floats) -> Floats:
    """The factor on each document's odds that makes its expected gold equal its real gold."""
    factor: Floats = gold / np.bincount(slot, odds * weight)
    for _ in range(4):
        scaled = odds * factor[slot]
        factor *= gold / np.bincount(slot, weight * scaled / (1 + scaled))
    return factor
