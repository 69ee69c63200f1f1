import json
import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from speedstats import Library
from speedstats.cli.entry import run

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parent.parent / "sample_replays"


@pytest.fixture(scope="session")
def corpus():
    """The folder of real files. If it is named but missing, that is a failure and not a skip."""
    folder = os.environ.get("SPEEDSTATS_CORPUS")
    if not folder:
        pytest.skip("SPEEDSTATS_CORPUS is not set")
    assert Path(folder).is_dir(), f"SPEEDSTATS_CORPUS names no folder: {folder}"
    return Path(folder).resolve()


@pytest.fixture(autouse=True)
def library(tmp_path_factory, monkeypatch):
    """The default library, empty and temporary, so that no test touches the user's own."""
    monkeypatch.setenv("SPEEDSTATS_LIBRARY", str(tmp_path_factory.mktemp("home") / "library"))
    return Library()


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
