"""The ABI as lines of text: each constant, each record's size and fields, and each function.

Run it to print them. interface.txt holds those that have been promised.
"""

import re
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
HEADER = ROOT / "crates/hexgis-plugin/include/hexgis.h"
FROZEN = ROOT / "tests/abi/frozen/v1"


def declarations(header):
    return re.sub(r"//.*|\b(extern|struct) (?=[A-Za-z])", "", header.read_text())


def functions(header=HEADER):
    """Each function's name and type, without the names of its parameters."""
    found = re.findall(r"^(\w[\w *]*?)(hexgis_\w+)\(([^)]*)\);", declarations(header), re.MULTILINE)
    types = {
        name: [re.sub(r"(?<=[ *])\w+$", "", it.strip()).strip() for it in given.split(",")] for _, name, given in found
    }
    return {name: f"{result}{name}({', '.join(types[name])})" for result, name, _ in found}


def records(header=HEADER):
    return dict(re.findall(r"typedef (\w+) \{([^}]*)\}", declarations(header)))


def layouts(header):
    """Sizes and offsets, as the C compiler lays them out. Reserved room is no promise, since fields will take it."""
    lines = []
    for record, body in records(header).items():
        if "struct_size" not in body:
            lines.append(f'printf("{record} is %zu bytes\\n", sizeof({record}));')
        for kind, field in re.findall(r"(\w+) (?!reserved)(\w+);", body):
            lines.append(f'printf("{record}.{field} is {kind} at %zu\\n", offsetof({record}, {field}));')
    source = f'#include <stddef.h>\n#include <stdio.h>\n#include "{header}"\nint main(void) {{ {"".join(lines)} }}'
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cc", "-xc", "-", "-o", f"{folder}/layouts"], input=source, text=True, check=True)
        return subprocess.check_output([f"{folder}/layouts"], text=True).splitlines()


def interface(header=HEADER):
    constants = re.findall(r"#define (HEXGIS_(?!VERSION)\w+[( ].+)", declarations(header))
    return [*constants, *layouts(header), *functions(header).values()]


if __name__ == "__main__":
    print("\n".join(interface()))
