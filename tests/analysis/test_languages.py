import runpy
import warnings
from pathlib import Path

import pytest
import wordfreq

import keysift
from keysift.analysis.detection import detect_language
from keysift.analysis.frequencies import zipf_frequencies
from keysift.analysis.tagger import shipped_tagger
from keysift.storage import DATA

TEXTS = {
    "en": "The central bank has raised the interest rate, and it is the third rise of the year.",
    "fr": "Le chef de l'État a visité le site. L'archéologie préventive est une priorité pour lui.",
    "pt": "O ministro da Saúde anunciou que a campanha não vai ser adiada, mas há muito por fazer.",
    "es": "El banco central subió los tipos de interés, y es la tercera vez que lo hace este año.",
    "de": "Die Regierung fördert erneuerbare Energien, weil sie das Klima nicht so sehr belasten.",
    "it": "L'energia solare cresce in Italia, ma il governo non ha ancora deciso gli incentivi.",
    "ru": "Солнечная энергия растёт, но это ещё не всё, что было нужно для того, чтобы жить.",
}


@pytest.fixture
def script(monkeypatch):
    folder = Path(__file__).parents[2] / "scripts"
    monkeypatch.syspath_prepend(folder)
    return runpy.run_path(str(folder / "train_tagger.py"))


@pytest.mark.parametrize(
    ("treebank", "least"),
    [("en_ewt", 0.945), ("fr_gsd", 0.92), ("pt_bosque", 0.92), ("es_gsd", 0.92), ("de_gsd", 0.9)],
)
def test_tagger_accuracy_and_size(data, script, treebank, least):
    language = treebank[:2]
    sentences = list(script["read_conllu"](data / "treebanks" / f"{treebank}-test.conllu.gz"))
    corpus = script["Corpus"].of(sentences, language)
    assert script["accuracy"](shipped_tagger(language), corpus) >= least
    assert (DATA / "taggers" / f"{language}.tagger").stat().st_size < 5_000_000


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("The oil spill reached the coast.", ["oil spill", "coast"]),
        ("Machine learning is a field.", ["Machine learning", "field"]),
        ("Cloud computing reduces costs.", ["Cloud computing", "costs"]),
    ],
)
def test_a_verb_used_as_a_noun_is_one(text, phrases):
    assert list(dict(keysift.extract(text, "firstphrases"))) == phrases


def test_the_script_trains_a_tagger(script):
    sentences = [
        [("They", "PRON"), ("book", "VERB"), ("rooms", "NOUN")],
        [("The", "DET"), ("book", "NOUN"), ("sells", "VERB")],
    ]
    corpus = script["Corpus"].of(sentences, "en")
    assert script["accuracy"](script["train"](corpus, steps=100), corpus) == 1


@pytest.mark.parametrize("method", ["auto", "positionrank", "singlerank"])
@pytest.mark.parametrize(
    ("language", "phrase"),
    [
        ("fr", "chef de l'État"),
        ("fr", "archéologie préventive"),
        ("pt", "ministro da Saúde"),
        ("es", "tipos de interés"),
        ("es", "banco central"),
        ("de", "erneuerbare Energien"),
    ],
)
def test_noun_phrases_fit_the_language(method, language, phrase):
    assert phrase in dict(keysift.extract(TEXTS[language], method, language=language))


@pytest.mark.parametrize("name", ["pt", "pt-BR", "pt_PT", "Portuguese", " português "])
def test_codes_and_names(name):
    assert keysift.Extractor("yake", language=name).language == "pt"


def test_an_unknown_language_suggests_the_nearest():
    with pytest.raises(keysift.OptionError, match="Did you mean 'portuguese'"):
        keysift.Extractor(language="portugese")


@pytest.mark.parametrize("language", TEXTS)
def test_auto_reads_each_text_in_its_own_language(language):
    assert detect_language(TEXTS[language]) == language
    mixed = keysift.Extractor(language="auto").extract_many(TEXTS.values())
    with warnings.catch_warnings(action="error"):
        alone = keysift.extract(TEXTS[language], language=language)
        assert dict(zip(TEXTS, mixed, strict=True))[language] == alone


@pytest.mark.parametrize(
    ("text", "read_as"), [("fr", "en"), ("en", "de"), ("ru", "en"), ("pt", "fr")]
)
def test_the_wrong_language_gets_a_notice(text, read_as):
    with pytest.warns(keysift.KeysiftWarning, match=f"Set the language to {text}") as caught:
        keysift.extract(TEXTS[text], "tf", language=read_as)
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    "title", ["Solar panel prices fall", "New car sales data", "Net zero plan"]
)
def test_a_chance_stop_word_does_not_decide_the_language(title):
    assert detect_language(title) == "en"


def test_without_a_tagger_only_some_methods_run():
    assert "energia solare" in dict(keysift.extract(TEXTS["it"], "yake", language="it"))
    assert keysift.extract(TEXTS["it"], "textrank:candidates=ngrams", language="it")
    with pytest.raises(keysift.OptionError, match=r"no tagger for Italian.*spaCy"):
        keysift.extract(TEXTS["it"], "textrank", language="it")


def test_chinese_and_japanese_are_refused():
    for language in ("zh", "Japanese"):
        with pytest.raises(keysift.OptionError, match="segmenter"):
            keysift.Extractor(language=language)
    with pytest.warns(keysift.KeysiftWarning, match="segmenter"):
        assert keysift.extract("机器学习是人工智能的一个分支。") == []


@pytest.mark.parametrize(
    ("corpus", "language", "best", "least", "yake_package"),
    [("wikinews-fr", "fr", "kpminer", 0.35, 0.260), ("bn-pt", "pt", "firstphrases", 0.22, 0.197)],
)
def test_accuracy(data, f1, corpus, language, best, least, yake_package):
    scores = f1(data / "corpora" / f"{corpus}.jsonl", [best, "auto", "yake"], language=language)
    assert scores[best] >= least
    assert scores["auto"] >= max(yake_package, scores["yake"])


@pytest.mark.parametrize(("language", "word"), [("en", "turbine"), ("de", "klima"), ("no", "hus")])
def test_general_frequencies_are_wordfreqs(language, word):
    expected = wordfreq.zipf_frequency(word, "nb" if language == "no" else language, "small")
    assert zipf_frequencies([word], language) == pytest.approx([expected])
