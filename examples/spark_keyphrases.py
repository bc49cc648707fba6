"""Add a column of keyphrases to Parquet files.

spark-submit examples/spark_keyphrases.py articles.parquet tagged.parquet --method tfidf
"""

import argparse

from pyspark.sql import SparkSession

import keysift
from keysift.integrations import spark as keysift_spark


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("input", help="a Parquet file or folder")
    parser.add_argument("output", help="the folder to write, which must not exist")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("-m", "--method", default="auto", help="such as singlerank:window=5")
    choice.add_argument("--model", help="a file from `keysift train`, on the driver's disk")
    parser.add_argument("-n", "--top-n", type=int, default=10)
    parser.add_argument("--language")
    parser.add_argument("--text-column", default="text")
    parser.add_argument("--output-column", default="keyphrases")
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    method = keysift.load(args.model) if args.model else args.method
    with SparkSession.builder.appName("keysift").getOrCreate() as spark:
        frame = spark.read.parquet(args.input)
        # This reads the texts only if the method uses document frequencies.
        extractor = keysift_spark.fit(frame, method, args.language, text_column=args.text_column)
        tagged = keysift_spark.extract(
            frame,
            extractor,
            args.top_n,
            text_column=args.text_column,
            output_column=args.output_column,
        )
        tagged.write.parquet(args.output)


if __name__ == "__main__":
    main()
