"""The programs that the manual shows."""

import re

from interface import ROOT


def example(page, language):
    """A page's first program in a language, and the text block after it, which is what it prints."""
    return re.search(rf"```{language}\n(.*?)```.*?```text\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL).groups()
