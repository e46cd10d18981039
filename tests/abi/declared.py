"""The JavaScript package's API: what its entry points declare, without comments.

Run it to print that. declared.txt holds what has been promised.
"""

import json
import re

from interface import ROOT

PACKAGE = ROOT / "plugins/js"


def declared():
    exports = json.loads((PACKAGE / "package.json").read_text())["exports"]
    waiting = {re.search(r"([\w-]+)\.js$", file)[1] for file in exports.values() if file.endswith(".js")}
    files = {}
    while waiting:
        name = waiting.pop()
        files[name] = re.sub(r" */\*\*.*?\*/\n", "", (PACKAGE / f"dist/{name}.d.ts").read_text(), flags=re.DOTALL)
        waiting |= set(re.findall(r'from "\./([\w-]+)\.js"', files[name])) - set(files)
    entries = "".join(f"{name}: {file}\n" for name, file in exports.items())
    return entries + "".join(f"\n// {name}.d.ts\n{text}" for name, text in sorted(files.items()))


if __name__ == "__main__":
    print(declared(), end="")
