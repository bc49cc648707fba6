"""Each method against a worked example, or a plain rendering of its definition."""

import math
from collections import Counter, defaultdict
from itertools import combinations, pairwise
from statistics import mean, median, pstdev

import networkx as nx
import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

import keysift
from keysift.methods import topicgraph

# Capitals mark the nouns and adjectives; extractors see it in lower case.
MARKED = (
    "the TIDAL TURBINE feeds the ISLAND GRID . the GRID keeps TIDAL POWER in a BATTERY . "
    "a LARGE BATTERY protects the TURBINE from a STORM , and the ISLAND GRID from a BLACKOUT ."
)
TOKENS = MARKED.lower().split()
TEXT = " ".join(TOKENS)
CONTENT = [at for at, token in enumerate(MARKED.split()) if token.isupper()]
EXACT = {"tolerance": 1e-12, "max_iterations": 1000}


def scores(text, method, **options):
    return dict(keysift.extract(text, method, 100, **options))


def runs():
    starts = [at for at in CONTENT if at - 1 not in CONTENT]
    lasts = [at for at in CONTENT if at + 1 not in CONTENT]
    return [(" ".join(TOKENS[a : b + 1]), a, b) for a, b in zip(starts, lasts, strict=True)]


def pagerank(graph, **options):
    return nx.pagerank(graph, tol=1e-13, max_iter=1000, **options)


@pytest.mark.parametrize(
    ("method", "window"),
    [("textrank", 2), ("textrank", 4), ("singlerank", 10), ("positionrank", 5)],
)
def test_word_graphs_agree_with_networkx(method, window):
    graph, prior = nx.Graph(), Counter()
    for at in CONTENT:
        graph.add_node(TOKENS[at])
        prior[TOKENS[at]] += 1 / (at + 1)
    for a, b in combinations(CONTENT, 2):
        if b - a < window and TOKENS[a] != TOKENS[b]:
            before = graph.get_edge_data(TOKENS[a], TOKENS[b], {"weight": 0})["weight"]
            graph.add_edge(TOKENS[a], TOKENS[b], weight=1 if method == "textrank" else before + 1)
    ranks = pagerank(graph, personalization=prior if method == "positionrank" else None)
    expected = {phrase: sum(map(ranks.get, phrase.split())) for phrase, _, _ in runs()}
    assert scores(TEXT, method, window=window, **EXACT) == pytest.approx(expected)


def test_textrank_top_third_fuses_the_best_words():
    # Of nine words, the three with the most neighbours are kept.
    text = "The solar panel, the solar cell, the solar farm, the wind farm, the solar wind storm, "
    text += "the wind speed, the farm gate and the roof."
    found = scores(text, "textrank", top_third=True)
    assert set(found) == {"solar", "solar farm", "wind farm", "solar wind", "wind", "farm"}


TOPICS = [
    ["tidal turbine", "turbine"], ["island grid", "grid"], ["tidal power"],
    ["battery", "large battery"], ["storm"], ["blackout"],
]  # fmt: skip


def closeness(some, others):
    return sum(
        1 / max(b_start - a_last, a_start - b_last)
        for a, a_start, a_last in runs()
        for b, b_start, b_last in runs()
        if a in some and b in others
    )


def test_topicrank_agrees_with_networkx():
    graph = nx.Graph()
    for one, other in combinations(TOPICS, 2):
        graph.add_edge(one[0], other[0], weight=closeness(one, other))
    assert scores(TEXT, "topicrank", **EXACT) == pytest.approx(pagerank(graph))


def test_multipartiterank_agrees_with_networkx():
    graph = nx.DiGraph()
    for topic in TOPICS:
        first, *mates = topic
        position = 1 + next(start for phrase, start, _ in runs() if phrase == first)
        for outsider in (phrase for other in TOPICS if other != topic for phrase in other):
            for phrase in topic:
                boost = 1.1 * math.exp(1 / position) * closeness(mates, [outsider])
                weight = closeness([phrase], [outsider]) + boost * (phrase == first)
                graph.add_edge(outsider, phrase, weight=weight)
    assert scores(TEXT, "multipartiterank", **EXACT) == pytest.approx(pagerank(graph))


@pytest.mark.parametrize("seed", range(5))
def test_cutting_a_tree_agrees_with_scipy(seed):
    tree = linkage(np.random.default_rng(seed).random((40, 2)), "single")
    ours, theirs = topicgraph._cut(tree, 0.12), fcluster(tree, 0.12, "distance")
    assert ((ours == ours[:, None]) == (theirs == theirs[:, None])).all()


