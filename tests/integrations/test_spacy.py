import subprocess
import sys

import pytest

import keysift

spacy = pytest.importorskip("spacy")

from spacy.tokens import Doc, DocBin  # noqa: E402

ITALIAN = "La marea nera ha colpito la costa ligure. Una petroliera ha causato la marea nera."
ITALIAN_TAGS = {
    "NOUN": ["marea", "costa", "petroliera"],
    "ADJ": ["nera", "ligure"],
    "VERB": ["colpito", "causato"],
}


def pipeline(code="en", **config):
    nlp = spacy.blank(code)
    nlp.add_pipe("keysift", config=config)
    return nlp


@pytest.fixture
def italian():
    nlp = spacy.blank("it")
    ruler = nlp.add_pipe("attribute_ruler")
    for tag, words in ITALIAN_TAGS.items():
        ruler.add([[{"LOWER": {"IN": words}}]], {"POS": tag})
    return nlp


def phrases(found):
    return {phrase for phrase, _ in found}


def test_spacy_finds_the_component_and_pays_for_the_engine_only_on_use(tmp_path):
    script = """
import sys, spacy
nlp = spacy.blank("en")
assert not [name for name in sys.modules if name.startswith(("keysift.api", "keysift.analysis"))]
assert not spacy.tokens.Doc.has_extension("keyphrases")
nlp.add_pipe("keysift", config={"method": "rake"})
print(nlp("The oil spill.")._.keyphrases[0].phrase)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=tmp_path)
    assert done.stdout.strip() == b"oil spill", done.stderr.decode()


def test_the_default_gives_what_extract_gives(texts):
    doc = pipeline()(texts[0])
    assert doc._.keyphrases == keysift.extract(texts[0])
    spans = [(span.label_, (span.start_char, span.end_char)) for span in doc.spans["keyphrases"]]
    assert spans == [(each.phrase, span) for each in doc._.keyphrases for span in each.spans]


def test_the_config_is_followed(texts):
    nlp = pipeline(method="singlerank", top_n=3, options={"window": 2, "stop_words": ["oil"]})
    expected = keysift.extract(texts[0], "singlerank", 3, window=2, stop_words=["oil"])
    assert nlp(texts[0])._.keyphrases == expected


def test_the_language_is_the_pipelines_unless_given():
    def language_of(nlp):
        return nlp.get_pipe("keysift").extractor.language

    assert language_of(pipeline("fr")) == "fr"
    assert language_of(pipeline("xx")) == "auto"
    assert language_of(pipeline("xx", language="German")) == "de"


@pytest.mark.parametrize("processes", [1, 2])
def test_pipe_gives_the_same_in_order(texts, processes):
    texts = ["", *texts[:8], " "]
    docs = list(pipeline().pipe(texts, batch_size=3, n_process=processes))
    assert [doc._.keyphrases for doc in docs] == list(keysift.Extractor().extract_many(texts))
    assert docs[1].spans["keyphrases"][0].label_ == docs[1]._.keyphrases[0].phrase


def test_tokens_are_left_alone():
    text = "Real-time oil-spill tracking isn't cheap. 🙂 Real-time tracking/mapping helps."
    plain, nlp = spacy.blank("en"), pipeline()
    doc = nlp(text)
    assert nlp.tokenizer.to_bytes(exclude=["vocab"]) == plain.tokenizer.to_bytes(exclude=["vocab"])
    assert [token.text for token in doc] == [token.text for token in plain(text)]
    assert doc._.keyphrases == keysift.extract(text)


def test_a_phrase_inside_a_token_gets_the_whole_token():
    nlp = pipeline(method="rake")
    doc = nlp(Doc(nlp.vocab, ["The", "(oil", "spill)."]))
    assert doc._.keyphrases[0].phrase == "oil spill"
    assert doc.spans["keyphrases"][0].text == "(oil spill)."


def test_docs_keep_their_keyphrases_when_saved(texts):
    nlp = pipeline()
    doc = nlp(texts[0])
    packed = DocBin(docs=[doc], store_user_data=True).to_bytes()
    vocab = spacy.blank("en").vocab
    for copy in [
        Doc(vocab).from_bytes(doc.to_bytes()),
        *DocBin().from_bytes(packed).get_docs(vocab),
    ]:
        assert copy._.keyphrases == doc._.keyphrases
        assert len(copy.spans["keyphrases"]) == len(doc.spans["keyphrases"])


def test_a_later_component_may_filter_the_keyphrases(texts):
    nlp = pipeline()
    assert nlp.make_doc(texts[0])._.keyphrases is None
    doc = nlp(texts[0])
    best = doc._.keyphrases[0]
    doc._.keyphrases = [best]
    assert doc._.keyphrases == [best]
    assert len(doc.spans["keyphrases"]) == len(best.spans)


def restored_copies(nlp, folder):
    yield spacy.load(folder)
    yield type(nlp).from_config(nlp.config).from_bytes(nlp.to_bytes())


def test_a_saved_pipeline_keeps_its_config_and_frequencies(tmp_path, texts):
    fitted, unfitted = (pipeline(method="tfidf", options={"max_words": 2}) for _ in range(2))
    fitted.get_pipe("keysift").extractor.fit(texts)
    assert fitted(texts[0])._.keyphrases != unfitted(texts[0])._.keyphrases
    for nlp in (fitted, unfitted):
        nlp.to_disk(tmp_path)
        for copy in restored_copies(nlp, tmp_path):
            assert copy(texts[0])._.keyphrases == nlp(texts[0])._.keyphrases


def test_a_saved_pipeline_holds_its_model(tmp_path, trained, texts):
    trained.save(model := tmp_path / "news.keysift")
    expected = keysift.load(model, max_words=1).extract(texts[0])
    nlp = pipeline(model=str(model), options={"max_words": 1})
    nlp.to_disk(tmp_path / "pipeline")
    model.unlink()
    for copy in restored_copies(nlp, tmp_path / "pipeline"):
        assert copy(texts[0])._.keyphrases == expected


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"method": "yaek"}, "mean 'yake'"),
        ({"method": "yake", "options": {"windw": 2}}, "mean 'window'"),
        ({"top_n": -1}, "top_n must be"),
        ({"method": "yake", "model": "news.keysift"}, "both a method and a model"),
        ({"model": "absent.keysift"}, "Cannot read absent.keysift"),
    ],
)
def test_mistakes_are_explained(config, message):
    with pytest.raises(keysift.KeysiftError, match=message):
        pipeline(**config)("The oil spill.")


def test_the_tags_of_a_doc_replace_keysifts():
    words, vocab = ["Engineers", "quickly", "repair", "bridges"], spacy.blank("en").vocab
    tagged = Doc(vocab, words, pos=["VERB", "NOUN", "NOUN", "VERB"])
    assert phrases(keysift.extract(tagged, "firstphrases")) == {"quickly repair"}
    untagged = Doc(vocab, words)
    assert keysift.extract(untagged, "textrank") == keysift.extract(untagged.text, "textrank")


@pytest.mark.parametrize(
    "method",
    ["firstphrases", "textrank", "singlerank", "positionrank", "topicrank", "multipartiterank"],
)
def test_a_pipeline_gives_italian_the_methods_that_need_tags(italian, method):
    with pytest.raises(keysift.OptionError, match="no tagger for Italian"):
        keysift.extract(ITALIAN, method, language="it")
    found = keysift.Extractor(method, "it", nlp=italian).extract(ITALIAN)
    assert phrases(found) == {"marea nera", "costa ligure", "petroliera"}
    italian.add_pipe("keysift", config={"method": method})
    assert italian(ITALIAN)._.keyphrases == found


def test_empty_italian_docs_need_no_tags(italian):
    italian.add_pipe("keysift", config={"method": "positionrank"})
    assert [len(doc._.keyphrases) for doc in italian.pipe(["", ITALIAN])] == [0, 3]
