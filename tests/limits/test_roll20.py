"""The built Roll20 script, in the stand-in for Roll20's sandbox."""

import json
from pathlib import Path

from capped import capped
from rows import constant, limit

REFUSAL = "That did not work"


def replies(*commands):
    """What the script answers to each command, which is given with a number of tokens selected."""
    done = capped(["node", Path(__file__).with_name("roll20.mjs"), json.dumps(commands)], mib=512, seconds=10)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def holds_exactly(most, words, command):
    at, past = replies(command(most), command(most + 1))
    assert REFUSAL not in at and REFUSAL in past and words in past


@limit("A chat command")
def test_command(most):
    holds_exactly(most, "too long", lambda n: ("!hexgis" + "where".rjust(n - len("!hexgis")), 1))


@limit("Selected tokens")
def test_tokens(most):
    holds_exactly(most, f"at most {most}", lambda n: ("!hexgis where", n))


@limit("An area's size")
def test_size(most):
    holds_exactly(most, f"keep to {most} cells", lambda n: (f"!hexgis area circle {5 * n}", 1))


@limit("Pieces of an area's outline")
def test_pieces(most):
    assert "too many pieces" in replies(("!hexgis area ring 300 width=2 coverage=centre", 1))[0]
    assert constant("plugins/roll20/src/drawing.ts", "MOST_RINGS") == most
