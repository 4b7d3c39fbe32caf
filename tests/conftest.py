import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of real hands, which is not part of the project."""
    folder = ROOT.parent / "shared"
    if not (folder / "corpus").is_dir():
        assert not os.environ.get("CI"), "CI must have the real hands"
        pytest.skip("the real hands are not beside this checkout")
    return folder
