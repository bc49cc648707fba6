"""The usual names of columns and splits."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from keysift.types import Split

# A column with one of these names may hold one phrase a row.
ONE_PHRASE = (
    "phrase keyphrase keyword keyterm term tag label prediction motcle palavrachave palabraclave "
    "schlagwort"
)

# For each role, tiers of names as `simplified` spells them. The first tier with a match decides.
_TIERS = {
    "id": (
        "id",
        "docid documentid docno textid identifier identifiant",
        "articleid paperid postid recordid itemid pageid uid uuid pmid",
        "filename file",
        "doi",
        "url path slug",
        "key doc document name no nr number",
    ),
    "text": (
        "text",
        "body content contents abstract article document fulltext articletext documenttext doctext "
        "bodytext maintext rawtext plaintext articlebody texte texto contenu contenido conteudo "
        "inhalt",
        "description summary message comment review post transcript passage paragraph sentence "
        "story tweet doc input resume resumo resumen zusammenfassung",
    ),
    "title": (
        "title",
        "headline heading articletitle documenttitle papertitle titre titulo titel",
    ),
    "keyphrases": (
        "keyphrases",
        "keywords keyterms phrases tags gold goldkeyphrases goldkeywords authorkeywords "
        "indexkeywords keyphrase keyword phrase motscles motsclefs palavraschave palabrasclave "
        "schlagworter schlagworte schlusselworter stichworter",
        f"labels terms topics subjects keys references {ONE_PHRASE}",
    ),
    "predictions": (
        "predictions prediction predicted preds pred predictedkeyphrases predictedkeywords "
        "extracted extractedkeyphrases extractedkeywords",
        "keyphrases",
        "phrase",
        "output response answer completion modeloutput",
    ),
    "grade": ("grade", "relevance votes gain", "weight score rating importance"),
    "grades": ("grades",),
    "rank": ("rank",),
    "split": ("split",),
    "annotator": ("annotator", "annotatorid rater indexer labeller labeler"),
    "annotators": ("annotators",),
    "language": ("language", "lang"),
}
TIERS = {role: [frozenset(tier.split()) for tier in tiers] for role, tiers in _TIERS.items()}
_ROLES = {name: role for role in reversed(TIERS) for tier in TIERS[role] for name in tier}

_SPLITS: dict[str, Split] = {
    "train": "train", "training": "train", "test": "test", "testing": "test", "dev": "dev",
    "development": "dev", "val": "dev", "valid": "dev", "validation": "dev",
}  # fmt: skip


@lru_cache(maxsize=1024)
def simplified(name: str) -> str:
    """`Key_Words (author)` as `keywords`: no case, accents, punctuation or remark in brackets."""
    folded = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(str.isalnum, re.sub(r"(?<=.)[(\[].*", "", folded)))


def has_role(name: object, *roles: str) -> bool:
    simple = simplified(str(name))
    return any(simple in tier for role in roles for tier in TIERS[role])


def ends_in_id(name: str) -> bool:
    """Such as ticket_id or TicketID."""
    return bool(re.search(r"(?i:[\W_]id)\s*$|[a-z]I[Dd]\s*$", name))


def header_score(cells: Iterable[object], wanted: Iterable[str]) -> int:
    """How much a row looks like column names. `wanted` are those that the user gave."""
    names = {simplified(cell) for cell in cells if isinstance(cell, str) and len(cell) < 100}
    roles = {_ROLES.get(name.rstrip("0123456789")) for name in names} - {None}
    return len(roles) + 10 * len(names & set(map(simplified, wanted)))


def split_named(name: str) -> Split | None:
    return _SPLITS.get(simplified(name))
