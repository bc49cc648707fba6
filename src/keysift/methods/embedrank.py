"""EmbedRank: phrases whose meaning is nearest to the document's."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from keysift.analysis.batch import Batch
from keysift.analysis.folding import fold
from keysift.arrays import Floats
from keysift.candidates.phrases import Candidates
from keysift.candidates.rules import nouns_and_adjectives
from keysift.methods.base import Method
from keysift.methods.encoder import load_encoder
from keysift.methods.options import option


@dataclass(frozen=True)
class EmbedRank(Method):
    """Phrases nearest the text in meaning (Bennani-Smires et al. 2018); needs the embed extra."""

    model: str = option(
        "Xenova/all-MiniLM-L6-v2", "an ONNX sentence encoder: a Hugging Face name or a folder"
    )
    position: bool = option(True, "favour phrases that come early")

    def score(self, batch: Batch, candidates: Candidates) -> Floats:
        encoder = load_encoder(self.model)
        phrases = list(map(fold, batch.spellings(candidates.first.start, candidates.first.length)))
        # As in the paper, a document is reduced to the words that phrases are made of.
        is_kept = nouns_and_adjectives(batch) if self.needs_tags else batch.content.copy()
        is_kept[candidates.occurrences.tokens] = True
        cosines = np.zeros(len(candidates))
        edges = candidates.document.searchsorted(np.arange(batch.size + 1))
        for document, (low, high) in enumerate(pairwise(edges.tolist())):
            if high > low:
                own = slice(*batch.document_bounds[document : document + 2])
                words = [batch.words.forms[form] for form in batch.form[own][is_kept[own]]]
                vectors = encoder.phrases(phrases[low:high])  # (candidates, width)
                cosines[low:high] = (vectors * encoder.document(words)).sum(axis=1)
        if not self.position:
            return cosines
        offset = candidates.position / batch.lengths[candidates.document]
        scores: Floats = 1 / (np.maximum(1 - cosines, 1e-6) * (offset + _HEAD_START))
        return scores


# Added to each offset, which runs from 0 to 1. Without it the first phrase would always win.
_HEAD_START = 1.0
