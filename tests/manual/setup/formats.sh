cp "$SHARED_DATA/maps/worldographer/2017-1.77-1.0-merge-02.wxx" realm.wxx
cp "$SHARED_DATA/maps/wesnoth/00_Tutorial.map" island.map
