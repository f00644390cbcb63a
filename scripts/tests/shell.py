"""Runs the project's scripts as a user would."""

import os
import subprocess


def shell(script: str, **variables: str) -> subprocess.CompletedProcess[str]:
    """Runs bash with `scripts/lib/env.sh` loaded, and stops at the first failure."""
    command = ["bash", "-euo", "pipefail", "-c", f"source scripts/lib/env.sh\n{script}"]
    env = os.environ | variables
    return subprocess.run(command, env=env, text=True, capture_output=True, check=False)


def output(script: str, **variables: str) -> str:
    """What a script that must succeed prints."""
    done = shell(script, **variables)
    assert done.returncode == 0, f"{script} failed:\n{done.stdout}{done.stderr}"
    return done.stdout.strip()
