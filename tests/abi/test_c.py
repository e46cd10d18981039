import os
import shutil
import subprocess
import sys

import pytest
from interface import FROZEN, ROOT, functions
from manual import example
from questions import assert_agrees_with_rust

HOSTS = ROOT / "examples/hosts"
STRICT = ["-std=c99", "-Wall", "-Wextra", "-Werror", "-pedantic"]
VALGRIND = ["valgrind", "-q", "--error-exitcode=9", "--leak-check=full", "--errors-for-leak-kinds=all"]
PRINTED = (ROOT / "tests/abi/hosts.txt").read_text()


def output(*command, **options):
    return subprocess.check_output(command, text=True, **options)


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    """A bundle that has been moved, as a user's would be."""
    return shutil.copytree(ROOT / "target/bundle", tmp_path_factory.mktemp("moved") / "hexgis")


def compiled(source, bundle, folder):
    flags = output(
        "pkg-config", "--cflags", "--libs", "hexgis", env={**os.environ, "PKG_CONFIG_PATH": bundle / "lib/pkgconfig"}
    )
    output("cc", *STRICT, source, *flags.split(), "-o", folder / "program")
    return folder / "program"


def test_the_library_exports_what_the_header_declares_and_no_more(bundle):
    symbols = output("nm", "-D", "--defined-only", "--format=just-symbols", bundle / "lib/libhexgis.so")
    assert set(symbols.split()) == set(functions())


def test_the_c_host_is_clean_under_valgrind(bundle, tmp_path):
    assert output(*VALGRIND, compiled(HOSTS / "host.c", bundle, tmp_path)) == PRINTED


def test_cmake_links_both_libraries(bundle, tmp_path):
    output("cmake", "-S", HOSTS, "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={bundle}")
    output("cmake", "--build", tmp_path)
    assert output(tmp_path / "host") == output(tmp_path / "host-static") == PRINTED
    assert "libhexgis" not in output("ldd", tmp_path / "host-static")


def test_the_python_host(bundle):
    assert output(sys.executable, HOSTS / "host.py", bundle / "lib/libhexgis.so") == PRINTED


def test_c_gives_the_answers_of_rust_and_is_clean_under_valgrind(bundle, tmp_path):
    assert_agrees_with_rust([*VALGRIND, compiled(ROOT / "tests/abi/vectors.c", bundle, tmp_path)])


def test_a_client_of_version_1_still_works(bundle, tmp_path):
    # The header beside the source is the one that the compiler finds first.
    output(*VALGRIND, compiled(FROZEN / "client.c", bundle, tmp_path))


def test_the_manuals_program_prints_what_it_says(bundle, tmp_path):
    source, printed = example("c-abi.md", "c")
    (tmp_path / "move.c").write_text(source)
    assert output(compiled(tmp_path / "move.c", bundle, tmp_path)) == printed
    output("cc", "move.c", f"-I{bundle}/include", bundle / "lib/libhexgis.a", "-lm", "-o", "move", cwd=tmp_path)
    assert output(tmp_path / "move") == printed
