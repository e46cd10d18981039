import subprocess

import pytest
from interface import FROZEN, HEADER, ROOT, interface, records

RULE_HEADER = ROOT / "crates/hexgis-abi/include/hexgis_rule.h"


def test_the_headers_are_not_stale():
    subprocess.run([ROOT / "crates/hexgis-plugin/build.sh", "headers", "--verify"], check=True)


@pytest.mark.parametrize("header", [HEADER, RULE_HEADER])
@pytest.mark.parametrize("compiler", [["cc", "-xc", "-std=c99"], ["c++", "-xc++", "-std=c++17"]])
def test_a_header_compiles_with_no_warning_and_no_padding(header, compiler):
    flags = ["-Wall", "-Wextra", "-Werror", "-pedantic", "-Wpadded", "-fsyntax-only"]
    subprocess.run([*compiler, *flags, header], check=True)


def test_nothing_that_was_promised_has_changed_and_all_that_is_offered_is_promised():
    promised, offered = set((ROOT / "tests/abi/interface.txt").read_text().splitlines()), set(interface())
    assert promised - offered == set(), "this breaks programs that are built against an earlier header"
    assert offered - promised == set(), "promise the additions: python3 tests/abi/interface.py >tests/abi/interface.txt"


def test_all_of_version_1_is_still_offered():
    assert set(interface(FROZEN / "hexgis.h")) - set(interface()) == set()


def test_every_record_can_grow_but_the_few_that_are_whole():
    fixed = {name for name, body in records().items() if "struct_size" not in body and "reserved" not in body}
    assert fixed == {"HexgisPoint", "HexgisCell", "HexgisKnown", "HexgisVertex"}
