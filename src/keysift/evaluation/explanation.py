"""What `keysift.explain` returns."""

from collections import Counter
from dataclasses import asdict

from keysift.display import counted
from keysift.evaluation.causes import CAUSES, Diagnosis, Outcome
from keysift.evaluation.gold import Gold
from keysift.evaluation.result import Record, Result
from keysift.evaluation.signature import signature
from keysift.evaluation.tables import Table
from keysift.types import SystemRun


class Explanation(Result):
    """One cause for each gold phrase.

    `causes` counts the phrases by cause, and `per_document` maps each id to its outcomes.
    `recall` is at `top_n`; `best_recall` is the most that the system's candidates allow.
    """

    def __init__(self, gold: Gold, system: SystemRun, top_n: int) -> None:
        diagnosis = Diagnosis(gold, system, top_n)
        self._dataset = gold.dataset.name
        self._has_candidates = system.candidates is not None
        self.system = system.name
        self.seen = system.seen
        self.signature = signature(gold)
        self.documents = len(gold)
        self.top_n = top_n
        self.recall = diagnosis.recall
        self.best_recall = diagnosis.best_recall
        self.per_document = {
            document.id: diagnosis.outcomes(at, gold.text_index(document))
            for at, document in enumerate(gold.documents)
        }
        self._top_phrases = {id_: system.run.get(id_, [])[:top_n] for id_ in self.per_document}
        counts = Counter(outcome.cause for each in self.per_document.values() for outcome in each)
        self.causes = {cause: counts[cause] for cause in CAUSES}

    def to_dict(self, *, per_document: bool = False) -> Record:
        names = ("system", "signature", "documents", "seen", "top_n", "recall", "best_recall")
        summary = {name: getattr(self, name) for name in names} | {"causes": dict(self.causes)}
        if self._lists_phrases(per_document):
            summary["per_document"] = {
                id_: list(map(asdict, outcomes)) for id_, outcomes in self.per_document.items()
            }
        return summary

    def _lists_phrases(self, per_document: bool) -> bool:
        return per_document or self.documents == 1

    def _records(self, per_document: bool) -> list[Record]:
        if self._lists_phrases(per_document):
            return [
                {"id": id_, **asdict(outcome)}
                for id_, outcomes in self.per_document.items()
                for outcome in outcomes
            ]
        return self._counts()

    def _counts(self) -> list[Record]:
        total = sum(self.causes.values())
        return [
            {"cause": cause, "phrases": count, "share": count / total}
            for cause, count in self.causes.items()
        ]

    def _tables(self, per_document: bool) -> list[Table]:
        details = [
            Table(
                f"Document {id_}",
                ["gold phrase", "cause"],
                list(map(_row, outcomes)),
                notes=[f"Its top phrases: {'; '.join(self._top_phrases[id_]) or 'none'}"],
            )
            for id_, outcomes in self.per_document.items()
            if self._lists_phrases(per_document)
        ]
        rows = [
            [CAUSES[count["cause"]], f"{count['phrases']:,}", f"{count['share']:.1%}"]
            for count in self._counts()
        ]
        candidates = "its candidates" if self._has_candidates else "the phrases it lists"
        notes = [
            f"Recall in the top {self.top_n} is {self.recall:.3f}. "
            f"The best recall that {candidates} allow is {self.best_recall:.3f}."
        ]
        if not self._has_candidates:
            notes.append('Here "never a candidate" means that it does not list the phrase.')
        if self.seen:
            notes.append(f"{self.system} was trained on {self.seen:,} of the dataset's documents.")
        title = f"{self.system} on {self._dataset}: {counted(self.documents, 'document')}"
        header = ["cause", "gold phrases", "share"]
        return [*details, Table(title, header, rows, [1, 2], notes=notes, signature=self.signature)]


def _row(outcome: Outcome) -> list[str]:
    if outcome.cause == "overlapped":
        cause = f'overlapped by "{outcome.overlapped_by}" (at {outcome.rank})'
    elif outcome.cause == "hit":
        cause = f"hit at rank {outcome.rank}"
    elif outcome.cause == "ranked_too_low":
        cause = f"ranked too low ({f'at {outcome.rank}' if outcome.rank else 'not listed'})"
    else:
        cause = CAUSES[outcome.cause]
    return [outcome.phrase, cause]
