// A rule plugin with every export. It reads the last item of each array, so that a change of size shows.
#include <stdlib.h>

#include "hexgis_rule.h"

uint32_t hexgis_rule_version(void) { return HEXGIS_VERSION; }

const char *hexgis_rule_manifest(void) { return "title = 'Toll'\nextends = 'pf2e'\nscale = 10"; }

// The toll is the last wall's cost, the last ground's cost and the last token's reach.
HexgisStatus hexgis_rule_open(const HexgisContext *context, const char *rules, uint32_t rules_length,
                              const HexgisWall *walls, uint32_t wall_count, const HexgisGround *ground,
                              uint32_t ground_count, const HexgisToken *tokens, uint32_t token_count, void **state) {
    (void)context, (void)rules, (void)rules_length;
    double *toll = calloc(1, sizeof *toll);
    if (!toll) return HEXGIS_PANIC;
    if (wall_count) *toll += walls[wall_count - 1].cost;
    if (ground_count) *toll += ground[ground_count - 1].cost;
    if (token_count) *toll += tokens[token_count - 1].reach;
    *state = toll;
    return HEXGIS_OK;
}

void hexgis_rule_close(void *state) { free(state); }

// A bare point keeps its x.
HexgisStatus hexgis_rule_snap(void *state, const HexgisContext *context, const HexgisSnap *request,
                              const HexgisPoint *point, HexgisSnapped *answer) {
    (void)state, (void)context;
    if (request->to == HEXGIS_SNAP_POINT) answer->point.x = point->x;
    return HEXGIS_OK;
}

// A step to the east pays the toll.
HexgisStatus hexgis_rule_step_cost(void *state, const HexgisContext *context, const HexgisStep *step,
                                   HexgisStepCost *answer) {
    (void)context;
    if (step->to.x > step->from.x) answer->cost += *(double *)state * step->multiplier;
    return HEXGIS_OK;
}

// The last leg's distance is its speed and the cost up to the last step.
HexgisStatus hexgis_rule_measure(void *state, const HexgisContext *context, const HexgisMover *mover,
                                 const HexgisWaypoint *waypoints, uint32_t waypoint_count, const HexgisStepped *steps,
                                 uint32_t step_count, HexgisLeg *legs) {
    (void)state, (void)context, (void)mover;
    if (waypoint_count < 2 || step_count == 0) return HEXGIS_OK;
    legs[waypoint_count - 2].distance = waypoints[waypoint_count - 1].speed + steps[step_count - 1].cost;
    return HEXGIS_OK;
}

// An area also covers the cell of row 99 that is its size along.
HexgisStatus hexgis_rule_area(void *state, const HexgisContext *context, const HexgisTemplate *area,
                              HexgisCell *cells, uint32_t capacity, uint32_t *count) {
    (void)state;
    if (++*count > capacity) return HEXGIS_TOO_SMALL;
    cells[*count - 1] = (HexgisCell){(int32_t)(area->size / context->scale), 99};
    return HEXGIS_OK;
}
