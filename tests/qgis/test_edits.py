"""QGIS edits the exported layers, and the edits come back into the map."""

import json
import os
import subprocess

import pytest
from conftest import ROOT
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsFeature,
    QgsGeometry,
    QgsPointXY,
    QgsVectorFileWriter,
)
from render import open_layer

CONTEXT = QgsCoordinateTransformContext()

MAP = """title: Vale
lat: 49.95
lon: 11.58
spacing: 500m
extent: 0101 to 0504
0102 Woods "Elmwood"
0301 Road, 0301-0302 Road, 0302 Road
0301-0401 River, 0302-0401 River
"""

EXPECTED = {
    ("0102", "Marsh"),
    ("0504", None),
    ("0301-0401", None),
    ("0103-0202", "Stream"),
    ("0103-0203", "Stream"),
    ("0303", "Clear, Trail"),
    ("0403", "Clear, Trail"),
    ("0503", "Clear, Trail"),
    ("0303-0403", "Trail"),
    ("0403-0503", "Trail"),
}


def differences(folder, other, *flags):
    program = os.environ.get("HEXGIS", ROOT / "target/debug/hexgis")
    command = [program, "diff", "vale.hexmap", other, "--places-only", "--json", *flags]
    done = subprocess.run(command, check=False, cwd=folder, capture_output=True, text=True)
    assert done.stdout, done.stderr
    return {(change["place"], change["after"]) for change in json.loads(done.stdout)["changes"]}


def feature_of(layer, name, label):
    of_layer = f" AND layer = '{name}'" if "layer" in layer.fields().names() else ""
    (feature,) = layer.getFeatures(f"label = '{label}'{of_layer}")
    return feature


def add_line(layer, terrain, points):
    feature = QgsFeature(layer.fields())
    feature["terrain"] = terrain
    feature.setGeometry(QgsGeometry.fromPolylineXY(points))
    assert layer.addFeature(feature)


def edit(hexes, hexsides, paths):
    """Changes a hex, deletes a hex and a river, and draws a stream and a trail with an unsteady hand."""

    def near(label, east, north):
        shape = feature_of(hexes, "hexes", label).geometry()
        centre, box = shape.centroid().asPoint(), shape.boundingBox()
        return QgsPointXY(centre.x() + east * box.width(), centre.y() + north * box.height())

    stream = [near("0103", 0.28, 0.43), near("0103", 0.45, -0.06), near("0103", 0.2, -0.55)]
    trail = [near("0303", 0.1, 0.1), near("0403", -0.05, -0.15), near("0503", 0.1, -0.1)]
    assert hexes.startEditing()
    hexes.changeAttributeValue(feature_of(hexes, "hexes", "0102").id(), hexes.fields().indexOf("terrain"), "Marsh")
    hexes.deleteFeature(feature_of(hexes, "hexes", "0504").id())
    assert hexes.commitChanges()
    hexsides.reload()
    assert hexsides.startEditing()
    hexsides.deleteFeature(feature_of(hexsides, "hexsides", "0301-0401").id())
    add_line(hexsides, "Stream", stream)
    assert hexsides.commitChanges()
    paths.reload()
    assert paths.startEditing()
    add_line(paths, "Trail", trail)
    assert paths.commitChanges()


@pytest.mark.parametrize("kind", ["gpkg", "shp", "geojson"])
def test_edits_come_back(kind, hexgis, tmp_path):
    (tmp_path / "vale.hexmap").write_text(MAP)
    hexgis("export", "vale.hexmap", "-o", f"vale.{kind}")
    assert differences(tmp_path, f"vale.{kind}") == set()
    path = tmp_path / f"vale.{kind}"
    if kind == "geojson":
        lines = open_layer(f"{path}|geometrytype=LineString")
        edit(open_layer(f"{path}|geometrytype=Polygon"), lines, lines)
    else:
        names = ["hexes", "hexsides", "paths"]
        edit(*(open_layer(path, n) if kind == "gpkg" else open_layer(tmp_path / f"vale_{n}.shp") for n in names))
    assert differences(tmp_path, f"vale.{kind}") == EXPECTED


def test_a_layer_saved_in_another_crs_comes_back(hexgis, tmp_path):
    (tmp_path / "vale.hexmap").write_text(MAP)
    hexgis("export", "vale.hexmap", "-o", "vale.gpkg")
    hexes = open_layer(tmp_path / "vale.gpkg", "hexes")
    assert hexes.startEditing()
    hexes.changeAttributeValue(feature_of(hexes, "hexes", "0202").id(), hexes.fields().indexOf("terrain"), "Lake")
    options = QgsVectorFileWriter.SaveVectorOptions()
    options.ct = QgsCoordinateTransform(hexes.crs(), QgsCoordinateReferenceSystem("EPSG:32632"), CONTEXT)
    assert QgsVectorFileWriter.writeAsVectorFormatV3(hexes, str(tmp_path / "copy.gpkg"), CONTEXT, options)[0] == 0
    assert differences(tmp_path, "copy.gpkg", "--like", "vale.hexmap") == {("0202", "Lake")}
    lost_sides = {("0301-0302", None), ("0301-0401", None), ("0302-0401", None)}
    assert differences(tmp_path, "copy.gpkg") == {("0202", "Lake")} | lost_sides


def test_exporting_again_keeps_what_qgis_saved(hexgis, tmp_path):
    (tmp_path / "vale.hexmap").write_text(MAP)
    hexgis("export", "vale.hexmap", "-o", "vale.qgz")
    hexes = open_layer(tmp_path / "vale_data.gpkg", "hexes")
    assert hexes.startEditing()
    hexes.changeAttributeValue(feature_of(hexes, "hexes", "0102").id(), hexes.fields().indexOf("terrain"), "Marsh")
    assert hexes.commitChanges()
    # QGIS still has the file open.
    hexgis("export", "vale.hexmap", "-o", "vale.qgz")
    assert differences(tmp_path, "vale_data.edited.gpkg") == {("0102", "Marsh")}
