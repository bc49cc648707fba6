"""Finding where sentences start, and how far their capitals can be trusted."""

import numpy as np

from keysift.analysis.tokeniser import NUMBER, TERMINATOR, WORD, Tokens
from keysift.analysis.words import CAPITAL, FLAT, LOWER, OPENING, UNCASED, UPPER, Words
from keysift.arrays import Bools, Ints, each, group_max, run_starts, shifted

# Abbreviations that end a name or a list, so that a capital after one starts something new.
_CLOSING = frozenset({"inc.", "corp.", "co.", "ltd.", "jr.", "etc.", "al.", "usw."})
# These too, but only in lower case: "a fig. Apples", unlike "Gen. Lee".
_CLOSING_IF_LOWER = frozenset({"a.m.", "p.m.", "col.", "fig.", "figs.", "gen.", "mm.", "rep."})
# A letter after one of these is no initial.
_LETTERED = frozenset({"grade", "hepatitis", "plan", "series", "type", "vitamin", "war"})

_LONGEST_TITLE = 25  # tokens
_NARROWEST_PAGE = 50  # characters; text is seldom wrapped tighter
_WIDEST_PAGE = 100  # a longer line is a paragraph, so the text is not wrapped


def sentence_starts(tokens: Tokens, words: Words, document: Ints) -> Bools:
    """True at each token that opens a sentence."""
    kind, case = words.kind[tokens.form], words.case[tokens.form]
    opens: Bools = run_starts(document) | (tokens.line - shifted(tokens.line, 1) > 1)

    # Quotes and brackets that touch a terminator belong to the sentence that it ends.
    can_open = ((tokens.start > shifted(tokens.end, 1)) | (kind <= NUMBER)).nonzero()[0]
    after = can_open.searchsorted((kind == TERMINATOR).nonzero()[0], side="right")
    opens[can_open[after[after < len(can_open)]]] = True

    # "in the U.S. The" ends a sentence; "vitamin C. Doctors" too, unlike "John F. Kennedy".
    opening_word = (case == CAPITAL) & words.stop[tokens.form] & ~words.abbreviation[tokens.form]
    opens |= shifted(words.abbreviation[tokens.form], 1) & opening_word
    closes = each(_CLOSING.__contains__, words.lower, bool)[tokens.form]
    closes |= each(_CLOSING_IF_LOWER.__contains__, words.forms, bool)[tokens.form]
    opens |= shifted(closes, 1) & (case == CAPITAL) & ~closes
    after_letter = shifted(words.initial[tokens.form], 1) & ~shifted(opens, 1)
    opens |= after_letter & (case != LOWER) & (shifted(case, 2) == LOWER)
    for token in after_letter.nonzero()[0].tolist():
        opens[token] |= words.lower[tokens.form[token - 2]] in _LETTERED

    opens[_after_titles(tokens, words, document)] = True
    return opens


def _after_titles(tokens: Tokens, words: Words, document: Ints) -> list[int]:
    """The tokens that follow a title: a line that stops early, with no mark, before a capital."""
    first = run_starts(tokens.line).nonzero()[0]  # (lines,) first token of each
    if len(first) < 2:
        return []
    last = np.append(first[1:], len(document)) - 1
    width = tokens.end[last] - tokens.start[first]
    page_width = group_max(document[first], width, int(document[-1]) + 1)[document[first]]
    first_form, last_form = tokens.form[first], tokens.form[last]
    starts_high = words.case[first_form] != LOWER
    had_room = width + shifted(words.length[first_form], -1) < 0.8 * np.maximum(
        page_width, _NARROWEST_PAGE
    )
    ends_open = (words.kind[last_form] <= NUMBER) & ~(
        words.stop[last_form] & (words.case[last_form] == LOWER)
    )
    likely = starts_high & shifted(starts_high, -1) & ends_open & (last - first < _LONGEST_TITLE)
    next_opens = shifted(words.stop[first_form] & (words.case[first_form] == CAPITAL), -1)

    def wraps_here(line: int) -> bool:
        """Whether the capital after the break is owed to a name or to all-capital text."""
        if next_opens[line] or width[line + 1] > _WIDEST_PAGE:
            return False
        forms = tokens.form[first[line] : last[line] + 1]
        next_cases = words.case[tokens.form[first[line + 1] : last[line + 1] + 1]]
        if next_cases[0] == UPPER and not (next_cases == LOWER).any():
            return True
        opens_text = line == 0 or document[first[line]] != document[first[line - 1]]
        if opens_text and words.case[forms[-1]] == LOWER:
            return False
        is_prose = ((words.case[forms] == LOWER) & ~words.stop[forms]).any()
        return bool(is_prose and (words.case[forms[-1]] != LOWER or words.stop[forms[0]]))

    lines = (likely & (had_room | next_opens)).nonzero()[0].tolist()
    return [int(first[line + 1]) for line in lines if not wraps_here(line)]


def case_signals(words: Words, form: Ints, sentence: Ints) -> Ints:
    """Each token's case, with the capitals that say nothing about it evened out.

    A sentence in capitals, in title case or in lower case is FLAT throughout, so that all three
    are read alike.
    """
    case = words.case[form]
    word_tokens = ((words.kind[form] == WORD) & (case != UNCASED)).nonzero()[0]
    openers = word_tokens[run_starts(sentence[word_tokens])]
    case[openers[case[openers] <= CAPITAL]] = OPENING

    word_case, word_sentence = case[word_tokens], sentence[word_tokens]
    is_stop = words.stop[form[word_tokens]]
    is_letter = words.length[form[word_tokens]] == 1
    sentence_count = int(sentence[-1]) + 1 if len(sentence) else 0

    def count(mask: Bools) -> Ints:
        return np.bincount(word_sentence[mask], minlength=sentence_count)

    is_raised = (word_case != LOWER) & (word_case != OPENING) & ~(is_letter & is_stop)
    raised = count(is_raised)  # (sentences,)
    all_capitals = count((word_case != UPPER) & ~is_letter) == 0
    title_case = (count((word_case == LOWER) & ~is_stop) == 0) & (
        (raised >= 4) | (count(is_raised & is_stop) > 0)
    )
    flat = (raised == 0) | all_capitals | title_case
    case[word_tokens[flat[word_sentence]]] = FLAT
    return case
