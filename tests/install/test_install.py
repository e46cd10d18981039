"""The program, installed outside the checkout as a user would, from the packages and from a git URL.

Only the workspace's own crates are compiled: the debug profile finds their dependencies built in target/.
"""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import tarfile
import tomllib
import urllib.request
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MANIFEST = (ROOT / "Cargo.toml").read_text()
VERSION = tomllib.loads(MANIFEST)["workspace"]["package"]["version"]
CRATES = sorted(path.parent.name for path in ROOT.glob("crates/*/Cargo.toml"))


def cargo(*arguments, folder):
    """What is built on the way goes in the checkout's target/, but none of its programs is replaced."""
    settings = {"BUILD_BUILD_DIR": ROOT / "target", "TARGET_DIR": folder / "target", "INCREMENTAL": "0"}
    environment = {**os.environ, **{f"CARGO_{key}": value for key, value in settings.items()}}
    subprocess.run(["cargo", *arguments], cwd=folder, env=environment, check=True)


def installed(*source, folder):
    cargo("install", "--locked", "--debug", "--root", folder / "root", *source, folder=folder)
    return folder / "root/bin/hexgis"


def assert_exports_a_map(hexgis, home):
    def run(*arguments):
        return json.loads(subprocess.check_output([hexgis, *arguments, "--json"], cwd=home, env={"HOME": home}))

    (home / "ford.hexmap").write_text("0101 Clear\n0102 Woods\n0301 Road, 0301-0302 Road, 0302 Road\n")
    for file in ["ford.qgz", "ford.gpkg", "ford.png"]:
        run("export", "ford.hexmap", "-o", file)
    assert sqlite3.connect(home / "ford.gpkg").execute("select count(*) from hexes").fetchone() == (6,)
    assert any(name.endswith(".qgs") for name in zipfile.ZipFile(home / "ford.qgz").namelist())
    assert (home / "ford.png").read_bytes().startswith(b"\x89PNG")
    assert len(run("area", "--rules", "pf2e", "--shape", "burst", "--size", "20")["cells"]) == 44


def assert_serves_the_table(hexgis, home):
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    command = [hexgis, "table", "--no-open", "--port", "0"]
    with subprocess.Popen(command, cwd=home, env={"HOME": home}, stdout=subprocess.PIPE, text=True) as table:
        try:
            link = re.search(r"http://127\.0\.0\.1:\S+", table.stdout.readline())[0]
            page = fetch(link, timeout=30)
            assert b"page/main.js" in page.read()
            script = fetch(f"{page.url}page/main.js", timeout=30)
            assert script.read() == (ROOT / "crates/hexgis-table/page/main.js").read_bytes()
        finally:
            table.kill()


def assert_works(hexgis, home):
    home.mkdir()
    assert_exports_a_map(hexgis, home)
    assert_serves_the_table(hexgis, home)


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    """Each package, unpacked."""
    folder = tmp_path_factory.mktemp("packages")
    # Cargo's own verification builds each package with other features, and so most dependencies again.
    options = ["--workspace", "--no-verify", "--allow-dirty", "--locked", "--quiet"]
    cargo("package", *options, "--manifest-path", ROOT / "Cargo.toml", folder=folder)
    for crate in CRATES:
        with tarfile.open(folder / f"target/package/{crate}-{VERSION}.crate") as package:
            package.extractall(folder, filter="data")
    # A package's files all have one old date, by which cargo would take an earlier run's build for fresh.
    for path in folder.rglob("*"):
        os.utime(path)
    return {crate: folder / f"{crate}-{VERSION}" for crate in CRATES}


@pytest.mark.parametrize("crate", CRATES)
def test_a_package_has_its_licences_and_metadata_and_pins_its_siblings(packages, crate):
    for file in ["LICENSE-MIT", "LICENSE-APACHE", "README.md"]:
        assert (packages[crate] / file).read_bytes() == (ROOT / file).read_bytes()
    manifest = tomllib.loads((packages[crate] / "Cargo.toml").read_text())
    assert all(manifest["package"][key] for key in ["description", "keywords", "categories", "rust-version"])
    assert {it["version"] for name, it in manifest["dependencies"].items() if name in CRATES} <= {f"={VERSION}"}
    for font in packages[crate].rglob("*.ttf"):
        assert "OFL-1.1" in manifest["package"]["license"]
        assert "SIL Open Font License" in font.with_name("LICENSE.txt").read_text()


def test_it_installs_from_the_packages(packages, tmp_path):
    # A workspace of the unpacked packages stands in for the registry, with the checkout's profiles and versions.
    folder = packages["hexgis-cli"].parent
    patches = "".join(f'{crate}.path = "{path.name}"\n' for crate, path in packages.items())
    members = f'[workspace]\nresolver = "3"\nmembers = {[path.name for path in packages.values()]}\n'
    (folder / "Cargo.toml").write_text(f"{members}[patch.crates-io]\n{patches}{MANIFEST[MANIFEST.index('[profile') :]}")
    shutil.copy(ROOT / "Cargo.lock", folder)
    cargo("update", "--workspace", "--quiet", folder=folder)
    hexgis = installed("--path", packages["hexgis-cli"], folder=folder)
    # The program uses every package but this one. As a shared library it would overwrite the checkout's own.
    manifest = packages["hexgis-plugin"] / "Cargo.toml"
    manifest.write_text(re.sub(r"crate-type = \[[^]]*\]", "", manifest.read_text()))
    cargo("build", "--locked", "-p", "hexgis-cli", "-p", "hexgis-plugin", folder=folder)
    assert_works(hexgis, tmp_path / "home")


def test_it_installs_from_a_git_url(tmp_path):
    assert_works(installed("--git", ROOT.as_uri(), "hexgis-cli", folder=tmp_path), tmp_path / "home")
