cp examples/sample/{rivers,roads}.geojson .
cp examples/sample/places.geojson towns.geojson
ogr2ogr landcover.shp examples/sample/landcover.geojson -sql 'SELECT cover AS kind FROM landcover'
gdal_translate -q examples/sample/elevation.asc dem.tif

# An invented town, moved to the page's valley, and level ground under it.
sed 's/lat="46\./lat="50./; s/lon="-24\.0/lon="11.50/; s/lon="-23\.9/lon="11.5/' "$ROOT/tests/qgis/town.osm" >valley.osm
osmium cat valley.osm -o valley.osm.pbf
for tile in N49E011 N50E011; do
  head -c $((1201 * 1201 * 2)) /dev/zero >$tile.hgt
  python3 -m zipfile -c $tile.hgt.zip $tile.hgt
done
