import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import keysift
from keysift import arrays, limits
from keysift.analysis.batch import Batch
from keysift.analysis.tokeniser import WORD, _splitter, tokenise


def tokens(text, language="en"):
    batch = Batch([text], language)
    return [batch.words.forms[form] for form in batch.form]


def words(text):
    batch = Batch([text], "en")
    return [batch.words.forms[form] for form in batch.form[batch.kind == WORD]]


def sentence_openers(text):
    batch = Batch([text], "en")
    return [batch.words.forms[form] for form in batch.form[batch.opens_sentence]]


TERMS = (
    "C++ C# F# .NET ASP.NET Node.js C++17 TCP/IP AT&T R&D 3D 5G Wi-Fi O'Brien Ph.D. U.S. U.S.-led "
    "A* Disney+ B2B H2O IL-6 x86_64 GPT-4o 802.11n α-helix CD4+ km/h COVID-19 "
    "802.11a 5S 401(k) System.IO Math.NET ASP.Net React/Node.js Python3.11"
)


@pytest.mark.parametrize("term", TERMS.split())
def test_terms_stay_whole(term):
    assert words(f'({term}), "{term}" or {term}; {term}') == [term, term, "or", term, term]


@pytest.mark.parametrize(
    "address",
    [
        "https://example.org/a_b?c=1&d=2#e", "www.example.museum", "EXAMPLE.COM/Path", "a.b@c.de",
        "docs.python.org", "@handle", "/usr/local/bin", r"C:\Users\notes", "doi:10.1000/xyz",
        "src/main/app.py", "192.168.0.1:80", "550e8400-e29b-41d4-a716-446655440000", "&amp;",
        "x" * 81, "example.es", "example.gov.au", "example.co.jp", "s3://bucket/key", "src/app.py",
        "git+ssh://example.org/a", "localhost:8080/admin", "192.168.0.1/admin", "example.com#top",
        "git@example.org:team/tool.git", r"\\server\share", "~/notes", "2001:db8::ff00:42",
        "0A:1B:2C:3D:4E:5F",
    ],
)  # fmt: skip
def test_no_piece_of_an_address_is_a_word(address):
    assert words(f"Visit {address}, or ({address}) or {address}.") == ["Visit", "or", "or"]


@pytest.mark.parametrize(
    "text",
    [
        '<div class="top-bar wide"><p>Solar <a href=/x>panels</a></p></div>',
        "<style>p { color: red }</style>Solar<br/>panels<script>if (a < b) go()</script>",
        "\x1b[1;31mSolar\x1b[0m panels",
        "Solar¹² panels.³",
        "ⓒ Solar № panels ℹ️",
    ],
)
def test_markup_and_signs_are_no_words(text):
    assert words(text) == ["Solar", "panels"]


def test_a_text_about_markup_keeps_its_terms():
    assert words("<div> and List<String> in km²") == ["div", "and", "List", "String", "in", "km2"]


def test_clitics_come_off():
    assert tokens("The city's pump isn’t") == ["The", "city", "'s", "pump", "is", "n't"]
    assert tokens("l’État d'aujourd'hui", "fr") == ["l'", "État", "d'", "aujourd'hui"]


