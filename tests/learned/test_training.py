import json
import random
import zipfile
from dataclasses import replace

import pytest

import keysift
from keysift import Dataset, Document, GoldPhrase
from keysift.api.systems import run_systems
from keysift.cli.main import main

pytestmark = pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")

NOUNS = "pump valve boiler turbine cable tower engine filter harbour bridge tunnel garden"


def invented(count, grade_of, template="The {} is near the {}, the {} and the {}."):
    """Documents of four nouns, whose labels depend on a noun's place alone."""
    rng = random.Random(0)
    documents = []
    for number in range(count):
        nouns = rng.sample(NOUNS.split(), 4)
        gold = tuple(GoldPhrase((nouns[at],), grade) for at, grade in grade_of.items())
        documents.append(Document(str(number), template.format(*nouns), gold))
    return Dataset("invented", tuple(documents))


@pytest.fixture(scope="module")
def model():
    return keysift.train("sample")


@pytest.mark.parametrize("grades", [{2: 3, 0: 1, 1: -1}, {0: 3, 2: 1, 1: -1}])
def test_the_model_follows_labels_and_grades(grades):
    dataset = invented(100, grades)
    trained = keysift.train(
        replace(dataset, documents=dataset.documents[:60]), cross_validate=False
    )
    for document in dataset.documents[60:]:
        by_grade = [gold.phrase for gold in document.keyphrases[:2]]
        assert list(dict(trained.extract(document, 2))) == by_grade
    new_words = "The quarry is near the mill, the canal and the chapel."
    assert set(dict(trained.extract(new_words, 2))) == {"quarry", "canal"}


@pytest.mark.parametrize(
    ("language", "template"),
    [
        ("fr", "Le {} est près du {}, du {} et du {}."),
        ("pt", "O {} está perto do {}, do {} e do {}."),
        ("es", "El {} está cerca del {}, del {} y del {}."),
        ("de", "Der {} ist bei dem {}, dem {} und dem {}."),
    ],
)
def test_training_in_each_language(tmp_path, language, template):
    dataset = invented(30, {3: 1}, template)
    keysift.train(dataset, language=language, cross_validate=False).save(tmp_path / "model")
    loaded = keysift.load(tmp_path / "model")
    assert loaded.language == language
    assert loaded.extract(template.format("radar", "motor", "canal", "hotel"))[0].phrase == "hotel"
    with pytest.raises(keysift.OptionError, match="was trained on"):
        keysift.load(tmp_path / "model", language="en")


def test_the_same_seed_gives_the_same_file(tmp_path):
    def saved(seed):
        keysift.train("sample", seed=seed, cross_validate=False).save(tmp_path / "model")
        return (tmp_path / "model").read_bytes()

    assert saved(1) == saved(1) != saved(2)


def test_a_saved_model_gives_the_same_phrases_and_keeps_its_controls(model, tmp_path, sample_texts):
    model.save(tmp_path / "model")
    loaded = keysift.load(tmp_path / "model")
    assert list(loaded.extract_many(sample_texts)) == list(model.extract_many(sample_texts))
    assert loaded.card["trained_on"]["dataset"] == "sample"
    keysift.load(tmp_path / "model", max_words=1).save(tmp_path / "short")
    assert all(
        " " not in k.phrase for k in keysift.load(tmp_path / "short").extract(sample_texts[0])
    )


def test_damaged_and_newer_files(model, tmp_path):
    path = tmp_path / "model"
    model.save(path)
    content = path.read_bytes()
    middle = len(content) // 2
    for damaged in (
        b"",
        b"text",
        content[:middle],
        content[:middle] + b"??" + content[middle + 2 :],
    ):
        path.write_bytes(damaged)
        with pytest.raises(keysift.InputError, match="is damaged"):
            keysift.load(path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("header.json", json.dumps({"kind": "model", "format_version": 99}))
    with pytest.raises(keysift.InputError, match="newer keysift"):
        keysift.load(path)


def test_too_few_labels_are_called_out():
    with pytest.warns(keysift.KeysiftWarning, match="Too few labels"):
        assert keysift.train(invented(1, {0: 1})).card["cross_validation"] is None
    with pytest.raises(keysift.InputError, match="nothing to learn from"):
        keysift.train([{"text": "A pump.", "keyphrases": ["glacier"]}])


def test_it_says_when_it_does_not_win():
    with pytest.warns(keysift.KeysiftWarning, match="does not beat"):
        keysift.train(invented(25, {0: 1}))


def test_scores_on_training_documents_are_marked(model):
    sample = keysift.load_dataset("sample")
    retyped = [replace(item, text=item.text.upper() + " Thanks for reading.") for item in sample]
    dataset = Dataset("retyped", tuple(retyped))
    assert run_systems(dataset, [model], language="en")[0].seen == 30
    assert run_systems(dataset, ["auto"], language="en")[0].seen == 0


@pytest.mark.parametrize("splits", [(None, None), ("train", "test")])
def test_learned_never_scores_a_duplicate_of_what_it_saw(splits):
    documents = keysift.load_dataset("sample").documents
    originals = [replace(item, split=splits[0]) for item in documents]
    copies = [
        replace(d, id=f"{d.id}-2", text=f"{d.text} Ends.", split=splits[1]) for d in documents
    ]
    dataset = Dataset("doubled", (*originals, *copies[:20]))
    [learned] = run_systems(dataset, ["learned"], language="en")
    assert (len(learned.run), learned.seen) == (len(dataset.test), 0)


def test_arbitrary_labels_cannot_be_learned(f1):
    """Each text, given twice, has random words as gold. Only a leak could find them."""
    rng, documents = random.Random(0), []
    for item in keysift.load_dataset("sample"):
        once = [k.phrase for k in keysift.extract(item.text, "tf:max_words=1", 999) if k.score == 1]
        gold = tuple(GoldPhrase((word,)) for word in rng.sample(once, 5))
        documents += [Document(f"{item.id}-{copy}", item.text, gold) for copy in (1, 2)]
    assert f1(Dataset("arbitrary", tuple(documents)), ["learned"])["learned"] < 0.15


def test_the_commands(tmp_path, capsys):
    path = str(tmp_path / "mine.keysift")
    assert main(["train", "sample", "-o", path]) == 0
    shown = capsys.readouterr().out
    assert "5-fold cross-validated" in shown
    assert "weightiest features" in shown
    assert main(["extract", "sample", "--model", path, "--format", "jsonl", "-n", "3"]) == 0
    first = json.loads(capsys.readouterr().out.splitlines()[0])
    text = keysift.load_dataset("sample").documents[0].text
    assert first["keyphrases"] == [k.to_dict() for k in keysift.load(path).extract(text, 3)]
    assert main(["train", path, "-o", path]) == 2


def test_unlabelled_documents_do_not_move_the_folds(model, f1):
    sample = keysift.load_dataset("sample")
    padded = replace(sample, documents=(Document("new", "No labels here yet."), *sample))
    assert f1(padded, ["learned"])["learned"] == model.card["cross_validation"]["score"]
