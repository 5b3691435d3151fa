from tests.app.conftest import cli

__all__ = ["cli"]
