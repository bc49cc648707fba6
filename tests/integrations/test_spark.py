import os
import shutil
import subprocess
import sys
import uuid
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

import keysift

pyspark = pytest.importorskip("pyspark", reason="PySpark is absent; install the spark extra")
if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
    pytest.skip("Spark needs Java, which is absent", allow_module_level=True)

import pyarrow.parquet  # noqa: E402
from pyspark.sql import SparkSession  # noqa: E402

from keysift.integrations.spark import evaluate, extract, fit  # noqa: E402

SPARK_HOME = Path(pyspark.__file__).parent
[SCALA_LIBRARY] = SPARK_HOME.glob("jars/scala-library-*.jar")
ENVIRONMENT = {
    "SPARK_HOME": str(SPARK_HOME),
    "SPARK_LOCAL_IP": "127.0.0.1",
    "SPARK_LOCAL_HOSTNAME": "127.0.0.1",
    # The pip package of Spark cannot work this out when it starts an executor.
    "SPARK_SCALA_VERSION": SCALA_LIBRARY.stem.removeprefix("scala-library-").rpartition(".")[0],
    "PYSPARK_PYTHON": sys.executable,
}
SETTINGS = {
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.master.rest.enabled": "false",
    # A short-lived JVM does better without its optimising compiler.
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1",
    "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1",
    "spark.locality.wait": "0",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.sql.execution.arrow.maxRecordsPerBatch": "50",
}
MEASURES = ["MAP", "MAP_hits@10", "MRR", "nDCG@10", "P@10", "F1@10", "F1@O"]
GRADED = "array<struct<phrase: string, grade: double>>"

pytestmark = pytest.mark.filterwarnings("ignore:PySpark does not yet fully support pandas")


@pytest.fixture(scope="module")
def spark():
    with pytest.MonkeyPatch.context() as patch:
        for name, value in ENVIRONMENT.items():
            patch.setenv(name, value)
        builder = SparkSession.builder.master("local-cluster[2,1,1024]")
        with builder.config(map=SETTINGS).getOrCreate() as session:
            yield session


def frame_of(spark, rows, schema, partitions=2):
    return spark.createDataFrame(spark.sparkContext.parallelize(rows, partitions), schema)


def as_keyphrases(structs):
    return [keysift.Keyphrase(s.phrase, s.score, tuple(map(tuple, s.spans))) for s in structs]


def column(frame, name="keyphrases"):
    return [as_keyphrases(structs) for (structs,) in frame.select(name).collect()]


def assert_same_scores(scores, local):
    assert dict(scores) == pytest.approx(dict(local), abs=1e-12)
    assert scores.documents == local.documents
    assert scores.signature.split("|")[1:] == local.signature.split("|")[1:]


def assert_equal_to_local(spark, dataset, tmp_path, partitions):
    texts = [document.text for document in dataset]
    rows = [(d.text, [list(each.variants) for each in d.keyphrases]) for d in dataset]
    frame = frame_of(spark, rows, "text string, gold array<array<string>>", partitions)

    fitted, local = fit(frame, "tfidf"), keysift.Extractor("tfidf").fit(texts)
    fitted.save_statistics(tmp_path / "spark")
    local.save_statistics(tmp_path / "local")
    assert (tmp_path / "spark").read_bytes() == (tmp_path / "local").read_bytes()

    frame = extract(extract(frame.coalesce(2), fitted, 20), output_column="auto").cache()
    run = list(local.extract_many(texts, 20))
    assert column(frame) == run
    assert column(frame, "auto") == list(keysift.Extractor().extract_many(texts))

    gold = [{"id": at, "text": text, "keyphrases": gold} for at, (text, gold) in enumerate(rows)]
    expected = keysift.evaluate(gold, dict(enumerate(run)), MEASURES)
    assert_same_scores(evaluate(frame, "gold", "keyphrases", MEASURES), expected)


def test_frequencies_phrases_and_scores_equal_the_local_ones(spark, sample, tmp_path):
    assert_equal_to_local(spark, sample, tmp_path, partitions=9)  # Enough for a tree.


def test_they_equal_the_local_ones_on_duc(data, spark, tmp_path):
    duc = keysift.load_dataset(data / "corpora/duc2001.jsonl")
    assert_equal_to_local(spark, duc, tmp_path, partitions=3)


def test_a_trained_model_null_texts_and_other_columns(spark, trained, texts):
    schema = "`body.text` string, big long, price decimal(20,5), day date, tags map<string,int>"
    bodies = [None, "", "🙂 " + texts[0], texts[1]]
    rows = [(body, 2**62 + 1, Decimal("1.00001"), date(1500, 1, 1), {"a": None}) for body in bodies]
    frame = frame_of(spark, [*rows, (None,) * 5], schema)
    tagged = extract(frame, trained, 5, text_column="body.text")
    assert tagged.schema.fields[:-1] == frame.schema.fields
    result = tagged.collect()
    assert [row[:-1] for row in result] == [*rows, (None,) * 5]
    found = [as_keyphrases(row.keyphrases) for row in result]
    assert found == [[], [], *trained.extract_many(bodies[2:], 5), []]


def test_the_extractor_is_unpacked_once_in_each_worker(spark):
    class Witness:
        def __reduce__(self):
            def unpack():
                stamp = f"worker{os.getpid()} copy{uuid.uuid4().hex[:8]}"
                return lambda text: [stamp]

            return unpack, ()

        def __call__(self, text):
            raise AssertionError("The driver must not extract.")

    frame = frame_of(spark, [("text",)] * 8, "text string", partitions=8)
    stamps = {found.phrase for [found] in column(extract(frame, Witness()))}
    assert len(stamps) == len({stamp.split()[0] for stamp in stamps}) < 8


