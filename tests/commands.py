"""Runs the command line: in this process for speed, or in its own where that is the point."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pyarrow.parquet as pq
from typer.testing import CliRunner

from studaudit.cli import app
from studaudit.simulation import Plan, Session

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "sample_histories"
PROGRAM = [sys.executable, "-m", "studaudit"]


class Ended(NamedTuple):
    code: int
    out: str
    error: str


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    return Ended(result.exit_code, result.stdout, result.stderr)


def run_apart(*arguments, **options):
    command = [*PROGRAM, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    return Ended(done.returncode, done.stdout, done.stderr)


def simulated(hands, **plan):
    return "".join(dealt.text for dealt in Session(Plan(hands, **plan)))


def tables(folder):
    return {path.stem: pq.read_table(path) for path in Path(folder).glob("*.parquet")}
