"""Train a part-of-speech tagger from CoNLL-U files.

python scripts/train_tagger.py en train.conllu --test test.conllu --credit "..." -o en.tagger
"""

import argparse
from collections import defaultdict
from dataclasses import dataclass
from itertools import islice, takewhile
from pathlib import Path

import numpy as np
import wordfreq
from scipy import sparse
from treebanks import Sentence, english_variations, read_conllu

from keysift.analysis.sentences import case_signals
from keysift.analysis.stemming import stem_words
from keysift.analysis.tagger import (
    IDENTITY_FEATURES,
    REACH,
    TAGS,
    Tagger,
    padded_positions,
    word_features,
)
from keysift.analysis.words import FLAT, UNCASED, Words
from keysift.arrays import Floats, Hashes, HashIndex, Ints, bounds, hash_strings, intern, ranges
from keysift.methods.learned.adam import Adam

WIDTH, HIDDEN, WINDOW = 32, 64, 2 * REACH + 1
SENTENCES_A_STEP = 32
STEPS = 12_000
RELATIVES, COMMON_WORDS = 6, 35_000


@dataclass
class Corpus:
    words: Words
    form: Ints
    case: Ints
    sentence: Ints
    tag: Ints

    @classmethod
    def of(cls, sentences: list[Sentence], language: str) -> "Corpus":
        forms, form = intern([form for sentence in sentences for form, _ in sentence])
        words = Words(forms, language)
        number = np.repeat(np.arange(len(sentences)), [len(sentence) for sentence in sentences])
        tag = np.array([TAGS.index(tag) for sentence in sentences for _, tag in sentence])
        return cls(words, form, case_signals(words, form, number), number, tag)


def shared_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def family_features(words: list[str], language: str) -> Hashes:
    """(words, RELATIVES): the endings that each word's stem also takes, and how often.

    A treebank never shows most words, but "spilled" and "spilling" still tell what "spill" can be.
    """
    frequency = wordfreq.get_frequency_dict(language)
    common = [word for word in islice(frequency, 150_000) if word.isalpha()]
    families = defaultdict(list)  # commonest first
    for word, stem in zip(common, stem_words(common, language), strict=True):
        families[stem].append(word)
    features = []
    for word, stem in zip(words, stem_words(words, language), strict=True):
        relatives = [other for other in families.get(stem, ()) if other != word][:RELATIVES]
        for other in relatives:
            shared = shared_start(word, other)
            ratio = np.log(frequency[other] / frequency.get(word, 1e-8))
            features.append(f"{word[shared:]}>{other[shared:]} {np.clip(ratio // 1.2, -3, 2)}")
        features += [f"no relative {slot}" for slot in range(len(relatives), RELATIVES)]
    return hash_strings(features).reshape(len(words), RELATIVES)


def with_families_folded_in(
    keys: Hashes, embeddings: Floats, seen: Words, spelling_keys: Hashes
) -> tuple[Hashes, Floats]:
    """Add each common word's family to its own embedding, so that tagging needs no word list."""
    common = [word for word in wordfreq.top_n_list(seen.language, COMMON_WORDS) if word.isalpha()]
    words = Words(seen.lower + common, seen.language)
    own_keys, first = np.unique(word_features(words)[:, 0], return_index=True)
    families = family_features([words.lower[row] for row in first], seen.language)
    index, padded = HashIndex(keys), np.vstack([embeddings, np.zeros(WIDTH)])
    folded_keys = np.union1d(np.intersect1d(keys, spelling_keys), own_keys)
    folded = padded[index(folded_keys)]
    folded[folded_keys.searchsorted(own_keys)] += padded[index(families)].sum(axis=1)
    return folded_keys, folded


def accuracy(tagger: Tagger, corpus: Corpus) -> float:
    vectors = tagger.embed(corpus.words, corpus.form, corpus.case, corpus.sentence)
    logits = tagger.logits(vectors, corpus.sentence, np.arange(len(corpus.form)))
    return float((logits.argmax(axis=1) == corpus.tag).mean())


