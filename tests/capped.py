"""Running code in a process of its own, under a cap on memory and on processor time."""

import os
import subprocess
import sys

MEMORY = 1 << 30
SECONDS = 20
"""Of processor time, which a busy machine does not use up. Starting Python and importing take about two."""

_CAPS = f"""import resource
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY}, {MEMORY}))
resource.setrlimit(resource.RLIMIT_CPU, ({SECONDS}, {SECONDS}))
"""


def capped(code, *args):
    """What `code` prints, with `args` as `sys.argv[1:]`. The test fails if it raises or reaches a cap."""
    # NumPy reserves address space for a thread on each core.
    env = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    done = subprocess.run([sys.executable, "-c", _CAPS + code, *args], capture_output=True, text=True, env=env)
    assert done.returncode == 0, f"exit status {done.returncode}\n{done.stdout[-1000:]}\n{done.stderr[-3000:]}"
    return done.stdout
