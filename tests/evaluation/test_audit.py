import warnings

import pytest

import keysift
from keysift import KeysiftWarning

pytestmark = pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")


def article(number, **fields):
    text = f"Report {number} covers the oil spill. " + "Crews worked on the shore all day. " * 15
    return {"id": f"a{number}", "text": text, "keyphrases": ["oil spills", "crews"]} | fields


def findings(*records):
    audit = keysift.audit([*map(article, range(100, 120)), *records])
    return {check: ids for check, ids in audit.findings.items() if ids}


def test_a_clean_dataset_has_no_findings():
    assert findings() == {}
    assert keysift.audit([article(1)]).to_text("csv", per_document=True) == "id,check"


def test_short_texts_alone_are_no_fault():
    texts = [f"Ship {number} caused an oil spill near the coast." for number in range(20)]
    records = [article(at, text=text, keyphrases=["oil spill"]) for at, text in enumerate(texts)]
    assert not any(keysift.audit(records).findings.values())


@pytest.mark.parametrize(
    ("fields", "check"),
    [
        ({"text": " \n"}, "empty_text"),
        ({"text": "Oil spill hits Alaska\n"}, "title_only"),
        ({"text": "Oil spill hits Alaska\n\nOil spill hits Alaska."}, "title_only"),
        ({"text": "N/A"}, "placeholder"),
        ({"text": "---"}, "placeholder"),
        ({"text": "Lorem ipsum dolor sit amet."}, "placeholder"),
        ({"text": "Oil spills\n\nNo abstract available."}, "placeholder"),
        ({"keyphrases": []}, "no_gold"),
        ({"keyphrases": ["crews", " "]}, "blank_gold"),
        ({"keyphrases": ["crews", "Crew"]}, "repeated_gold"),
    ],
)
def test_each_fault_is_found(fields, check):
    assert findings(article(1, **fields)) == {check: ["a1"]}


def test_unheard_of_boilerplate_is_found_by_its_repetition():
    titles = ["Oil spills", "Tanker design today", "Crews at sea"]
    stubs = [article(at, text=f"{t}\n\nBitte melden Sie sich an.") for at, t in enumerate(titles)]
    assert findings(*stubs) == {"placeholder": ["a0", "a1", "a2"]}


def test_copies_and_overlap_between_splits():
    shouted = article(2, text=article(1)["text"].upper(), split="test")
    assert findings(article(1, split="train"), shouted) == {
        "duplicate_text": ["a1", "a2"],
        "split_overlap": ["a1", "a2"],
    }


def test_stemmed_and_absent_gold():
    text = "Monetary policy moved house prices."
    audit = keysift.audit([article(1, text=text, keyphrases=["monetari polici", "hous", "tax"])])
    assert audit.gold_looks_stemmed
    assert audit.absent_share == 1 / 3
    assert keysift.audit({"d": ["tax"]}).absent_share is None


def test_compare_warns_in_one_line_only_when_faults_matter():
    clean = list(map(article, range(10)))
    run = {record["id"]: ["crews"] for record in clean}
    with warnings.catch_warnings(action="error"):
        keysift.compare(clean, runs={"r": run})
    with pytest.warns(KeysiftWarning, match="distorted by placeholder text in 1 of 10 documents"):
        keysift.compare([*clean[1:], article(0, text="TBD")], runs={"r": run})


def test_published_faults(data):
    crowd = keysift.audit(data / "archives" / "liaad" / "500N-KPCrowd-v1.1.zip").findings
    assert (len(crowd["title_only"]), len(crowd["placeholder"])) == (50, 0)
    assert len(crowd["duplicate_text"]) == 44
    kdd = keysift.load_dataset(data / "archives" / "liaad" / "kdd.zip")
    stubs = ("No contact information", "abstract is not available", "OCR errors may be found")
    expected = [document.id for document in kdd if any(stub in document.text for stub in stubs)]
    assert keysift.audit(kdd).findings["placeholder"] == expected


@pytest.mark.parametrize("corpus", ["duc2001", "inspec.test"])
def test_no_false_alarm_on_sound_corpora(data, corpus):
    audit = keysift.audit(data / "corpora" / f"{corpus}.jsonl")
    assert audit.findings["title_only"] == audit.findings["placeholder"] == []
    assert not audit.gold_looks_stemmed