def train(corpus: Corpus, steps: int = STEPS, seed: int = 0) -> Tagger:
    rng = np.random.default_rng(seed)
    spelling = word_features(corpus.words)  # (words, features)
    features = np.hstack([spelling, family_features(corpus.words.lower, corpus.words.language)])
    keys, key_counts = np.unique(features, return_counts=True)
    keys = np.union1d(keys[key_counts > 1], features[:, :IDENTITY_FEATURES])
    rows = HashIndex(keys)(features)
    word_rarity = 1 / (1 + np.bincount(rows[corpus.form, 0])[rows[:, 0]])  # (words,)

    def random(scale: float, *shape: int) -> Floats:
        return (scale * rng.standard_normal(shape)).astype(np.float32)

    embeddings, cases = random(0.01, len(keys), WIDTH), random(0.1, FLAT + 1, WIDTH)
    hidden_weights, hidden_bias = random(0.1, WINDOW * WIDTH, HIDDEN), random(0, HIDDEN)
    output_weights, output_bias = random(0.1, HIDDEN, len(TAGS)), random(0, len(TAGS))
    layers = [cases, hidden_weights, hidden_bias, output_weights, output_bias]
    optimiser = Adam(layers, decay=0.05)
    squared_gradients = np.full((len(keys), 1), 1e-6, np.float32)  # Adagrad, a row at a time

    sentence_bounds = bounds(np.bincount(corpus.sentence))
    for step in range(steps):
        chosen = rng.integers(len(sentence_bounds) - 1, size=SENTENCES_A_STEP)
        lengths = sentence_bounds[chosen + 1] - sentence_bounds[chosen]
        tokens = ranges(sentence_bounds[chosen], lengths)
        sentence = np.repeat(np.arange(len(chosen)), lengths)
        form, case = corpus.form[tokens], corpus.case[tokens]
        # Hide the capitals of some sentences, and rare words most of all: both happen in use.
        case[(rng.random(len(chosen)) < 0.1)[sentence] & (case != UNCASED)] = FLAT
        shown = (rows[form] >= 0) & (rng.random(rows[form].shape) > 0.15)  # (tokens, features)
        unknown = rng.random(len(tokens)) < word_rarity[form]
        shown[unknown, :IDENTITY_FEATURES] &= rng.random((unknown.sum(), 1)) < [0, 0.3, 0]
        shown[unknown & (rng.random(len(tokens)) < 0.25), -RELATIVES:] = False
        used, column = np.unique(rows[form][shown], return_inverse=True)
        ones = np.ones(len(column), np.float32)
        has_feature = sparse.csr_array((ones, column, bounds(shown.sum(axis=1))))  # (tokens, used)

        positions, length = padded_positions(sentence)
        window = positions[:, None] + np.arange(-REACH, REACH + 1)  # (tokens, WINDOW)
        vectors = np.zeros((length, WIDTH), np.float32)
        vectors[positions] = has_feature @ embeddings[used] + cases[case]
        kept = (rng.random((len(tokens), WINDOW * WIDTH), np.float32) > 0.25) / np.float32(0.75)
        inputs = vectors[window].reshape(len(tokens), -1) * kept
        hidden = np.maximum(inputs @ hidden_weights + hidden_bias, 0)
        logits = hidden @ output_weights + output_bias

        d_logits = np.exp(logits - logits.max(axis=1, keepdims=True))
        d_logits /= d_logits.sum(axis=1, keepdims=True)
        d_logits[np.arange(len(tokens)), corpus.tag[tokens]] -= 1
        d_logits /= len(tokens)
        d_hidden = (d_logits @ output_weights.T) * (hidden > 0)
        d_inputs = ((d_hidden @ hidden_weights.T) * kept).reshape(len(tokens), WINDOW, WIDTH)
        d_vectors = np.zeros_like(vectors)
        for slot in range(WINDOW):
            d_vectors[window[:, slot]] += d_inputs[:, slot]
        d_tokens = d_vectors[positions]
        d_cases = np.eye(len(cases), dtype=np.float32)[case].T @ d_tokens
        d_layers = [inputs.T @ d_hidden, d_hidden.sum(0), hidden.T @ d_logits, d_logits.sum(0)]

        remaining = 1 - step / steps
        optimiser.step([d_cases, *d_layers], 0.004 * remaining)
        d_used = has_feature.T @ d_tokens
        squared_gradients[used] += (d_used**2).mean(axis=1, keepdims=True)
        embeddings[used] -= 0.1 * remaining * d_used / np.sqrt(squared_gradients[used])

    keys, embeddings = with_families_folded_in(keys, embeddings, corpus.words, spelling.ravel())
    # Round to integers, scaling each layer's bias with its inputs.
    input_scale = 127 / max(np.abs(embeddings).max(), np.abs(cases).max())
    hidden_scale = 127 / np.abs(hidden_weights).max()
    output_scale = 127 / np.abs(output_weights).max()
    return Tagger(
        keys,
        np.rint(np.vstack([embeddings, np.zeros(WIDTH)]) * input_scale).astype(np.int8),
        np.rint(cases * input_scale).astype(np.int8),
        np.rint(hidden_weights * hidden_scale),
        np.rint(hidden_bias * hidden_scale * input_scale),
        np.rint(output_weights * output_scale),
        np.rint(output_bias * output_scale * input_scale),
        np.array([hidden_scale, output_scale * input_scale], np.float32),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language")
    parser.add_argument("train", type=Path, nargs="+")
    parser.add_argument("--test", type=Path, help="a held-out file to report accuracy on")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--credit", required=True, help="the treebanks and their licence")
    parser.add_argument("-o", "--output", required=True)
    args = parser.parse_args()

    sentences: list[Sentence] = []
    for path in args.train:
        for split, joined in zip(read_conllu(path), read_conllu(path, True), strict=True):
            sentences += [split] if split == joined else [split, joined]
    if args.language == "en":
        sentences += list(english_variations(sentences))
    tagger = train(Corpus.of(sentences, args.language), args.steps)
    tagger.save(args.output, args.credit)
    if args.test:
        test = Corpus.of(list(read_conllu(args.test)), args.language)
        print(f"{args.language}: {accuracy(tagger, test):.2%} of {len(test.form):,} tokens right")


if __name__ == "__main__":
    main()
