"""The rules that say which spans of a text may be keyphrases."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from keysift.analysis.batch import Batch
from keysift.analysis.tagger import ADJ, ADV, NOUN, PROPN, VERB
from keysift.analysis.tokeniser import CLITIC, NUMBER, WORD
from keysift.analysis.words import CAPITAL, UPPER
from keysift.arrays import Bools, each
from keysift.candidates.phrases import Spans

# Where adjectives follow their noun, the small words that join two nouns into one term.
_LINKS = {
    "fr": ({"de", "d'", "du", "des", "à"}, {"le", "la", "l'"}),
    "pt": ({"de", "do", "da", "dos", "das"}, set()),
    "es": ({"de", "del"}, {"la", "los", "las"}),
    "it": ({"di", "d'", "del", "della", "dell'", "dei", "delle", "degli"}, set()),
    "ca": ({"de", "d'", "del", "dels"}, {"la", "l'", "les"}),
    "gl": ({"de", "do", "da", "dos", "das"}, set()),
    "ro": ({"de"}, set()),
}


def windows(batch: Batch, starts: Bools, inside: Bools, ends: Bools, longest: int) -> Spans:
    """Every span within a sentence, of up to `longest` tokens, whose tokens fit these masks."""
    continues = np.append(inside & ~batch.opens_sentence, False)
    alive = starts.nonzero()[0]
    found = [Spans(alive[:0], alive[:0])]
    for length in range(1, longest + 1):
        complete = alive[ends[alive + length - 1]]
        found.append(Spans(complete, np.full(len(complete), length)))
        alive = alive[continues[alive + length]]
        if not len(alive):
            break
    return Spans.merged(*found)


def stretches(batch: Batch, mask: Bools) -> Spans:
    """The longest runs of marked tokens within a sentence."""
    start = (mask & ~batch.before(mask)).nonzero()[0]
    return Spans(start, (mask & ~batch.after(mask)).nonzero()[0] + 1 - start)


def nouns_and_adjectives(batch: Batch) -> Bools:
    return batch.content & (batch.tagging.tags <= ADJ)


def possible_nouns(batch: Batch) -> Bools:
    """Nouns, names, and words that the tagger came near to calling one."""
    tagging = batch.tagging
    by_tag = np.ascontiguousarray(tagging.logits.T)  # (tags, content words)
    possible: Bools = (tagging.tags <= PROPN) | (batch.case == CAPITAL) | (batch.case == UPPER)
    possible[tagging.words] |= np.maximum(by_tag[NOUN], by_tag[PROPN]) > by_tag.max(axis=0) - 3
    return possible & batch.content


def head_comes_first(language: str) -> bool:
    return language in _LINKS


def ngrams(batch: Batch, max_words: int) -> Spans:
    """Any few words with no mark or number among them, and no stop word at either end."""
    inside = batch.kind == WORD
    if not head_comes_first(batch.language):
        return windows(batch, batch.content, inside, batch.content, max_words)
    inside |= batch.kind == CLITIC
    spans = windows(batch, batch.content, inside, batch.content, 2 * max_words)
    return spans[spans.words(batch) <= max_words]


def chunks(batch: Batch, max_words: int) -> Spans:
    """What lies between stop words and marks."""
    return shortened(batch, stretches(batch, batch.content), max_words)


def runs(batch: Batch, max_words: int) -> Spans:
    """The longest runs of nouns and adjectives."""
    return shortened(batch, stretches(batch, nouns_and_adjectives(batch)), max_words)


def nouns(batch: Batch, max_words: int) -> Spans:
    """Noun phrases, in the language's own word order."""
    is_adjective = batch.content & (batch.tagging.tags == ADJ)
    is_noun = nouns_and_adjectives(batch) & ~is_adjective
    heads, adjectives = stretches(batch, is_noun), stretches(batch, is_adjective)
    # (tokens,) the length of the run of adjectives that each one is in
    run_length = np.zeros(len(is_noun), np.intp)
    run_length[adjectives.tokens] = adjectives.length.repeat(adjectives.length)
    leading = batch.before(run_length)[heads.start]
    if not head_comes_first(batch.language):
        return shortened(batch, Spans(heads.start - leading, heads.length + leading), max_words)

    # Adjectives belong to the noun before them; failing that, one may lead the noun after it.
    trailing = batch.after(run_length)[heads.end - 1]
    leading = np.minimum(leading, 1) * ~batch.before(is_noun)[heads.start - leading]
    simple = Spans(heads.start - leading, leading + heads.length + trailing)
    linked = _linked(batch, simple)
    return Spans.merged(
        shortened(batch, simple, max_words), linked[linked.words(batch) <= max_words]
    )


def _linked(batch: Batch, simple: Spans) -> Spans:
    """Neighbouring noun phrases with a link between them: chef de l'État."""
    is_preposition, is_article = (_among(batch, words) for words in _LINKS[batch.language])
    gap_start, gap_end = simple.end[:-1], simple.start[1:]
    gap = gap_end - gap_start
    fits = is_preposition[gap_start] & ((gap == 1) | ((gap == 2) & is_article[gap_end - 1]))
    fits &= batch.sentence[gap_start - 1] == batch.sentence[gap_end]
    return Spans(simple.start[:-1], simple.end[1:] - simple.start[:-1])[fits]


def generous(batch: Batch, max_words: int) -> Spans:
    """Every content word, and every span that might be a term. A model sorts them out."""
    tags = batch.tagging.tags
    nominal = nouns_and_adjectives(batch) | possible_nouns(batch)
    modifier = nominal | (batch.content & ((tags == VERB) | (tags == ADV)))
    is_number = batch.kind == NUMBER
    model_number = is_number & batch.before(batch.content)  # Falcon 9
    prepositions, articles = _LINKS.get(batch.language, ({"of", "'s", "and"}, set()))
    is_link = _among(batch, prepositions)
    if articles:
        is_link |= batch.before(is_link) & _among(batch, articles)
    inside = modifier | is_number | is_link

    spans = windows(batch, batch.content, inside, nominal | model_number, max_words + 1)
    spans = spans[(spans.words(batch) <= max_words) & (spans.count(batch.stop) <= 2)]
    # A verb or an adverb may lead a term, as in "distributed systems", but seldom sits inside.
    inner_verbs = spans.count(modifier & ~nominal) - (modifier & ~nominal)[spans.start]
    spans = spans[(inner_verbs == 0) | ((inner_verbs == 1) & (spans.count(batch.stop) == 0))]
    other_words = (batch.content & ~nominal).nonzero()[0]
    return Spans.merged(spans, Spans(other_words, np.ones_like(other_words)))


def shortened(batch: Batch, spans: Spans, max_words: int) -> Spans:
    """Cut spans that are too long down to the end where the language puts its head noun."""
    length = np.minimum(spans.length, max_words)
    return Spans(spans.start if head_comes_first(batch.language) else spans.end - length, length)


def _among(batch: Batch, words: set[str]) -> Bools:
    found: Bools = each(words.__contains__, batch.words.lower, bool)[batch.form]
    return found


@dataclass(frozen=True)
class Rule:
    find: Callable[[Batch, int], Spans]
    max_words: int  # unless the user or the method says otherwise
    needs_tags: bool


RULES = {
    "ngrams": Rule(ngrams, 3, needs_tags=False),
    "chunks": Rule(chunks, 5, needs_tags=False),
    "runs": Rule(runs, 5, needs_tags=True),
    "nouns": Rule(nouns, 5, needs_tags=True),
    "generous": Rule(generous, 5, needs_tags=True),
}
