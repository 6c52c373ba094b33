"""Runs the real command in its own process."""

import csv
import io
import subprocess
import sys

COMMAND = [sys.executable, "-m", "genonym_services"]


def genonym(*arguments, status=0, **options):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", timeout=300, **options
    )
    assert done.returncode == status, done.stderr
    return done


def error_line(*arguments, **options):
    """The single line that a failing command prints."""
    (line,) = genonym(*arguments, status=1, **options).stderr.splitlines()
    return line


def exports(db):
    return [genonym("export", table, "--db", db).stdout for table in ("pairs", "evidence")]


def rows(tsv):
    return list(csv.DictReader(io.StringIO(tsv), delimiter="\t"))
