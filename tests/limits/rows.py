"""The table of docs/limits.md. A test is given its row's figure, so the two cannot disagree."""

import re

import pytest
from capped import ROOT

UNITS = {"KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30}
TABLE = re.findall(r"^\| (.+?) \| ([\d,]+) ?(\w*) \| .+ \|$", (ROOT / "docs/limits.md").read_text(), re.MULTILINE)
FIGURES = {what: int(number.replace(",", "")) * UNITS.get(unit, 1) for what, number, unit in TABLE}
TESTED = set()


def limit(what):
    """Marks the test of a row, which gets the row's figure as `most`."""
    TESTED.add(what)
    return pytest.mark.parametrize("most", [FIGURES[what]])


def constant(source, name):
    """The figure in the source, for a limit that its message does not name and that is costly to reach from below."""
    setting = rf"\b{name}(?:: \w+ =| =|:) (?:Duration::from_millis)?([\d(][^;,]*)"
    (value,) = re.findall(setting, (ROOT / source).read_text())
    return eval(value, {})
