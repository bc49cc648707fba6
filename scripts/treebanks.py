"""Tagged sentences to train a tagger on: a treebank's own, and variations of them."""

import gzip
import random
from collections.abc import Iterator
from pathlib import Path

from keysift.analysis.folding import fold
from keysift.analysis.tagger import TAGS

Sentence = list[tuple[str, str]]  # (form, tag)


def read_conllu(path: Path, join_hyphens: bool = False) -> Iterator[Sentence]:
    """A contraction that keysift keeps whole (du, im, pela) takes the tag of its first part."""
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    for block in content.decode().strip().split("\n\n"):
        lines = [line.split("\t") for line in block.split("\n") if line[0] != "#"]
        rows = {line[0]: line for line in lines if "." not in line[0]}
        for span, form, *_ in lines:
            if "-" in span:
                del rows[span]
                first, last = map(int, span.split("-"))
                # English splits cannot, dont and citys too.
                if "'" not in fold(form):
                    rows[str(first)][1] = form
                    for part in range(first + 1, last + 1):
                        del rows[str(part)]
        words = list(rows.values())
        tagged = _join_hyphens(words) if join_hyphens else [(row[1], row[3]) for row in words]
        yield [(fold(form).replace(" ", ""), tag) for form, tag in tagged]


def _join_hyphens(rows: list[list[str]]) -> Sentence:
    """Make `state-run` one token, as keysift's tokeniser does."""
    groups: list[list[list[str]]] = []
    for row in rows:
        last = groups[-1][-1] if groups else None
        touches = last is not None and "SpaceAfter=No" in last[9]
        joins_hyphen = touches and last[1] == "-" and len(groups[-1]) > 1 and row[1][0].isalnum()
        is_hyphen = touches and row[1] == "-" and "SpaceAfter=No" in row[9]
        if joins_hyphen or (is_hyphen and last[1][-1].isalnum()):
            groups[-1].append(row)
        else:
            groups.append([row])
    sentence = []
    for group in groups:
        members = {row[0] for row in group}
        head = next((row for row in group if row[6] not in members and row[1] != "-"), group[0])
        modifies = len(group) > 1 and head[7] in ("amod", "compound") and head[3] not in TAGS[:2]
        sentence.append(("".join(row[1] for row in group), "ADJ" if modifies else head[3]))
    return sentence


def english_variations(sentences: list[Sentence]) -> Iterator[Sentence]:
    """Copies in which only the context tells a noun from a verb.

    Terms are full of verbs used as nouns (oil spill, machine learning), and facts are told in the
    present tense (the grid stores power). A treebank of blogs and mail has little of either.
    """

    def words_tagged(wanted: str) -> set[str]:
        tagged = {form for sentence in sentences for form, tag in sentence if tag == wanted}
        return {form for form in tagged if form.isalpha() and form.islower()}

    verbs, nouns = words_tagged("VERB"), words_tagged("NOUN")
    bare = sorted(v for v in verbs if not verbs.isdisjoint((v + "d", v + "ed", v + "ing")))
    gerunds = sorted(verb for verb in verbs if verb.endswith("ing"))
    participles = sorted(verb for verb in verbs if verb.endswith("ed"))
    present = [verb + "s" for verb in bare if not verb.endswith(("s", "y", "h", "x", "o"))]
    singular = sorted(noun for noun in nouns if not noun.endswith("s"))

    rng = random.Random(0)
    for sentence in sentences[::2]:
        varied: Sentence = []
        for (form, tag), (_, following) in zip(sentence, [*sentence[1:], ("", "")], strict=True):
            last_form, last_tag = varied[-1] if varied else ("", "")
            after_singular = last_tag in ("NOUN", "PROPN") and not last_form.endswith("s")
            if tag == "NOUN" and last_tag not in ("NOUN", "PROPN") and rng.random() < 0.05:
                varied.append((f"{rng.choice(singular)}-{rng.choice(participles)}", "ADJ"))
            if tag == "VERB" and after_singular and following in ("DET", "NOUN", "ADJ", "PROPN"):
                form = rng.choice(present) if form.endswith(("s", "ed")) else form
            varied.append((form, tag))
            if tag == "NOUN" and form.isalpha() and not form.endswith("s") and rng.random() < 0.3:
                varied.append((rng.choice(rng.choice([bare, gerunds])), "NOUN"))
        if varied != sentence:
            yield varied
