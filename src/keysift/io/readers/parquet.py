"""Parquet files, a batch of rows at a time."""

from collections.abc import Iterator
from itertools import chain

from keysift.errors import import_extra
from keysift.io.columns import Choices
from keysift.io.file import Allowance, File, damage_reported
from keysift.io.values import Record


def read_records(file: File, choices: Choices) -> Iterator[Record]:
    parquet = import_extra("pyarrow.parquet", "parquet", f"Reading {file.name}")
    with file.seekable() as stream, damage_reported(file.name, "Parquet"):
        table = parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        for group in range(table.num_row_groups):
            Allowance(file.name).check(table.metadata.row_group(group).total_byte_size)
        batches = table.iter_batches(batch_size=256, use_threads=False)
        for number, row in enumerate(chain.from_iterable(b.to_pylist() for b in batches), 1):
            yield Record(f"{file.name}, row {number}", row)
