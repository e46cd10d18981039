"""Snaps, measures and lays a fireball from Python. After crates/hexgis-plugin/build.sh:

python3 examples/hosts/host.py target/bundle/lib/libhexgis.so
"""

import ctypes
import sys
from ctypes import byref, c_double, c_int32, c_uint32, sizeof

SNAP_ORIGIN, SHAPE_CIRCLE = 2, 0


def record(layout: str, reserved: int = 0) -> type[ctypes.Structure]:
    """A record of hexgis.h, in which `#` marks a uint32_t, any other field is a double, and reserved words end it."""
    fields = [(name.lstrip("#"), c_uint32 if name[0] == "#" else c_double) for name in layout.split()]
    return type("Record", (ctypes.Structure,), {"_fields_": [*fields, ("reserved", c_uint32 * reserved)]})


# A record that begins with struct_size may stop early: the fields that it leaves out take their defaults.
Grid = record("#struct_size #kind #coordinates #y_up x y spacing")
Snap = record("#struct_size #to #points #shape")
Template = record("#struct_size #shape x y size")
Measurement = record("#struct_size #carry distance cost")
Point = record("x y")
Snapped = record("x y direction #snapped", reserved=1)
Waypoint = record("x y level multiplier speed #motion", reserved=5)
Token = record("x y width length #flipped #unused level height reach #id #side #passive", reserved=7)

library = ctypes.CDLL(sys.argv[1])
board = ctypes.c_void_p()


def call(name: str, *arguments: object) -> None:
    if library[f"hexgis_{name}"](board, *arguments) != 0:
        message = ctypes.create_string_buffer(1024)
        library.hexgis_message(board, message, len(message), None)
        raise ValueError(message.value.decode())


if library.hexgis_version() >> 16 != 1 or library.hexgis_board_new(byref(board)) != 0:
    sys.exit("this is not version 1 of the hexgis library")
call("set_rules", b"pf2e", 4)
call("set_grid", byref(Grid(sizeof(Grid), spacing=70)))
call("set_tokens", (Token * 2)(Token(315, 105, id=1), Token(525, 105, id=2)), 2)

rest = Snapped()
call("snap", byref(Snap(sizeof(Snap), SNAP_ORIGIN, shape=SHAPE_CIRCLE)), byref(Point(130, 95)), 1, byref(rest))
print(f"130,95 snaps to the corner {rest.x:g},{rest.y:g}")

unwanted = (None, 0, None)
total = Measurement(sizeof(Measurement))
call("measure", None, (Waypoint * 2)(Waypoint(35, 35), Waypoint(245, 245)), 2, byref(total), *unwanted, *unwanted)
print(f"three squares diagonally are {total.cost:g} ft")

burst = Template(sizeof(Template), SHAPE_CIRCLE, rest.x, rest.y, size=20)
cells, count, caught, caught_count = (c_int32 * 2 * 100)(), c_uint32(), (c_uint32 * 2)(), c_uint32()
call("lay", byref(burst), cells, len(cells), byref(count), *unwanted, caught, len(caught), byref(caught_count))
print(f"a 20 ft burst covers {count.value} squares and catches {caught_count.value} of 2 tokens")

try:
    call("set_rules", b"pf2", 3)
except ValueError as error:
    print(f"refused: {error}")
library.hexgis_board_free(board)
