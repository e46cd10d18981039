hexgis export examples/aldermoor.hexmap -o realm.hexmap
hexgis new --cols 4 --rows 3 --spacing 24mi -o world.hexmap
for board in a b c; do cp "$SHARED_DATA/maps/megamek/16x17_River_Valley.board" $board.board; done
echo '0102 Woods, 0301-0401 River, 0402 Clear' >draft.hexmap
echo '0102 Marsh "Elm Fen", 0402 Clear' >edited.hexmap
hexgis export edited.hexmap -o edited.gpkg
