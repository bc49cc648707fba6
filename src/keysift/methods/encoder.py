"""A sentence encoder on ONNX Runtime, with mean pooling."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from keysift.arrays import Floats
from keysift.errors import InputError, import_extra

_WEIGHTS = ("onnx/model.onnx", "model.onnx")
_TOKENISER = "tokenizer.json"
_WORDS_A_WINDOW = 100
_MAX_PIECES = 512
_PIECES_A_CALL = 2048


class Encoder:
    def __init__(self, model: str) -> None:
        runtime = import_extra("onnxruntime", "embed", "EmbedRank")
        tokenizers = import_extra("tokenizers", "embed", "EmbedRank")
        tokeniser_path, weights_path = _fetch(model, (_TOKENISER,)), _fetch(model, _WEIGHTS)
        try:
            settings = json.loads(Path(tokeniser_path).read_bytes())
            settings |= {"padding": None, "truncation": None}
            tokeniser = tokenizers.Tokenizer.from_str(json.dumps(settings))
            # From tokenizers 1.0 on, it must be compiled before use.
            self._tokeniser = tokeniser.compile() if hasattr(tokeniser, "compile") else tokeniser
            self._session = runtime.InferenceSession(
                weights_path, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # Neither library has an error class of its own for this.
            raise InputError(f"The model {model} is damaged ({error}). Fetch it again.") from error
        self._input_names = [entry.name for entry in self._session.get_inputs()]

    def phrases(self, texts: Sequence[str]) -> Floats:
        """(texts, width) unit vectors."""
        # Texts of one length go together, so that no work is spent on padding.
        pieces = [self._tokeniser.encode(text).ids[:_MAX_PIECES] for text in texts]
        rows_by_length = defaultdict(list)
        for row, ids in enumerate(pieces):
            rows_by_length[len(ids)].append(row)
        vectors: dict[int, Floats] = {}
        for length, rows in rows_by_length.items():
            step = max(1, _PIECES_A_CALL // length)
            for at in range(0, len(rows), step):
                part = rows[at : at + step]
                vectors.update(zip(part, self._run([pieces[row] for row in part]), strict=True))
        return _unit(np.stack([vectors[row] for row in range(len(texts))]))

    def document(self, words: Sequence[str]) -> Floats:
        """One unit vector for a text of any length: the mean over windows of equal size."""
        count = -(-len(words) // _WORDS_A_WINDOW)
        edges = np.linspace(0, len(words), count + 1).astype(int)
        windows = [" ".join(words[edges[at] : edges[at + 1]]) for at in range(count)]
        return _unit(self.phrases(windows).mean(axis=0))

    def _run(self, pieces: list[list[int]]) -> Floats:
        ids = np.array(pieces, np.int64)  # (texts, pieces)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        output = self._session.run(None, {name: inputs[name] for name in self._input_names})[0]
        vectors: Floats = output.mean(axis=1) if output.ndim == 3 else output
        return vectors


load_encoder = lru_cache(maxsize=2)(Encoder)


def _unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return scaled


def _fetch(model: str, names: Sequence[str]) -> str:
    """The path of the first of these files that the model has."""
    folder = Path(model).expanduser()
    if folder.is_dir() or model.startswith((".", "~")) or folder.is_absolute():
        for name in names:
            if (folder / name).is_file():
                return str(folder / name)
        raise InputError(
            f"There is no {' or '.join(names)} in {model}. Give a folder with a sentence encoder "
            "exported to ONNX, or its name on Hugging Face."
        )
    hub = import_extra("huggingface_hub", "embed", "EmbedRank")
    failure = None
    for offline in (True, False):  # A cached model needs no network.
        for name in names:
            try:
                return str(hub.hf_hub_download(model, name, local_files_only=offline))
            except Exception as error:  # Its errors' bases vary with its version.
                failure = error
    raise InputError(
        f"Cannot download {names[0]} of the model {model} from Hugging Face "
        f"({type(failure).__name__}). Check the name and the connection, or give a folder."
    ) from failure