@pytest.mark.parametrize(
    ("text", "openers"),
    [
        ("One ends. Two ends! Three? Four… Five", ["One", "Two", "Three", "Four", "Five"]),
        ("One。Two؟ Three। Four։ Five", ["One", "Two", "Three", "Four", "Five"]),
        ('She said "stop." "Why?"', ["She", '"']),
        ("Dr. Smith met John F. Kennedy on Oct. 3.", ["Dr."]),
        ("Rates rose in the U.S. The dollar fell.", ["Rates", "The"]),
        ("Take vitamin C. Doctors agree.", ["Take", "Doctors"]),
        ("They sued Acme Inc. Profits fell.", ["They", "Profits"]),
        ("It broke.Repairs began.", ["It", "Repairs"]),
        ("We tested the drug.12 Patients improved.", ["We", "12"]),
        ("Rain hit the roof.It leaks.", ["Rain", "It"]),
        ("They joined NASA.Engineers agree.", ["They", "Engineers"]),
        ("Try Plan B. Engineers agree.", ["Try", "Engineers"]),
        ("take vitamin c. doctors agree.", ["take", "doctors"]),
        ("She ate a fig. Apples cost Gen. Lee more.", ["She", "Apples"]),
        ("The future of solar power\nEngineers build panels.", ["The", "Engineers"]),
        ("The town built a water\r\r\ntreatment plant.", ["The"]),
        ("a heading\n\nthe body", ["a", "the"]),
        ("a heading\r\n \r\nthe body", ["a", "the"]),
        ("Harbour Safety\nCargo cranes are tall.", ["Harbour", "Cargo"]),
        ("Floods reach the coast\nThe river rose.", ["Floods", "The"]),
        ("The town built a water\ntreatment plant.", ["The"]),
        ("The council met in New\nYork last week.", ["The"]),
        ("THE TOWN BUILT A WATER\nTREATMENT PLANT.", ["THE"]),
    ],
)
def test_sentences(text, openers):
    assert sentence_openers(text) == openers


_PIECES = st.sampled_from(
    ["word", "Inc", "mr", "U.S", "1", "é", "www", "com", "'s", "n't", *" \n.,;:'\"()-/@+#"]
)


@given(st.lists(_PIECES, max_size=30).map("".join))
def test_tokens_tile_the_visible_text(text):
    found = tokenise(text, "en")
    forms = [found.forms[form] for form in found.form]
    assert [text[start:end] for start, end in zip(found.start, found.end, strict=True)] == forms
    assert "".join(forms) == "".join(text.split())


def test_the_shortcuts_cut_prose_as_the_full_rules_do(sample_texts):
    text = " ".join(sample_texts) + ' Mr. Lee, of Acme Corp. (since 1999), said "no".'
    found = tokenise(text, "en")
    by_rule = [token for chunk in text.split() for token in _splitter("en")(chunk)]
    assert [found.forms[form] for form in found.form] == by_rule


def test_limits_are_named():
    with pytest.raises(keysift.InputError, match="document size limit"):
        keysift.extract("ab " * (limits.MAX_DOCUMENT_CHARACTERS // 3 + 1))
    with pytest.raises(keysift.InputError, match=r"offset 5, past the token length limit"):
        keysift.extract("Blob " + "x" * (limits.MAX_TOKEN_CHARACTERS + 1))


@pytest.mark.parametrize(
    "unit", ["x", "a.", "a-", "1,", "a@", "/a", "'", "é\u0301", "a+", "&a", "a:", "1."]
)
def test_a_token_at_the_limit_is_passed_over(unit):
    blob = unit * (limits.MAX_TOKEN_CHARACTERS // len(unit))
    assert "boiler" in dict(keysift.extract(f"The boiler is old. {blob} It leaks.", "tf"))


@given(st.lists(st.integers(0, 9), max_size=30))
def test_first_seen_numbers_by_appearance(keys):
    numbers, firsts = arrays.first_seen(np.array(keys, int))
    distinct = list(dict.fromkeys(keys))
    assert numbers.tolist() == [distinct.index(key) for key in keys]
    assert firsts.tolist() == [keys.index(key) for key in distinct]


_HASHES = st.integers(0, 20) | st.integers(2**64 - 3, 2**64 - 1) | st.integers(0, 2**64 - 1)


@given(st.sets(_HASHES), st.lists(_HASHES))
def test_hash_index_agrees_with_a_list(known, wanted):
    known = sorted(known)
    found = arrays.HashIndex(np.array(known, np.uint64))(np.array(wanted + known, np.uint64))
    assert found.tolist() == [known.index(key) if key in known else -1 for key in wanted + known]


@given(st.lists(st.tuples(st.integers(0, 3), st.floats(width=32, allow_nan=False))))
def test_order_within_is_a_stable_sort(pairs):
    group, score = np.array([g for g, _ in pairs], int), np.array([s for _, s in pairs])
    expected = sorted(range(len(pairs)), key=lambda at: (group[at], -score[at]))
    assert arrays.order_within(group, score).tolist() == expected
