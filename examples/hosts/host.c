// Snaps, measures and lays a fireball from C. After crates/hexgis-plugin/build.sh:
//   cc examples/hosts/host.c -Itarget/bundle/include target/bundle/lib/libhexgis.a -lm -o host && ./host
#include <stdio.h>
#include <stdlib.h>

#include "hexgis.h"

static HexgisBoard *board;

static void report(void) {
    char message[256] = "";
    hexgis_message(board, message, sizeof message, NULL);
    printf("refused: %s\n", message);
}

static void must(HexgisStatus status) {
    if (status == HEXGIS_OK) return;
    report();
    exit(1);
}

int main(void) {
    if (hexgis_version() >> 16 != HEXGIS_VERSION >> 16) return 1;
    must(hexgis_board_new(&board));
    must(hexgis_set_rules(board, HEXGIS_TEXT("pf2e")));
    HexgisGrid grid = {.struct_size = sizeof grid, .spacing = 70};
    must(hexgis_set_grid(board, &grid));
    HexgisToken tokens[] = {{.id = 1, .at = {315, 105}}, {.id = 2, .at = {525, 105}}};
    must(hexgis_set_tokens(board, tokens, 2));

    HexgisSnap snap = {.struct_size = sizeof snap, .to = HEXGIS_SNAP_ORIGIN, .shape = HEXGIS_SHAPE_CIRCLE};
    HexgisPoint pointer = {130, 95};
    HexgisSnapped rest;
    must(hexgis_snap(board, &snap, &pointer, 1, &rest));
    printf("130,95 snaps to the corner %g,%g\n", rest.point.x, rest.point.y);

    HexgisWaypoint path[] = {{.at = {35, 35}}, {.at = {245, 245}}};
    HexgisMeasurement total = {.struct_size = sizeof total};
    must(hexgis_measure(board, NULL, path, 2, &total, HEXGIS_NO_LIST, HEXGIS_NO_LIST));
    printf("three squares diagonally are %g ft\n", total.cost);

    // Ask how many cells there are, make room, and ask again.
    HexgisTemplate burst = {.struct_size = sizeof burst, .shape = HEXGIS_SHAPE_CIRCLE, .size = 20, .origin = rest.point};
    uint32_t count, caught[2], caught_count;
    HexgisStatus sized = hexgis_area(board, &burst, NULL, 0, &count);
    if (sized != HEXGIS_TOO_SMALL) must(sized);
    HexgisCell *cells = malloc(count * sizeof *cells);
    must(hexgis_lay(board, &burst, cells, count, &count, HEXGIS_NO_LIST, caught, 2, &caught_count));
    printf("a 20 ft burst covers %u squares and catches %u of 2 tokens\n", count, caught_count);
    free(cells);

    if (hexgis_set_rules(board, HEXGIS_TEXT("pf2")) != HEXGIS_OK) report();
    hexgis_board_free(board);
    return 0;
}
