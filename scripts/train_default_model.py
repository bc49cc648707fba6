"""Rebuild the model behind `auto` from the corpora in $KEYSIFT_DATA.

With --leave-out, report how the design does on each corpus when that corpus is not trained on.
"""

import argparse
import json
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

import keysift
from keysift import Dataset, Document, GoldPhrase
from keysift.analysis.sketches import duplicate_groups
from keysift.api.trained import TrainedExtractor
from keysift.api.trainer import Trainer
from keysift.methods.learned.fitting import Recipe
from keysift.methods.learned.method import DEFAULT_MODEL, Auto
from keysift.methods.learned.model import Examples, Model

NEWS_LABELS = Path(__file__).with_name("news_labels.jsonl")
CREDIT = (
    "Trained on Inspec (Hulth 2003; data supplied by The IET, for research), SemEval-2010 task 5 "
    "(Kim et al. 2010), KDD abstracts (Gollapalli and Caragea 2014), and the train texts of "
    "500N-KPCrowd (Marujo et al. 2012; for research and education) with model-labelled keyphrases."
)


@dataclass(frozen=True)
class Collection:
    source: str  # Collections of one source are left out together.
    dataset: Dataset
    weight: float  # its share of the training steps


def collections(data: Path) -> list[Collection]:
    def corpus(name: str) -> tuple[Document, ...]:
        return keysift.load_dataset(data / "corpora" / f"{name}.jsonl").documents

    def collection(source: str, name: str, documents: list[Document], weight: float) -> Collection:
        return Collection(source, Dataset(name, tuple(documents), stemmed_gold=False), weight)

    kdd = keysift.load_dataset(data / "archives/liaad/kdd.zip")
    papers = corpus("semeval2010")
    return [
        collection("inspec", "Inspec", [*corpus("inspec.train"), *corpus("inspec.dev")], 2.0),
        collection("kdd", "KDD", [item for item in kdd if len(item.text.split()) > 40], 0.4),
        collection("news", "news", news(corpus("marujo.train")), 1.2),
        collection("semeval", "SemEval-2010", list(papers), 0.6),
        collection("semeval", "SemEval-2010 openings", openings(papers), 0.8),
    ]


def news(articles: tuple[Document, ...]) -> list[Document]:
    """Marujo's texts with model-made labels. Its own, mostly single words, transfer badly."""
    texts = {article.id: article.text for article in articles}
    documents = []
    for line in map(json.loads, NEWS_LABELS.read_text().splitlines()):
        text = texts[line["id"]]
        gold = tuple(GoldPhrase((text[start:end],)) for start, end in line["spans"])
        documents.append(Document(line["id"], text, gold))
    return documents


def openings(papers: tuple[Document, ...]) -> list[Document]:
    """Papers cut short at random, so that every length between abstract and paper is seen."""
    sizes = np.exp(np.random.default_rng(0).uniform(np.log(2000), np.log(16_000), len(papers)))
    documents = []
    for paper, size in zip(papers, sizes.astype(int), strict=True):
        title = paper.text.partition("\n")[0]
        body = re.sub(r"(?s)Categories and Subject.*?(?=1\.? I)", "", paper.text, count=1)
        documents.append(replace(paper, text=f"{title}\n\n{body.split('ABSTRACT', 1)[-1][:size]}"))
    return documents


def fit(parts: list[tuple[Collection, Examples]], members: int) -> Model:
    examples = Examples.joined([part for _, part in parts])
    sizes = [len(part.sketches) for _, part in parts]
    recipe = Recipe(
        members=members,
        decay=5.0,
        document_weight=np.repeat([each.weight / len(each.dataset) for each, _ in parts], sizes),
        collection=np.repeat(np.arange(len(parts)), sizes),
    )
    # A paper and its opening share their labels, so they count as duplicates.
    keys = [f"{each.source} {document.id}" for each, _ in parts for document in each.dataset]
    _, first_alike, alike = np.unique(keys, return_index=True, return_inverse=True)
    model = Model.fit(examples, recipe, duplicate_groups(examples.sketches)[first_alike[alike]])
    trained_on = {
        "dataset": ", ".join(each.dataset.name for each, _ in parts),
        "documents": len(first_alike),
        "keyphrases": int((examples.grade > 0).sum()),
    }
    card = {"language": "en", "options": {}, "trained_on": trained_on, "credit": CREDIT}
    return replace(model, card=card | model.card)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--leave-out", action="store_true")
    args = parser.parse_args()
    everything = collections(Path(os.environ["KEYSIFT_DATA"]))
    parts = [(each, Trainer(each.dataset, "en", 0, {}).examples) for each in everything]
    if not args.leave_out:
        fit(parts, members=4).save(DEFAULT_MODEL)
        return
    for source in dict.fromkeys(each.source for each in everything):
        model = fit([part for part in parts if part[0].source != source], members=2)
        extractor = TrainedExtractor(model, "auto, left out")
        extractor._method = Auto(trained=model)
        dataset = next(each.dataset for each in everything if each.source == source)
        rivals = ["tfidf", "yake", "kpminer", "positionrank", "multipartiterank", "textrank"]
        print(keysift.compare(dataset, [extractor, *rivals], measures=["F1@10"]), end="\n\n")


if __name__ == "__main__":
    main()
