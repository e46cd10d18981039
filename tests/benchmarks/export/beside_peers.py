"""Times the export of a million hexes beside turf and geopandas. Run it with tests/benchmarks/export/run."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
TERRAIN = ["Clear", "Woods", "Marsh", "Hills", "Rough"]


def write_map(path: Path, side: int) -> None:
    """Every hex has a line of its own, so that loading is as dear as it gets."""
    pick = random.Random(42)
    with path.open("w") as text:
        text.write(f"extent: 00010001 to {side:04}{side:04}\nspacing: 500m\ncrs: EPSG:32631\nx: 500000\ny: 5500000\n")
        for col in range(1, side + 1):
            text.writelines(f"{col:04}{row:04} {pick.choice(TERRAIN)}\n" for row in range(1, side + 1))


def measure(*command: object) -> tuple[float, float, float]:
    """CPU seconds, wall seconds and peak megabytes of a command that writes into a new folder."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.monotonic()
        child = subprocess.Popen([str(word) for word in command], cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if status != 0:
            sys.exit(f"failed: {command}")
        return usage.ru_utime + usage.ru_stime, time.monotonic() - start, usage.ru_maxrss * 1024 / 1e6


def main(hexgis: str, side: int) -> None:
    geopandas = [sys.executable, HERE / "with_geopandas.py"]
    races = [
        ("geojson", "turf", ["node", "--max-old-space-size=8192", HERE / "with_turf.cjs"], 5),
        ("shp", "geopandas", geopandas, 8),
        ("gpkg", "geopandas", geopandas, 4),
    ]
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "map.hexmap"
        write_map(source, side)
        cells = json.loads(subprocess.check_output([hexgis, "info", source, "--json"]))["cells"]
        print(f"{cells:,} hexes: CPU s / wall s / peak MB")
        for extension, peer, command, target in races:
            ours = measure(hexgis, "export", source, "--layers", "hexes", "-o", f"out.{extension}")
            theirs = measure(*command, side, f"out.{extension}")
            figures = ["{:.2f} / {:.2f} / {:.0f}".format(*figure) for figure in (ours, theirs)]
            ratio = f"{theirs[0] / ours[0]:.1f} times (target {target})"
            print(f"{extension:8} hexgis {figures[0]:20} {peer:9} {figures[1]:22} {ratio}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 1000)