def test_exploding_the_phrases_does_not_extract_twice(spark, capsys):
    tagged = extract(frame_of(spark, [("text",)], "text string"))
    tagged.where("size(keyphrases) > 0").selectExpr("explode(keyphrases)").explain()
    assert capsys.readouterr().out.count("ArrowEvalPython") == 1


@pytest.mark.parametrize(
    "options",
    [
        {"average": "f1-of-means", "min_grade": 2, "penalty_grade": -0.5},
        {"average": "micro", "gold_subset": "present", "matching": "overlap", "depth": 2},
    ],
)
def test_conventions_hold_though_a_partition_has_nothing_to_score(spark, options):
    rows = [
        ("An oil spill.", [("oil spill", 3.0), ("tanker", 1.0)], ["coast", "spills", "tankers"]),
        ("A heat wave.", [("heat wave", 2.0)], None),
        ("A glacier.", [("glacier", 1.0)], ["ice", "Glaciers", "glacier"]),
        ("No gold.", [], ["gold"]),
        ("Null gold.", None, []),
        (None, [("no text", 2.0)], ["no text"]),
    ]
    frame = frame_of(spark, rows, f"text string, gold {GRADED}, run array<string>", partitions=3)
    with pytest.warns(keysift.KeysiftWarning) as notices:
        scores = evaluate(frame, "gold", "run", MEASURES, **options)
    given = " ".join(str(notice.message) for notice in notices)
    assert "left out 3 rows" in given and "1 row with null predictions" in given
    assert scores.missing == 1

    gold = [{"id": at, "text": row[0], "keyphrases": row[1]} for at, row in enumerate(rows)]
    with pytest.warns(keysift.KeysiftWarning):
        local = keysift.evaluate(gold, dict(enumerate(row[2] for row in rows)), MEASURES, **options)
    assert_same_scores(scores, local)


def test_stemmed_gold_is_detected_and_the_result_is_like_the_local_one(spark):
    rows = [({"hous polici": 1}, ["housing policy"]), ({"economi": 2}, ["tax", "economy"])]
    frame = frame_of(spark, rows, "gold map<string,int>, run array<string>")
    with pytest.warns(keysift.KeysiftWarning, match="looks stemmed"):
        scores = evaluate(frame, "gold", "run", "MRR")
    assert scores["rr"] == scores.to_dict()["scores"]["MRR"] == scores.to_pandas()["MRR"][0] == 0.75
    assert "0.7500" in str(scores) and "0.7500" in scores._repr_html_()
    with pytest.raises(keysift.OptionError, match="no scores by document"):
        scores.to_pandas(per_document=True)
    with pytest.raises(keysift.InputError, match="Lower min_grade"):
        evaluate(frame, "gold", "run", stemmed_gold=True, min_grade=3)
    with pytest.raises(keysift.InputError, match="nothing to score"):
        evaluate(frame.limit(0), "gold", "run")


def test_the_language_of_the_frequencies_can_be_detected(spark, tmp_path):
    texts = ["Le journal est dans la maison et il est à nous.", None, "Les journaux sont à vous."]
    frame = frame_of(spark, [(text,) for text in texts], "text string")
    fit(frame, language="auto").save_statistics(tmp_path / "spark")
    keysift.Extractor("tfidf", "fr").fit(texts).save_statistics(tmp_path / "local")
    assert (tmp_path / "spark").read_bytes() == (tmp_path / "local").read_bytes()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda frame: extract(frame), "Unknown column 'text'. Did you mean 'texts'"),
        (lambda frame: fit(frame, text_column="id"), "'id' holds int"),
        (lambda frame: extract(frame, text_column="texts"), "already has a column 'keyphrases'"),
        (lambda frame: extract(frame.drop("Keyphrases"), "yaek", text_column="texts"), "'yake'"),
        (lambda frame: extract(["a text"]), "Expected a Spark DataFrame but got list"),
        (lambda frame: evaluate(frame, "texts", "Keyphrases"), "'texts' holds string.*split"),
        (lambda frame: evaluate(frame, "Keyphrases", "Keyphrases", dept=5), "mean 'depth'"),
        (
            lambda frame: evaluate(frame, "Keyphrases", "Keyphrases", gold_subset="absent"),
            "Set text_column",
        ),
    ],
)
def test_mistakes_are_explained_on_the_driver(spark, call, message):
    with pytest.raises(keysift.KeysiftError, match=message):
        call(frame_of(spark, [], "id int, texts string, Keyphrases array<string>"))


def test_the_example_runs_under_spark_submit(tmp_path, texts):
    pyarrow.parquet.write_table(pyarrow.table({"text": [*texts, None]}), tmp_path / "in.parquet")
    settings = [part for pair in SETTINGS.items() for part in ("--conf", "=".join(pair))]
    example = Path(__file__).parents[2] / "examples/spark_keyphrases.py"
    submit = [SPARK_HOME / "bin/spark-submit", "--master", "local[1]", *settings, example]
    done = subprocess.run(
        [*submit, "in.parquet", "out", "--method", "tfidf"],
        capture_output=True,
        text=True,
        cwd=tmp_path,
        env=os.environ | ENVIRONMENT,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    local = keysift.Extractor("tfidf").fit(texts).extract_many([*texts, None])
    written = pyarrow.parquet.read_table(tmp_path / "out")["keyphrases"].to_pylist()
    assert written == [[each.to_dict() for each in found] for found in local]
