import json
from dataclasses import dataclass

import pytest

from speedstats.cli.entry import run


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def errors(self):
        return [line for line in self.err.splitlines() if line.startswith("error: ")]


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command line in this process. A fault in speedstats is raised, not summed up."""
    monkeypatch.setenv("SPEEDSTATS_DEBUG", "1")

    def invoke(*args):
        status = run([str(arg) for arg in args])
        return Outcome(status, *capsys.readouterr())

    return invoke
