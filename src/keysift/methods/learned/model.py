"""A trained ranker: the examples it learns from, what it holds, and its file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from keysift.analysis.batch import Batch
from keysift.analysis.sketches import SKETCH_SIZE, duplicate_groups, sketch
from keysift.arrays import Bools, Floats, Hashes, Ints, bounds
from keysift.candidates.phrases import Candidates
from keysift.errors import InputError
from keysift.methods.learned import memory
from keysift.methods.learned.features import describe
from keysift.methods.learned.fitting import Recipe, fit_network
from keysift.methods.learned.memory import Memory
from keysift.methods.learned.network import Network, Scaler
from keysift.storage import FilePath, Format

FORMAT = Format("model", 1)


@dataclass(frozen=True)
class Examples:
    """Labelled candidates, in order of document."""

    names: tuple[str, ...]
    rows: Floats  # (candidates, features)
    clues: Hashes  # (clues, candidates)
    grade: Floats  # (candidates,) above 0 for gold
    document: Ints  # (candidates,)
    sketches: Ints  # (documents, sketch)

    @classmethod
    def of(cls, batch: Batch, candidates: Candidates, grade: Floats) -> "Examples":
        columns = {name: values.astype(np.float32) for name, values in describe(batch, candidates)}
        rows = np.column_stack(list(columns.values()))
        clues = memory.clues(batch, candidates)
        return cls(tuple(columns), rows, clues, grade, candidates.document, sketch(batch))

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        offsets = bounds(np.array([len(part.sketches) for part in parts]))
        return cls(
            parts[0].names,
            np.vstack([part.rows for part in parts]),
            np.hstack([part.clues for part in parts]),
            np.concatenate([part.grade for part in parts]),
            np.concatenate([part.document + at for part, at in zip(parts, offsets, strict=False)]),
            np.vstack([part.sketches for part in parts]),
        )

    def only(self, is_chosen: Bools) -> "Examples":
        """The examples of some of the documents."""
        kept = is_chosen[self.document]
        document = (is_chosen.cumsum() - 1)[self.document[kept]]
        rows, clues, grade = self.rows[kept], self.clues[:, kept], self.grade[kept]
        return Examples(self.names, rows, clues, grade, document, self.sketches[is_chosen])

    def column(self, name: str) -> Floats:
        return self.rows[:, self.names.index(name)].astype(np.float64)


@dataclass(frozen=True, eq=False)
class Model:
    features: tuple[str, ...]
    network: Network
    memory: Memory
    sketches: Ints  # of the training documents
    # The language, options and training data, and how well it did. It is saved as JSON.
    card: dict[str, Any]

    @classmethod
    def fit(cls, examples: Examples, recipe: Recipe, group: Ints | None = None) -> "Model":
        """`group` numbers the documents that share their labels; by default, duplicates."""
        group = duplicate_groups(examples.sketches) if group is None else group
        known, recalled = Memory.learn(examples.clues, examples.grade > 0, examples.document, group)
        rows = np.hstack([examples.rows, recalled.T])
        appeal = np.exp(
            np.minimum(examples.column("count"), 2.5)
            + examples.column("whole_ever")
            - 0.3 * examples.column("first_position")
        )
        network = fit_network(rows, examples.grade, examples.document, appeal, recipe)
        features = (*examples.names, *memory.FEATURES)
        card = {"features": _weightiest(network, rows, examples.grade > 0, features)}
        return cls(features, network, known, examples.sketches, card)

    def chances(self, batch: Batch, candidates: Candidates) -> Floats:
        """(candidates,) how likely each is to be gold."""
        row_of = {name: row for row, name in enumerate(self.features)}
        table = np.empty((len(row_of), len(candidates)), np.float32)  # (features, candidates)
        recalled = self.memory.recall(memory.clues(batch, candidates))
        for columns in (describe(batch, candidates), zip(memory.FEATURES, recalled, strict=True)):
            for name, values in columns:
                if name in row_of:  # An older model knows fewer features.
                    table[row_of.pop(name)] = values
        if row_of:
            raise InputError(
                f"The model needs the feature {next(iter(row_of))!r}, which this keysift does "
                "not have. Upgrade keysift."
            )
        logits = self.network.logits(table).astype(np.float64)
        chances: Floats = 1 / (1 + np.exp(-logits.clip(-60, 60)))
        return chances

    def save(self, path: FilePath) -> None:
        network, known = self.network, self.memory
        header = {"card": self.card, "features": self.features, "documents": known.documents}
        arrays = {
            "centre": network.scaler.centre,
            "scale": network.scaler.scale,
            "weights": network.weights,
            "biases": network.biases,
            "output_weights": network.output_weights,
            "memory_keys": known.keys,
            "memory_counts": known.counts,
            "memory_priors": known.priors,
            "sketches": self.sketches,
        }
        FORMAT.save(path, header, arrays)

    @classmethod
    def load(cls, path: FilePath) -> "Model":
        with FORMAT.open(path) as (header, arrays):
            features, card = tuple(map(str, header["features"])), dict(header["card"])
            card["language"], card["options"] = str(card["language"]), dict(card["options"])
            width, units, entries = len(features), len(arrays["biases"]), len(arrays["memory_keys"])

            def array(name: str, dtype: type, *shape: int) -> Any:
                found = arrays[name]
                if found.dtype != dtype or found.shape != shape or not np.isfinite(found).all():
                    raise ValueError(f"its {name} array is not as it should be")
                return found

            network = Network(
                Scaler(array("centre", np.float32, width), array("scale", np.float32, width)),
                array("weights", np.float32, width, units),
                array("biases", np.float32, units),
                array("output_weights", np.float32, units),
            )
            known = Memory(
                array("memory_keys", np.uint64, entries),
                array("memory_counts", np.int32, 2, entries),
                array("memory_priors", np.float64, len(memory.CLUES)),
                int(header["documents"]),
            )
            sketches = array("sketches", np.uint16, known.documents, SKETCH_SIZE)
            return cls(features, network, known, sketches, card)


def _weightiest(
    network: Network, rows: Floats, is_gold: Bools, names: Sequence[str]
) -> list[dict[str, Any]]:
    """The features that move scores most when each in turn is set to its mean."""
    gold = rows[is_gold]
    sample = np.vstack([part[:: len(part) // 200 + 1] for part in (gold, rows)]).astype(np.float32)
    logits = network.logits(sample.T)
    effects = []
    for column in range(len(names)):
        flattened = sample.copy()
        flattened[:, column] = sample[:, column].mean()
        change = logits - network.logits(flattened.T)
        rises = (change * (sample[:, column] - flattened[:, column])).sum() > 0
        effects.append((float(change.std()), names[column], "higher" if rises else "lower"))
    total = sum(size for size, _, _ in effects) or 1
    return [
        {"name": name, "share": round(size / total, 4), "favours": favours}
        for size, name, favours in sorted(effects, reverse=True)[:20]
    ]
