"""Faults in a dataset that would distort scores: what `keysift.audit` returns."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from keysift.display import counted, listed, some_of
from keysift.evaluation.gold import Gold, distinct_items
from keysift.evaluation.normalise import Normaliser
from keysift.evaluation.presence import TextIndex
from keysift.evaluation.result import Record, Result
from keysift.evaluation.stemmed_gold import looks_stemmed
from keysift.evaluation.tables import Table
from keysift.evaluation.text_faults import TextFaults
from keysift.types import Dataset, Document

# Check -> how it reads in a table, and what to do about it.
_CHECKS = {
    "empty_text": ("empty text", "Documents with an empty text are left out of scores."),
    "title_only": (
        "title-only text",
        "Title-only texts lower every score: restore their bodies or remove them.",
    ),
    "placeholder": (
        "placeholder text",
        "Placeholders lower every score: restore their texts or remove them.",
    ),
    "duplicate_text": (
        "duplicate text",
        "Duplicates count twice and make intervals too narrow: keep one of each.",
    ),
    "split_overlap": (
        "text in two splits",
        "A text in two splits flatters trained models: remove it from the train split.",
    ),
    "no_gold": ("no gold", "Documents with no gold are left out of scores."),
    "blank_gold": ("blank gold", "Blank gold phrases are ignored."),
    "repeated_gold": ("repeated gold", "Gold phrases that are equal once stemmed count once."),
}
# Below these shares of the scored documents, or of their gold, a fault hardly moves a mean.
_DISTORTING_SHARE = 0.05
_DISTORTING_ABSENT_SHARE = 0.3
_SAMPLED_DOCUMENTS = 200


@dataclass(frozen=True, repr=False)
class Audit(Result):
    """`dataset` is its name. `findings` maps each check to the ids of the documents that fail it.

    `absent_share` is the share of gold phrases not in their text, or None without texts.
    """

    dataset: str
    documents: int
    findings: dict[str, list[str]]
    gold_phrases: int
    gold_looks_stemmed: bool
    absent_share: float | None

    def to_dict(self, *, per_document: bool = False) -> Record:
        return vars(self) | {"findings": {check: [*ids] for check, ids in self.findings.items()}}

    def _records(self, per_document: bool) -> list[Record]:
        if per_document:
            return [{"id": id_, "check": c} for c, ids in self.findings.items() for id_ in ids]
        counts = {check: len(ids) for check, ids in self.findings.items()}
        return [{name: value for name, value in vars(self).items() if name != "findings"} | counts]

    def _columns(self, per_document: bool) -> dict[str, list[Any]]:
        is_empty = per_document and not any(self.findings.values())
        return {"id": [], "check": []} if is_empty else super()._columns(per_document)

    def _tables(self, per_document: bool) -> list[Table]:
        rows = [
            [_CHECKS[check][0], f"{len(ids):,}", some_of(ids, most=2)]
            for check, ids in self.findings.items()
        ]
        notes = [_CHECKS[check][1] for check, ids in self.findings.items() if ids]
        if self.gold_looks_stemmed:
            notes.append("The gold looks stemmed already, so it will not be stemmed again.")
        if self.absent_share is None:
            notes.append("There is no text with gold, so absent gold was not looked for.")
        else:
            notes.append(
                f"{self.absent_share:.1%} of {counted(self.gold_phrases, 'gold phrase')} are "
                "absent from their text, where no extractor can find them."
            )
        title = f"{self.dataset}: {counted(self.documents, 'document')}"
        summary = Table(title, ["check", "documents", "examples"], rows, [1], notes=notes)
        if not per_document:
            return [summary]
        rows = [[record["id"], _CHECKS[record["check"]][0]] for record in self._records(True)]
        return [Table("By document", ["id", "check"], rows), summary]


def audit_dataset(dataset: Dataset) -> Audit:
    normaliser = Normaliser(dataset.language or "en")
    gold_looks_stemmed = looks_stemmed(dataset, normaliser.language)
    stemmed = gold_looks_stemmed if dataset.stemmed_gold is None else dataset.stemmed_gold
    findings: dict[str, list[str]] = {check: [] for check in _CHECKS} | _text_findings(dataset)
    gold_phrases, is_absent = 0, []
    for document in dataset:
        items, _ = distinct_items(document.keyphrases, normaliser, stemmed)
        written = sum(any(normaliser.many(phrase.variants)) for phrase in document.keyphrases)
        faults = {
            "no_gold": not any(item.grade > 0 for item in items),
            "blank_gold": written < len(document.keyphrases),
            "repeated_gold": len(items) < written,
        }
        for check in filter(faults.get, faults):
            findings[check].append(document.id)
        wanted = [item for item in items if item.grade > 0]
        gold_phrases += len(wanted)
        if document.text:
            text = TextIndex(document.text, normaliser, stemmed)
            is_absent += [not text.has_gold(item) for item in wanted]
    return Audit(
        dataset=dataset.name,
        documents=len(dataset) + len(dataset.empty_ids),
        findings=findings,
        gold_phrases=gold_phrases,
        gold_looks_stemmed=gold_looks_stemmed,
        absent_share=sum(is_absent) / len(is_absent) if is_absent else None,
    )


def distortions(gold: Gold) -> str | None:
    """One line on the faults that would distort a comparison on this gold, if any would."""
    scored = {document.id for document in gold.documents}
    findings = _text_findings(gold.dataset)
    faults = []
    for check in ("title_only", "placeholder", "duplicate_text", "split_overlap"):
        count = len(scored.intersection(findings[check]))
        if count >= (1 if check == "split_overlap" else _DISTORTING_SHARE * len(scored)):
            faults.append(f"{_CHECKS[check][0]} in {count:,} of {counted(len(scored), 'document')}")
    if gold.conventions.gold_subset == "all":
        is_absent = []
        for at in range(0, len(gold), len(gold) // _SAMPLED_DOCUMENTS + 1):
            if gold.documents[at].text:
                text = gold.text_index(gold.documents[at])
                is_absent += [not text.has_gold(gold.items[i]) for i in gold.relevant_items(at)]
        if is_absent and (share := sum(is_absent) / len(is_absent)) >= _DISTORTING_ABSENT_SHARE:
            faults.append(f"about {share:.0%} of the gold absent from the text")
    if not faults:
        return None
    return f"{gold.dataset.name}: scores may be distorted by {listed(faults)}. See `keysift audit`."


def _ids(documents: Iterable[Document]) -> list[str]:
    return [document.id for document in documents]


def _text_findings(dataset: Dataset) -> dict[str, list[str]]:
    faults = TextFaults([document for document in dataset if document.text])
    placeholders = _ids(faults.placeholders())
    already_named = set(placeholders)
    copies = faults.copies()
    across_splits = (group for group in copies if len({d.split or "train" for d in group}) > 1)
    return {
        "empty_text": list(dataset.empty_ids),
        "title_only": [id_ for id_ in _ids(faults.titles()) if id_ not in already_named],
        "placeholder": placeholders,
        "duplicate_text": _ids(document for group in copies for document in group),
        "split_overlap": _ids(document for group in across_splits for document in group),
    }
