"""The programs that the manual shows."""

import re

from interface import ROOT


def example(page, language):
    """A page's first program in a language, and the text block after it, which is what it prints."""
    text = (ROOT / "docs" / page).read_text()
    return re.search(rf"```{language}\n(.*?)```.*?```text\n(.*?)```", text, re.DOTALL).groups()
