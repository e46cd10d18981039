// A program that asks something of every capability. It prints each check that fails, and exits with 1 if any does.
#include <stdio.h>

#include "hexgis.h"

static HexgisBoard *board;
static int failed;

static void check(int holds, int line) {
    if (holds) return;
    char message[512] = "";
    hexgis_message(board, message, sizeof message, NULL);
    fprintf(stderr, "line %d fails; the last message is: %s\n", line, message);
    failed = 1;
}
#define CHECK(holds) check(holds, __LINE__)
#define OK(call) CHECK((call) == HEXGIS_OK)
#define SIZED(type, ...) (&(type){.struct_size = sizeof(type), __VA_ARGS__})
#define LIST(items, count) items, sizeof items / sizeof *items, &count

static void grid(void) {
    OK(hexgis_set_rules(board, HEXGIS_TEXT("pf2e")));
    OK(hexgis_set_grid(board, SIZED(HexgisGrid, .kind = HEXGIS_GRID_SQUARE, .spacing = 70)));
    HexgisCell cell;
    OK(hexgis_cells_at(board, &(HexgisPoint){100, 150}, 1, &cell));
    char text[16];
    uint32_t length;
    OK(hexgis_label(board, &cell, LIST(text, length)));
    CHECK(cell.x == 1 && cell.y == 2 && !strcmp(text, "0102"));
    OK(hexgis_setting(board, HEXGIS_TEXT("unit"), LIST(text, length)));
    CHECK(!strcmp(text, "\"ft\""));
    HexgisSnapped rest;
    OK(hexgis_snap(board, SIZED(HexgisSnap, .points = HEXGIS_POINTS_CORNERS), &(HexgisPoint){130, 95}, 1, &rest));
    CHECK(rest.snapped && rest.point.x == 140 && rest.point.y == 70);
    CHECK(hexgis_set_rules(board, HEXGIS_TEXT("no such game")) == HEXGIS_BAD_INPUT);
}

static void moves(void) {
    OK(hexgis_set_ground(board, (HexgisGround[]){{.cell = {9, 9}}, {.cell = {4, 3}, .cost = 2}}, 2, 0));
    HexgisWaypoint path[] = {{.at = {35, 35}}, {.at = {245, 245}}, {.at = {315, 245}, .speed = 35}};
    HexgisMeasurement total = {.struct_size = sizeof total};
    HexgisLeg legs[2];
    HexgisStepped steps[5];
    uint32_t leg_count, count;
    OK(hexgis_measure(board, NULL, path, 3, &total, LIST(legs, leg_count), LIST(steps, count)));
    CHECK(total.distance == 25 && total.cost == 30 && total.spaces == 4 && total.diagonals == 3);
    CHECK(legs[1].cost == 10 && legs[1].speed_left == 5 && steps[4].cell.x == 4 && steps[4].leg == 1);
    HexgisReached places[9];
    OK(hexgis_movement_range(board, NULL, path, 1, 5, LIST(places, count)));
    CHECK(count == 9 && places[8].cell.x == 1 && places[8].cost == 5);
}

static void fight(void) {
    HexgisToken tokens[] = {{.id = 7, .at = {35, 35}}, {.id = 8, .side = 1, .at = {105, 35}}};
    OK(hexgis_set_tokens(board, tokens, 2));
    HexgisTemplate burst = {.struct_size = sizeof burst, .shape = HEXGIS_SHAPE_CIRCLE, .size = 20, .caster = 7};
    uint32_t count, caught[2], degree;
    CHECK(hexgis_area(board, &burst, NULL, 0, &count) == HEXGIS_TOO_SMALL && count == 44);
    OK(hexgis_lay(board, &burst, HEXGIS_NO_LIST, HEXGIS_NO_LIST, LIST(caught, count)));
    CHECK(count == 2);
    HexgisPlacement best[1];
    OK(hexgis_aim(board, &burst, SIZED(HexgisAim, .count = 1, .range = 30), LIST(best, count), HEXGIS_NO_LIST));
    CHECK(count == 1 && best[0].foes == 1 && best[0].friends == 0);
    HexgisWaypoint flight[] = {{.at = {35, 35}}, {.at = {-105, 35}}};
    HexgisProvocation attacks[2];
    OK(hexgis_provocations(board, SIZED(HexgisMover, .token = 7), flight, 2, LIST(attacks, count)));
    CHECK(count == 1 && attacks[0].step == 0 && attacks[0].token == 8);
    OK(hexgis_set_walls(board, (HexgisWall[]){{.from = {900, 0}, .to = {900, 70}}, {.from = {70, -700}, .to = {70, 700}}}, 2));
    OK(hexgis_cover(board, 7, 8, &degree, HEXGIS_NO_LIST));
    CHECK(degree == HEXGIS_COVER_TOTAL);
}

static void campaign(void) {
    OK(hexgis_set_map(board, HEXGIS_TEXT("0102 Woods\n0103 Clear\n")));
    OK(hexgis_choose(board, HEXGIS_TEXT("allowance"), HEXGIS_TEXT("2")));
    HexgisCell ends[] = {{1, 1}, {1, 3}};
    HexgisRouteStep steps[3];
    HexgisTurn turns[2];
    uint32_t count, turn_count;
    OK(hexgis_route(board, ends, 2, HEXGIS_PREFER_CHEAPEST, LIST(steps, count), LIST(turns, turn_count)));
    CHECK(count == 3 && steps[2].total == 3 && turn_count == 2 && turns[1].spent == 1);
    HexgisArrival arrivals[3];
    OK(hexgis_reach(board, ends, 1, 1, LIST(arrivals, count)));
    CHECK(count == 2 && arrivals[1].cost == 2);
    HexgisSightLine line = {.struct_size = sizeof line};
    HexgisObstacle obstacles[1];
    OK(hexgis_sight(board, NULL, &ends[0], &ends[1], &line, HEXGIS_NO_LIST, LIST(obstacles, count)));
    CHECK(!line.clear && line.range == 2 && obstacles[0].cell.y == 2 && obstacles[0].blocks);
}

int main(void) {
    if (hexgis_version() >> 16 != HEXGIS_VERSION >> 16 || hexgis_board_new(&board) != HEXGIS_OK) return 1;
    const char *capabilities[] = {"grid/1", "labels/1", "scene/1", "snap/1", "measure/1", "search/1",
                                  "area/1", "aim/1", "cover/1", "threat/1", "rule/1", "chart/1"};
    for (int index = 0; index < 12; index++) CHECK(hexgis_supports(HEXGIS_TEXT(capabilities[index])));
    grid();
    moves();
    fight();
    campaign();
    hexgis_board_free(board);
    return failed;
}
