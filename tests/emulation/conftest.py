import json

import pytest

from tests.app.conftest import cli
from tests.emulation.stand_ins import CASES, TOOLKITS

__all__ = ["cli"]


@pytest.fixture
def files(tmp_path):
    """The flags that name the cases and their toolkits."""
    cases, toolkits = tmp_path / "cases.json", tmp_path / "toolkits.json"
    cases.write_text(json.dumps(CASES))
    toolkits.write_text(json.dumps(TOOLKITS))
    return cases, "--toolkits", toolkits
