import itertools
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.agents.server import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
_STORES = itertools.count()


@pytest.fixture(autouse=True, scope="session")
def _ctrl_c_is_heard():
    """A shell's background job ignores SIGINT, and so would every process that a test starts."""
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _no_hosted_models(monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL", "OPENAI_API_BASE", "ANTHROPIC_API_KEY", "LANGSMITH_TRACING"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def default_store(monkeypatch, tmp_path_factory):
    """A file of the test's own, where commands without `--store` write."""
    path = tmp_path_factory.getbasetemp() / "stores" / f"{next(_STORES)}.db"
    monkeypatch.setenv("TRUSTGYM_STORE", str(path))
    return path


@pytest.fixture
def server():
    server = Server()
    yield server
    server.close()
