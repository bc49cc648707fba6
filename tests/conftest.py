import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data():
    """The folder of benchmark corpora, archives, reference runs and treebanks."""
    folder = os.environ.get("KEYSIFT_DATA")
    if not folder:
        pytest.skip("set KEYSIFT_DATA to the benchmark data folder")
    return Path(folder).resolve()
