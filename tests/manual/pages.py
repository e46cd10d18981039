"""Finds the commands in the manual's pages."""

import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"^( *)```(\w*)[^\n]*\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
INLINE = re.compile(r"`((?:hexgis|cargo run --) [^`]+)`")
# An indented or untagged block would hide its commands.
STRAY = re.compile(r"^(?: {4,}| *\$ )hexgis .*", re.MULTILINE)


@dataclass
class Command:
    line: int
    text: str
    is_inline: bool = False
    shown: list[str] = field(default_factory=list)


def all_pages():
    listed = subprocess.check_output(["git", "ls-files", "-co", "--exclude-standard", "*.md"], cwd=ROOT, text=True)
    return sorted(page for page in listed.splitlines() if (ROOT / page).exists())


def commands_of(text):
    def line_at(offset):
        return text.count("\n", 0, offset) + 1

    commands = []
    for fence in FENCE.finditer(text):
        indent, language, body = fence.groups()
        assert language not in ("", "bash", "shell"), f"line {line_at(fence.start())}: tag it sh, console or text"
        if language in ("sh", "console"):
            lines = [line.removeprefix(indent) for line in body.splitlines()]
            commands += in_block(lines, line_at(fence.start(3)), "$ " if language == "console" else "")
    prose = FENCE.sub(lambda fence: re.sub(r"[^\n]", " ", fence[0]), text)
    for found in INLINE.finditer(prose):
        commands.append(Command(line_at(found.start()), " ".join(found[1].replace("\\|", "|").split()), is_inline=True))
    commands += [Command(line_at(found.start()), found[0].strip(" $")) for found in STRAY.finditer(prose)]
    return sorted(commands, key=lambda command: command.line)


def in_block(lines, first_line, prompt):
    commands = []
    for number, line in enumerate(lines, first_line):
        if commands and commands[-1].text.endswith("\\"):
            commands[-1].text = commands[-1].text[:-1] + line.strip()
        elif not line.startswith(prompt):
            assert commands, f"line {number}: a console block starts with `$ `"
            commands[-1].shown.append(line)
        elif line.strip() and not line.startswith("#"):
            commands.append(Command(number, line.removeprefix(prompt)))
    return commands


def matches(shown, printed):
    """Whether a command printed what its page shows, in which a line of `...` stands for any lines."""
    lines = "\n".join(shown).rstrip().splitlines()
    pattern = "".join(r"(?:.*\n)*" if line == "..." else re.escape(line.rstrip()) + r" *\n" for line in lines)
    return re.fullmatch(pattern, printed) is not None
