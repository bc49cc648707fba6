"""Datasets in folders and archives, their splits, and the built-in sample."""

import json
import zipfile

import pytest

from keysift import (
    Dataset,
    Document,
    GoldPhrase,
    InputError,
    KeysiftWarning,
    OptionError,
    load_dataset,
)


def contents(dataset):
    return {
        doc.id: (doc.text, [gold.phrase for gold in doc.keyphrases if gold.phrase])
        for doc in dataset
    }


def corpus(data, name):
    lines = (data / "corpora" / f"{name}.jsonl").read_bytes().splitlines()
    return {r["id"]: (r["text"], r["keyphrases"]) for r in map(json.loads, lines)}


def test_duc_as_published(data):
    with pytest.warns(KeysiftWarning, match="WSJ910628-0109") as notices:
        dataset = load_dataset(data / "archives/duc2001")
    assert len(notices) == 1
    assert contents(dataset.test) == corpus(data, "duc2001")
    assert (dataset.empty_ids, dataset.stemmed_gold) == (("WSJ910628-0109",), None)
    gold = load_dataset(data / "archives/duc2001/test.reader.stem.json")
    assert (len(gold), gold.stemmed_gold, gold.documents[0].text) == (308, True, None)


def test_marujo_zipped_and_unpacked(data, tmp_path):
    archive = data / "archives/marujo/marujo-data.zip"
    dataset = load_dataset(archive)
    assert contents(dataset.train) == corpus(data, "marujo.train")
    assert contents(dataset.test) == corpus(data, "marujo.test")
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(tmp_path)
    assert load_dataset(tmp_path).documents == dataset.documents


def test_inspec_as_published(data):
    dataset = load_dataset(data / "archives/inspec/Hulth2003.tar.gz")
    for split in ("train", "dev", "test"):
        documents = [document for document in dataset if document.split == split]
        assert contents(documents) == corpus(data, f"inspec.{split}")


@pytest.mark.parametrize(
    ("archive", "name", "language"),
    [("WikiNews", "wikinews-fr", "fr"), ("110-PT-BN-KP", "bn-pt", "pt")],
)
def test_liaad_as_published(data, archive, name, language):
    dataset = load_dataset(data / f"archives/liaad/{archive}.zip")
    assert (contents(dataset), dataset.language) == (corpus(data, name), language)


def test_key_files(write):
    members = {
        "set/docsutf8/a.txt-1.txt": "Pétrole.",
        "set/keys/a.txt-1.key": "pétrole, gaz; eau\r\n\r\nmer\r\n",
        "set/docsutf8/lonely.txt": "Rien.",
        "set/keys/lost.key": "rien",
        "set/lan.txt": "fr-FR\n",
        "set/README.txt": "About.",
    }
    with pytest.warns(KeysiftWarning) as notices:
        dataset = load_dataset(write("set.zip", members))
    (document,) = dataset
    assert [gold.phrase for gold in document.keyphrases] == ["pétrole, gaz; eau", "", "mer"]
    assert (dataset.name, dataset.language, document.id) == ("set", "fr", "a.txt-1")
    assert [str(notice.message).split()[-1] for notice in notices] == ["'lonely'.", "'lost'."]


@pytest.mark.parametrize("auto", ["auto", "Auto"])
def test_auto_detects_the_language_whatever_is_declared(auto):
    text = "Le pétrolier a coulé dans la baie et les plages sont couvertes de pétrole depuis hier."
    records = [{"text": text, "keyphrases": ["pétrole"], "language": "de"}]
    assert load_dataset(records).language == "de"
    assert load_dataset(records, language=auto).language == "fr"


def test_gold_can_be_declared_stemmed():
    assert load_dataset({"a": ["hous"]}, stemmed_gold=True).stemmed_gold is True
    with pytest.raises(OptionError, match="True, False or None"):
        load_dataset({"a": ["hous"]}, stemmed_gold="no")


@pytest.mark.parametrize(
    "document",
    [
        Document(1, "Oil.", (GoldPhrase(("oil",)),)),
        Document("1", "Oil.", ["oil"]),
        Document("1", "Oil.", [GoldPhrase("oil")]),
        {"id": "1", "text": "Oil.", "keyphrases": ["oil"]},
    ],
)
def test_a_dataset_made_by_hand_is_read_like_any_other(document):
    tidy = Dataset("mine", (Document("1", "Oil.", (GoldPhrase(("oil",)),)),), "fr")
    assert load_dataset(Dataset("mine", [document], "fr")) == tidy
    assert load_dataset(tidy) is tidy
    with pytest.raises(InputError, match="the id '1' is repeated"):
        load_dataset(Dataset("mine", tidy.documents * 2))


def test_texts_beside_gold_prefer_the_unstemmed(write):
    write("set/texts/a.txt", "Houses.")
    write("set/gold.stem.json", {"a": [["hous"]]})
    assert load_dataset("set").stemmed_gold is True
    write("set/gold.json", {"a.txt": ["houses"]})
    dataset = load_dataset("set")
    assert (contents(dataset), dataset.stemmed_gold) == ({"a.txt": ("Houses.", ["houses"])}, None)


def test_a_table_of_texts_joins_a_table_of_gold(write):
    write("set/texts.csv", "id,text\n1,Oil.\n")
    write("set/gold.json", {"1": ["oil"]})
    assert contents(load_dataset("set")) == {"1": ("Oil.", ["oil"])}


def test_split_files_that_share_ids(write):
    write("set/train.csv", "text,tags\nOil.,oil\n")
    write("set/test.csv", "text,tags\nGas.,gas\n")
    dataset = load_dataset("set")
    assert contents(dataset.test) == {"1": ("Gas.", ["gas"])}
    assert contents(dataset.train) == {"train/1": ("Oil.", ["oil"])}


def test_layouts_that_cannot_be_paired(write):
    write("set/a.txt", "Oil.")
    with pytest.raises(InputError, match="holds no gold"):
        load_dataset("set")
    write("set/gold.json", {"b": ["oil"]})
    with pytest.raises(InputError, match="'a' and 'b'"):
        load_dataset("set")


def test_a_test_share_is_seeded_and_ignores_order():
    gold = {str(number): ["oil"] for number in range(307)}

    def drawn(source, seed):
        return {doc.id for doc in load_dataset(source, test_share=0.1, seed=seed).test}

    assert len(drawn(gold, 1)) == 31
    assert drawn(gold, 1) == drawn(dict(reversed(gold.items())), 1) != drawn(gold, 2)
    split = load_dataset(gold, test_share=0.1)
    with pytest.warns(KeysiftWarning, match="split of its own"):
        assert load_dataset(split, test_share=0.5) == split
    with pytest.raises(OptionError, match="between 0 and 1"):
        load_dataset(gold, test_share=10)


def test_the_sample():
    sample = load_dataset("sample")
    assert (len(sample), sample.language) == (30, "en")
    assert {gold.grade for document in sample for gold in document.keyphrases} == {1, 2, 3}
    assert all(150 <= len(document.text.split()) <= 250 for document in sample)


def test_unknown_names_and_paths():
    with pytest.raises(InputError, match="Did you mean 'duc2001'"):
        load_dataset("duc")
    with pytest.raises(InputError, match=r"Cannot read nowhere\.csv"):
        load_dataset("nowhere.csv")
