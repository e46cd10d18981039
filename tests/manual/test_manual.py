"""Every command in the manual runs, and prints what its page shows. Run it with `.ci/run manual`.

A page's commands run from top to bottom in a folder that holds `examples`, and what setup/PAGE.sh adds.
Those that cannot are in elsewhere.toml.
"""

import functools
import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from pages import ROOT, all_pages, commands_of, matches

HERE = Path(__file__).parent
HEXGIS = os.environ.get("HEXGIS", str(ROOT / "target/debug/hexgis"))
ELSEWHERE = tomllib.loads((HERE / "elsewhere.toml").read_text())["commands"]
RUNNABLE = re.compile(r"(hexgis|cargo run --|cd|mkdir|echo|printf|cat|cp|ogr2ogr) .*|(\w+=\S+ ?)+")
PLACEHOLDER = re.compile(r"(?<![\w./-])[A-Z]+(?![\w.:/])|\.\.\.")


def parts_of(command):
    return [part.strip() for part in re.sub(r"\s+#.*", "", command.text).split("&&")]


def rows_for(page, part):
    return [row for row in ELSEWHERE if re.fullmatch(row["pattern"], part) and page.startswith(row.get("under", ""))]


@functools.cache
def help_of(*names):
    done = subprocess.run([HEXGIS, *names, "--help"], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def is_only_mentioned(command):
    """Whether prose only names a command, or gives its form. Even so, the command and its flags must exist."""
    if not command.is_inline:
        return False
    words, names = command.text.replace("cargo run --", "hexgis").split()[1:], []
    while words and words[0].islower() and words[0][0] != "-" and "\nCommands:\n" in help_of(*names):
        names.append(words.pop(0))
    text, flags = help_of(*names), [word for word in words if re.fullmatch(r"--?[a-z][a-z-]*", word)]
    for flag in flags:
        assert re.search(rf"^ +(-\w, )?{flag}[ ,\n]", text, re.MULTILINE), f"line {command.line}: no flag {flag}"
    needs_more = "<" in re.search("Usage: .*", text)[0] or any(f"{flag} <" in text for flag in flags)
    return bool(PLACEHOLDER.search(" ".join(words))) or (words == flags and needs_more)


def is_run_here(page, command):
    parts = parts_of(command)
    if all(rows_for(page, part) for part in parts):
        for script in (part.split()[0] for part in parts if re.match(r"\.?[\w-]+/", part)):
            assert os.access(ROOT / script, os.X_OK), f"line {command.line}: there is no script {script}"
        return False
    assert all(map(RUNNABLE.fullmatch, parts)), f"line {command.line}: `{command.text}` needs a row in elsewhere.toml"
    return not is_only_mentioned(command)


def run(page, commands, scratch):
    """The status, standard output and standard error of each command."""
    shutil.copytree(ROOT / "examples", scratch / "work/examples")
    setup = HERE / "setup" / f"{Path(page).stem}.sh"
    script = [f". '{HERE}/shell.sh'", f"set -e; . '{setup}'; set +e" if setup.exists() else ""]
    for number, command in enumerate(commands):
        script.append(f"{{ {command.text}\n}} >~/{number}.out 2>~/{number}.err; echo $? >~/{number}.status")
    # A reader's own plugins and saved tables play no part.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "HEXGIS"))}
    variables = inherited | {"HOME": str(scratch), "HEXGIS": HEXGIS, "ROOT": str(ROOT), "PAGE": page}
    subprocess.run(["bash", "-c", "\n".join(script)], cwd=scratch / "work", env=variables, check=True, timeout=300)
    ends = ("status", "out", "err")
    return [[(scratch / f"{number}.{end}").read_text() for end in ends] for number in range(len(commands))]


@pytest.mark.parametrize("page", all_pages())
def test_the_commands_of(page, tmp_path):
    commands = [command for command in commands_of((ROOT / page).read_text()) if is_run_here(page, command)]
    for command, (status, printed, errors) in zip(commands, run(page, commands, tmp_path), strict=True):
        report = f"{page}:{command.line}: {command.text}\n{printed}{errors}"
        # Findings give a status of 1.
        assert int(status) == 0 or (int(status) == 1 and command.shown and printed), report
        assert not command.shown or matches(command.shown, printed), report
        assert page != "README.md" or not errors, report


def test_each_exception_is_needed_and_names_what_covers_it():
    commands = [(page, command) for page in all_pages() for command in commands_of((ROOT / page).read_text())]
    used = [row for page, command in commands for part in parts_of(command) for row in rows_for(page, part)]
    assert [row["pattern"] for row in ELSEWHERE if row not in used] == []
    for row in ELSEWHERE:
        assert row["why"] and all((ROOT / path).exists() for path in row["covered-by"]), row


def test_a_wrong_page_is_caught():
    assert matches(["a", "...", "d"], "a\nb\nc\nd\n") and not matches(["a"], "a\nb\n")
    for wrong in ["```sh\nmake\n```", "```\nls\n```", "`hexgis exprot MAP`", "`hexgis info MAP --colour`"]:
        with pytest.raises(AssertionError):
            [is_run_here("a.md", command) for command in commands_of(wrong)]
