"""The first program inside the sandbox. It gives up its rights, unpacks the project, and becomes the generated one.

Its source is handed to an isolated Python, so it can import only the standard library.
"""

import json
import os
import sys


def launch() -> None:
    import resource

    order = json.load(sys.stdin)
    if os.getuid() == 0:  # the kernel holds root to no limit on processes
        os.setgroups([])
        os.setgid(order["user"])
        os.setuid(order["user"])
    os.mkdir("/tmp/project")
    os.chdir("/tmp/project")
    for name, content in order["files"].items():
        os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
        with open(name, "w", encoding="utf-8") as file:
            file.write(content)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for name, most in order["limits"].items():
        kind = getattr(resource, name)
        hard = resource.getrlimit(kind)[1]
        resource.setrlimit(kind, (most if hard == resource.RLIM_INFINITY else min(most, hard),) * 2)
    os.execve(sys.executable, [sys.executable, *order["arguments"]], order["environment"])


if __name__ == "__main__":
    launch()
