import importlib
from pathlib import Path

from capped import ROOT
from rows import FIGURES, TESTED


def test_every_row_has_a_test():
    for module in Path(__file__).parent.glob("test_*.py"):
        importlib.import_module(module.stem)
    lines = (ROOT / "docs/limits.md").read_text().splitlines()
    rows = [line.split(" | ")[0][2:] for line in lines if line.startswith("| ") and not line.startswith("| **")][1:]
    assert rows == list(FIGURES) and set(rows) == TESTED
