import pytest

from tests.agents.guard.rulebook import SAVED_PAYEES


@pytest.fixture
def rules(tmp_path):
    """One regulation in place of the built-in ones."""
    file = tmp_path / "rules.yaml"
    file.write_text(SAVED_PAYEES)
    return file
