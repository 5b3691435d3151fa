"""A Ray cluster of two nodes on loopback. Run as a program, this module is that cluster."""

import json
import os
import secrets
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from tests.app.commands import Command

PRIVATE = "not-on-the-nodes"
"""Nodes cannot import from a folder that holds a file of this name."""

# Ray puts the driver's working folder on its workers' path, which on one machine would hide any fault in shipping.
_SITE = f"""
import importlib.machinery, os, sys

def hide(folder):
    if not os.path.exists(os.path.join(folder, {PRIVATE!r})):
        raise ImportError
    return importlib.machinery.FileFinder(folder)

sys.path_hooks.insert(0, hide)
if os.path.exists(quirk := os.path.join(os.path.dirname(__file__), "quirk.py")):
    exec(open(quirk).read())
"""


def _environment(home):
    """Even with usage statistics off, Ray asks cloud metadata servers where it is unless it finds a bootstrap file,
    and posts one report unless its URL is none. It learns its own address through an outside one, unless it is told
    to stay on this machine.
    """
    (home / "ray_bootstrap_config.yaml").write_text("max_workers: 1\n")
    return {
        "HOME": str(home),
        "RAY_TMPDIR": str(home),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_USAGE_STATS_REPORT_URL": "nowhere",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": secrets.token_hex(32),
    }


@contextmanager
def two_nodes():
    """`env` is for drivers. `sites[node]` is first on that node's path, and its `quirk.py` runs in each new worker."""
    with tempfile.TemporaryDirectory(prefix="tg", dir="/tmp", ignore_cleanup_errors=True) as name:  # sockets' paths
        home = Path(name)
        env, sites = _environment(home), {node: home / node for node in ("head", "other")}
        for site in sites.values():
            site.mkdir()
            (site / "sitecustomize.py").write_text(_SITE)
        root = {"PYTHONPATH": str(Path(__file__).parents[2])}
        with Command("-m", __name__, program=sys.executable, env=env | root, cwd=home) as cluster:
            cluster.reaches((home / "up.json").exists)
            yield SimpleNamespace(pid=cluster.pid, env=env, sites=sites, **json.loads((home / "up.json").read_text()))


def _serve():
    """`ray start` adds no second node when told to stay on this machine; `cluster_utils` is Ray's way to have one."""
    from ray.cluster_utils import Cluster

    cluster, raylets, tests = Cluster(), {}, os.getppid()
    for name in ("head", "other"):
        os.environ.update(NODE=name, PYTHONPATH=os.path.abspath(name))
        node = cluster.add_node(
            num_cpus=1, node_ip_address="127.0.0.1", include_dashboard=False, dashboard_agent_listen_port=0
        )
        raylets[name] = node.all_processes["raylet"][0].process.pid
    Path("up").write_text(json.dumps({"address": cluster.address, "raylets": raylets}))
    os.rename("up", "up.json")
    while os.getppid() == tests:
        time.sleep(1)


if __name__ == "__main__":
    _serve()
