import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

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
