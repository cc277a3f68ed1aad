"""Classifies JSON Lines pages on Spark: spark-submit classify.py INPUT OUTPUT [FLAG...].

The flags go to `pageclass classify`. Each worker needs that command in a folder that is on the PATH of the driver.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from urllib.parse import unquote, urlsplit
from uuid import uuid4

from pyspark.sql import DataFrame, Row, SparkSession

# A file's URI, and the offset at which Spark split it.
Split = tuple[str, int]

# Where the command names a line of its standard input: in a default id, and at the start of an error.
STDIN_PLACE = re.compile(r'(?:(?<=^\{"id":")|(?<=,"error":"))-:(\d+)(?="|: )')


@dataclass(frozen=True)
class Origin:
    """Where the lines of a split stand in their file."""

    file: str
    lines_before: int

    def relocate(self, row: str) -> str:
        """Names lines by their place in the file, since every split's standard input starts at line 1."""
        file = json.dumps(self.file, ensure_ascii=False)[1:-1]
        return STDIN_PLACE.sub(lambda place: f"{file}:{self.lines_before + int(place[1])}", row)


@dataclass(frozen=True)
class Command:
    """`pageclass classify`, and the PATH to find it on."""

    flags: Sequence[str]
    search_path: str

    def classify(self, lines: Iterable[bytes]) -> Iterator[str]:
        """Yields the rows of the lines, and raises unless the command answered them all."""
        # Status 1 stands for error rows and also for a bad model, so the proof is the answer to one last line.
        last_id = uuid4().hex
        finished = False
        with tempfile.TemporaryFile() as pages:
            pages.writelines(line + b"\n" for line in lines)
            pages.write(json.dumps({"id": last_id}).encode() + b"\n")
            pages.seek(0)
            arguments = ["pageclass", "classify", *self.flags, "--format", "jsonl", "-"]
            environment = {**os.environ, "PATH": self.search_path}
            with subprocess.Popen(arguments, stdin=pages, stdout=subprocess.PIPE, env=environment, encoding="utf-8") as process:
                for row in process.stdout or ():
                    finished = last_id in row
                    if not finished:
                        yield row.rstrip("\n")
        if not finished or process.returncode not in (0, 1):
            raise RuntimeError(f"pageclass ended with status {process.returncode} before its input did: see the executor's stderr")


def read_lines(spark: SparkSession, source: str) -> DataFrame:
    """Returns each line's bytes with its split."""
    # Both passes must split the files alike, even if executors come or go between them.
    setting = "spark.sql.files.minPartitionNum"
    spark.conf.set(setting, spark.conf.get(setting, None) or spark.sparkContext.defaultParallelism)
    return spark.read.text(source, lineSep="\n").selectExpr(
        "_metadata.file_path AS uri", "_metadata.file_block_start AS start", "CAST(value AS BINARY) AS line"
    )


def file_name(uri: str, source: str) -> str:
    """Spells a file's name as the command line would, given the same input."""
    parts = urlsplit(uri)
    if parts.scheme != "file":
        return unquote(uri)
    path = unquote(parts.path)
    return path if os.path.isabs(source) or urlsplit(source).scheme else os.path.relpath(path)


def find_origins(lines: DataFrame, source: str) -> dict[Split, Origin]:
    """Counts the lines of each split, to learn where the next one starts."""
    origins: dict[Split, Origin] = {}
    lines_seen: dict[str, int] = {}
    for uri, start, count in sorted(lines.groupBy("uri", "start").count().collect()):
        origins[uri, start] = Origin(file_name(uri, source), lines_seen.get(uri, 0))
        lines_seen[uri] = lines_seen.get(uri, 0) + count
    return origins


def main(source: str, output: str, *flags: str) -> None:
    command = Command(flags, os.environ["PATH"])
    with SparkSession.builder.appName("pageclass").getOrCreate() as spark:
        lines = read_lines(spark, source)
        origins = find_origins(lines, source)

        def classify_partition(partition: Iterable[Row]) -> Iterator[str]:
            for split, records in groupby(partition, lambda record: (record.uri, record.start)):
                yield from map(origins[split].relocate, command.classify(record.line for record in records))

        lines.rdd.mapPartitions(classify_partition).saveAsTextFile(output)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
