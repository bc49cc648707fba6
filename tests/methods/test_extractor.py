import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest

import keysift
from keysift.api.workers import map_in_order
from keysift.methods import statistics


def test_a_keyphrase_unpacks_as_phrase_and_score():
    [found] = keysift.extract("The  tidal\nturbine.", "tf", top_n=1, min_words=2)
    phrase, score = found
    assert (phrase, score, found[0], found.spans) == ("tidal turbine", 1, phrase, ((5, 18),))


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        ("textrnk", {}, "Did you mean 'textrank'"),
        ("singlerank:windw=5", {}, "Did you mean 'window'"),
        ("tf", {"window": 5}, "Unknown tf option 'window'"),
        ("tfidf:candidates=noun", {}, "Did you mean 'nouns'"),
        ("singlerank:window", {}, "key=value"),
        ("singlerank:window=1", {}, "whole number from 2"),
        ("singlerank", {"window": 2.5}, "whole number"),
        ("singlerank:damping=nan", {}, "from 0 to"),
        ("textrank:top_third=perhaps", {}, "true or false"),
        ("tf", {"min_words": 3, "max_words": 2}, "above max_words"),
        ("tf", {"stop_words": [1]}, "list of strings"),
        ("tf", {"stop_words": ["heat pump"]}, "among the stop phrases"),
        ("tf", {"stop_words": ["the aid"]}, "among the stop phrases"),
        ("tf", {"stop_words": "english"}, "not the language"),
        ("mine.keysift", {}, "keysift.load"),
        (keysift.Extractor("tf"), {}, "its own extract"),
        ("learned", {}, "keysift train"),
        ("tf", {"top_n": -1}, "top_n must be"),
    ],
)
def test_bad_options(method, options, message):
    with pytest.raises(keysift.OptionError, match=message):
        keysift.extract("A pump.", method, **options)


def test_what_is_not_text_is_refused():
    extractor = keysift.Extractor("tf")
    with pytest.raises(keysift.InputError, match="Decode it"):
        extractor.extract(b"pump")
    with pytest.raises(keysift.InputError, match="Put it in a list"):
        extractor.extract_many("pump")
    with pytest.raises(keysift.InputError, match="Text 2 is of type int"):
        list(extractor.extract_many(["pump", 7]))
    assert list(extractor.extract_many([None, float("nan"), ""])) == [[], [], []]


def workers():
    """Our own; scikit-learn's tests leave theirs running."""
    children = multiprocessing.active_children()
    return [child for child in children if type(child).__module__.startswith("multiprocessing")]


@pytest.mark.parametrize("jobs", [1, 2])
def test_extract_many_is_lazy_and_in_order(jobs):
    endless = (f"The pump{number} is old." for number in itertools.count())
    results = keysift.Extractor("positionrank").extract_many(endless, jobs=jobs)
    found = [phrases[0].phrase for phrases in itertools.islice(results, 6000)]
    assert found == [f"pump{number}" for number in range(6000)]
    assert len(workers()) == (0 if jobs == 1 else jobs)
    results.close()
    assert not workers()


@pytest.mark.parametrize("with_a_thread", [False, True], ids=["forked", "spawned"])
@pytest.mark.parametrize("method", ["auto", "tfidf"])
def test_workers_give_identical_results(sample_texts, method, with_a_thread):
    texts = sample_texts * 6
    alone = list(keysift.Extractor(method).fit(texts).extract_many(texts))
    stop = threading.Event()
    if with_a_thread:
        threading.Thread(target=stop.wait).start()
    try:
        extractor = keysift.Extractor(method).fit(texts, jobs=2)
        assert list(extractor.extract_many(texts, jobs=2)) == alone
    finally:
        stop.set()


def test_a_lambda_that_cannot_reach_a_worker_is_explained(sample_texts, monkeypatch):
    monkeypatch.setattr(threading, "active_count", lambda: 2)  # Rules out forking.
    extractor = keysift.Extractor(lambda text: text.split()[:2])
    with pytest.raises(keysift.OptionError, match="top level of a module"):
        list(extractor.extract_many(sample_texts * 2, jobs=2))


def test_a_function_keeps_phrases_that_our_rules_would_not_propose():
    found = keysift.extract("It was 1989.", lambda text: ["1989", "it", "Berlin"])
    assert [(k.phrase, k.spans) for k in found] == [
        ("1989", ((7, 11),)),
        ("it", ((0, 2),)),
        ("Berlin", ()),
    ]


def test_an_empty_text_needs_no_tagger():
    assert list(keysift.Extractor("textrank", "it").extract_many(["", None])) == [[], []]


def test_a_dead_worker_ends_the_run():
    def items():
        yield from (1, 2, 3)
        os.kill(workers()[0].pid, signal.SIGKILL)
        yield from range(10)

    with pytest.raises(keysift.KeysiftError, match="worker process died"):
        list(map_in_order(abs, items(), 2))
    assert not workers()


def test_an_error_in_a_worker_reaches_the_caller():
    with pytest.raises(ValueError, match="invalid literal"):
        list(map_in_order(int, iter(["1", "2", "x"]), 2))


def test_ctrl_c_ends_the_command(tmp_path):
    source = tmp_path / "many.jsonl"
    source.write_text('{"text": "The tidal turbine feeds the island grid."}\n' * 100_000)
    command = [sys.executable, "-m", "keysift", "extract", source, "--jobs=2", "--format=jsonl"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, start_new_session=True, text=True, **pipes) as process:
        for _ in range(3000):
            process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (130, "keysift: interrupted\n")


def test_statistics_save_and_load(tmp_path, sample_texts):
    fitted = keysift.Extractor("tfidf").fit(sample_texts)
    fitted.save_statistics(tmp_path / "counts")
    loaded = keysift.Extractor("tfidf").load_statistics(tmp_path / "counts")
    text = sample_texts[0]
    assert loaded.extract(text) == fitted.extract(text) != keysift.extract(text, "tfidf")
    with pytest.raises(keysift.InputError, match="for English, not French"):
        keysift.Extractor("tfidf", "fr").load_statistics(tmp_path / "counts")
    with pytest.raises(keysift.InputError, match="is a keysift statistics file"):
        keysift.load(tmp_path / "counts")


def test_statistics_are_bounded_and_keep_common_phrases(monkeypatch):
    monkeypatch.setattr(statistics, "MAX_PHRASES", 400)
    extractor = keysift.Extractor("tfidf").fit(f"pump, part{n}" for n in range(5000))
    counts = extractor._method.statistics.counts
    assert (len(counts), counts.max(), np.median(counts)) == (400, 5000, 1)


def test_heavy_libraries_stay_unloaded():
    program = (
        "import sys, keysift; assert 'numpy' not in sys.modules; keysift.extract('A pump.');"
        "print(sorted({'matplotlib', 'scipy.stats', 'openpyxl', 'onnxruntime'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
