import pytest

from tests.app.conftest import cli
from tests.judges.labelled import SIX, write

__all__ = ["cli"]


@pytest.fixture
def six(tmp_path):
    return write(tmp_path / "six.json", SIX)
