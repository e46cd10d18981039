"""Size limits and accidents, through the real program. Run them with `.ci/run limits`."""

import pytest


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HEXGIS_PLUGINS", str(tmp_path / "plugins"))
    monkeypatch.delenv("RUST_BACKTRACE", raising=False)
