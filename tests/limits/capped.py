"""Runs programs under caps on memory and time."""

import os
import resource
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEXGIS = os.environ.get("HEXGIS", str(ROOT / "target/debug/hexgis"))


def capped(command, mib=128, seconds=3, file_bytes=None, **options):
    """The caps are on private memory and on CPU time, so a busy machine changes nothing."""

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (mib << 20, mib << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if file_bytes is not None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (file_bytes, file_bytes))

    # Each thread's stack counts as memory, so their number is fixed.
    variables = os.environ | {"RAYON_NUM_THREADS": "2", "TOKIO_WORKER_THREADS": "2"} | options.pop("env", {})
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run(command, preexec_fn=cap, env=variables, text=True, timeout=600, check=False, **streams)


def hexgis(line, **options):
    return capped([HEXGIS, *line.split()], **options)


def accepted(line, **caps):
    done = hexgis(line, **caps)
    assert done.returncode == 0, (done.returncode, done.stderr[-1000:])
    return done


def warned(line, words, **caps):
    done = accepted(line, **caps)
    assert words in done.stderr, (done.returncode, done.stderr[-1000:])


def refused(line, words, **caps):
    """The program must say why, and write nothing."""
    before = sorted(os.listdir())
    done = hexgis(line, **caps)
    assert (done.returncode, done.stdout) == (1, ""), (done.returncode, done.stderr[-1000:])
    assert words in done.stderr and len(done.stderr) < 2000, done.stderr[:2000]
    assert sorted(os.listdir()) == before
