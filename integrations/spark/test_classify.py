"""Holds the job to the command line. It needs pageclass and spark-submit on the PATH."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from classify import Command

HERE = Path(__file__).resolve().parent
FIXTURES = sorted((HERE.parents[1] / "testdata" / "pages").glob("*.html"))


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))


class JobTest(InFolder):
    def setUp(self) -> None:
        super().setUp()
        pages = [json.dumps({"html": page.read_text("utf-8")}, ensure_ascii=False) for page in FIXTURES]
        lines = [*pages, "", "not JSON", '{"id":"own"}', *pages]
        (self.folder / "pages").mkdir()
        for name, line_end in {"a.jsonl": "\n", "б 2.jsonl": "\r\n"}.items():
            (self.folder / "pages" / name).write_bytes(line_end.join(lines).encode())

    def run_here(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        environment = {**os.environ, "SPARK_LOCAL_IP": "127.0.0.1", "LC_ALL": "C.UTF-8"}
        return subprocess.run(arguments, cwd=self.folder, env=environment, capture_output=True, encoding="utf-8", check=False)

    def submit(self, *flags: str) -> subprocess.CompletedProcess[str]:
        return self.run_here(
            "spark-submit",
            *("--master", "local-cluster[2,1,1024]"),
            *("--conf", "spark.ui.enabled=false"),
            *("--conf", "spark.sql.files.maxPartitionBytes=40k"),
            *(str(HERE / "classify.py"), "pages", "out", *flags),
        )

    def test_rows_are_the_command_lines(self) -> None:
        job = self.submit()
        self.assertEqual(job.returncode, 0, job.stdout + job.stderr)
        parts = list((self.folder / "out").glob("part-*"))
        self.assertGreater(len(parts), 2, "each file is split")
        expected = self.run_here("pageclass", "classify", "pages").stdout.splitlines()
        self.assertEqual(len(expected), 2 * (2 * len(FIXTURES) + 2))
        self.assertCountEqual([row for part in parts for row in part.read_text("utf-8").splitlines()], expected)

    def test_model_that_fails_to_load_fails_the_job(self) -> None:
        job = self.submit("--model", str(FIXTURES[0]))
        self.assertNotEqual(job.returncode, 0)
        self.assertIn("before its input did", job.stdout + job.stderr)
        self.assertFalse((self.folder / "out" / "_SUCCESS").exists())


class CommandTest(InFolder):
    def classify(self) -> list[str]:
        return list(Command([], str(self.folder)).classify([b"{}", b"{}"]))

    def test_missing_command_raises(self) -> None:
        self.assertRaises(FileNotFoundError, self.classify)

    def test_command_that_ends_early_raises(self) -> None:
        stand_in = self.folder / "pageclass"
        for ending in ("exit 0", "exit 1", "kill -KILL $$"):
            with self.subTest(ending):
                stand_in.write_text(f"#!/bin/sh\necho '{{}}'\n{ending}\n")
                stand_in.chmod(0o755)
                self.assertRaises(RuntimeError, self.classify)