def test_blocks_barely_change_a_long_text(sample_texts, monkeypatch):
    text = "\n\n".join(sample_texts)
    monkeypatch.setattr(topicgraph, "BLOCK", 10**6)
    exact = list(scores(text, "topicrank"))[:10]
    monkeypatch.setattr(topicgraph, "BLOCK", 256)
    assert len(set(exact) & set(list(scores(text, "topicrank"))[:10])) >= 9


def test_yake_agrees_with_its_definition():
    sentences = ["the Harbour of Kiel has a crane", "a crane lifts NATO cargo", "the cargo is wet"]
    split = [sentence.split() for sentence in sentences]
    stop = {"the", "of", "has", "a", "is"}
    count = Counter(word.lower() for words in split for word in words)
    left, right = defaultdict(list), defaultdict(list)
    for before, after in (pair for words in split for pair in pairwise(map(str.lower, words))):
        left[after].append(before)
        right[before].append(after)
    content_counts = [times for word, times in count.items() if word not in stop]

    def weight(word):
        case = (word in ("harbour", "kiel", "nato")) / (1 + math.log(count[word]))
        held = [at for at, sentence in enumerate(sentences) if word in sentence.lower().split()]
        frequency = count[word] / (mean(content_counts) + pstdev(content_counts))
        variety = sum(len(set(side)) / len(side) for side in (left[word], right[word]) if side)
        related = 1 + variety * count[word] / max(count.values())
        position = math.log(math.log(3 + median(held)))
        return related * position / (case + frequency / related + len(held) / 3 / related)

    def score(words, times=1, bond=1):
        weights = list(map(weight, words))
        return times * (1 + sum(weights) - (1 - bond)) / (math.prod(weights) * (2 - bond))

    found = scores(". ".join(sentences), "yake")
    assert found["crane"] == pytest.approx(score(["crane"], times=2))
    assert found["NATO cargo"] == pytest.approx(score(["nato", "cargo"]))
    assert found["Harbour of Kiel"] == pytest.approx(score(["harbour", "kiel"]))
    assert found["cargo is wet"] == pytest.approx(score(["cargo", "wet"], bond=1 / 2))


def test_yake_drops_a_second_spelling():
    text = "The organisation is old. The organization is large."
    assert "organization" not in scores(text, "yake", max_words=1)
    assert "organization" in scores(text, "yake", max_words=1, similarity=1)


def test_rake():
    # linear: degree 2 + 3 over frequency 2; system: 2 + 1 over 2; the others 3 over 1.
    found = scores("Linear system and linear integer constraints of the system.", "rake")
    assert found == {"linear integer constraints": 8.5, "Linear system": 4, "system": 1.5}
    assert scores("Axis of evil, and the axis of evil.", "rake")["Axis of evil"] == 2
    assert "Axis of evil" not in scores("Axis of evil, and the axis of evil.", "rake:adjoin=no")


def test_counts_and_positions_with_ties_to_the_earlier():
    text = "The pump and the valve and the boiler and the valve."
    assert list(scores(text, "tf:max_words=1").items()) == [
        ("valve", 2),
        ("pump", 1),
        ("boiler", 1),
    ]
    assert list(scores(text, "firstphrases")) == ["pump", "valve", "boiler"]


COLLECTION = ["The pump is old.", "The pump and the valve.", "A pump, a pump and a boiler."]


def test_tfidf():
    extractor = keysift.Extractor("tfidf").fit(COLLECTION)
    found = dict(extractor.extract("Valves, valves, pumps and tanks", 100))
    assert (found["Valves"], found["pumps"], found["tanks"]) == (2 * 1, 0, 2)


def test_tfidf_on_a_lone_text_prefers_the_rare_word():
    text = "People, people and time, time, with zeolite."
    assert next(iter(scores(text, "tfidf:max_words=1"))) == "zeolite"
    assert keysift.Extractor("tfidf").fit([text]).extract(text) == keysift.extract(text, "tfidf")


def test_kpminer():
    text = "Heat pump, heat pump, pump, valve."
    extractor = keysift.Extractor("kpminer", refine=0).fit(COLLECTION)
    # Eight occurrences, two of them multiword; "heat" is in no document and "valve" in one.
    expected = {"Heat pump": 2 * 2 * 8 / (2.3 * 2), "Heat": 2 * 2, "valve": 1, "pump": 0}
    assert dict(extractor.extract(text)) == pytest.approx(expected)
    refined = keysift.Extractor("kpminer").fit(COLLECTION).extract(text)
    assert dict(refined) == pytest.approx(expected | {"Heat": 0})
    assert "valve" not in scores(text, "kpminer", cutoff=5)
