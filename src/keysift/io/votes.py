"""Several annotators' lists, counted into grades."""

from keysift.types import GoldPhrase


def count_votes(lists: list[list[GoldPhrase]], language: str) -> tuple[GoldPhrase, ...]:
    """Grade each phrase by the number of annotators who chose it, or the sum of their grades.

    Spellings with the same stems are one phrase. A single list is returned as it is.
    """
    if len(lists) == 1:
        return tuple(lists[0])
    from keysift.analysis.folding import fold
    from keysift.analysis.stemming import stem_words

    spellings: dict[tuple[str, ...], dict[str, None]] = {}
    grades: dict[tuple[str, ...], dict[int, float]] = {}
    for annotator, phrases in enumerate(lists):
        for phrase in phrases:
            stems = tuple(stem_words(fold(phrase.phrase).casefold().split(), language))
            spellings.setdefault(stems, {}).update(dict.fromkeys(phrase.variants))
            grades.setdefault(stems, {}).setdefault(annotator, phrase.grade)
    return tuple(GoldPhrase((*spellings[key],), sum(grades[key].values())) for key in spellings)
