"""Times exports from 1,600 hexes to ten million. Run it with tests/benchmarks/run scale."""

import sys
import tempfile
from pathlib import Path

from timing import median, write_map

FORMATS = {"GeoJSON": "geojson", "Shapefile": "shp", "GeoPackage": "gpkg"}


def large_maps(hexgis: str, source: Path) -> None:
    print(f"| Hexes | Loading alone | {' | '.join(FORMATS)} |\n|---|---|---|---|---|")
    for side in (317, 1000, 3163):
        # Ten million hexes of 100 m fit in one UTM zone.
        write_map(source, side, metres=100)
        exports = [["export", source, "--layers", "hexes", "-o", f"out.{ending}"] for ending in FORMATS.values()]
        costs = [median(3, hexgis, *words) for words in [["info", source], *exports]]
        figures = [f"{cost} ({cost.cpu / side**2 * 1e6:.2f} µs)" for cost in costs]
        print(f"| {side**2:,} | {' | '.join(figures)} |", flush=True)


def small_map(hexgis: str, source: Path) -> None:
    write_map(source, 40)
    formats = {**FORMATS, "QGIS project": "qgz"}
    times = [median(21, hexgis, "export", source, "-o", f"out.{ending}").wall for ending in formats.values()]
    print(f"\n| 40 by 40 | {' | '.join(formats)} |\n|---|---|---|---|---|")
    print(f"| Wall time | {' | '.join(f'{time * 1e3:.0f} ms' for time in times)} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        large_maps(sys.argv[1], Path(folder) / "map.hexmap")
        small_map(sys.argv[1], Path(folder) / "map.hexmap")
