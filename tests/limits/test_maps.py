from capped import accepted, refused
from inputs import extent, holds_exactly, sparse, word, write
from rows import limit


def text_holds_exactly(most, words, content):
    holds_exactly(most, "info a.hexmap", words, "a.hexmap", content)


@limit("A map file")
def test_file(most):
    sparse("a.hexmap", most + 1, "0101 Clear\n")
    refused("info a.hexmap", f"limit of {most >> 30} GiB")


@limit("A map's columns times its rows")
def test_cells(most):
    write("a.hexmap", extent(most // 4000, 4000))
    accepted("geocode --map a.hexmap --xy 4,8", mib=256)
    write("b.hexmap", extent(most // 4000 + 1, 4000))
    for line in ["info b.hexmap", "new --cols 90000 --rows 90000 -o c.gpkg"]:
        refused(line, f"keep to {most} cells", mib=32)
    write("c.hexmap", "9999 Clear")
    for line in ["grow c.hexmap --east 9000 --south 9000", "split c.hexmap --by 99"]:
        refused(f"{line} -o d.hexmap", f"keep to {most} cells")


@limit("A column or a row, either side of zero")
def test_furthest(most):
    text_holds_exactly(most, "too far", lambda n: f"extent: columns {n} to {n}, rows -{n} to -{n}")


@limit("Terrain names in a map")
def test_names(most):
    # Clear is always one of them.
    entry = lambda n: f"{n // 100 + 1:03}{n % 100 + 1:03} {word(n)}\n"
    text_holds_exactly(most, "terrain names", lambda n: "".join(map(entry, range(1, n))))


@limit("A terrain's name")
def test_name(most):
    text_holds_exactly(most, "bytes long", lambda n: "0101 " + "x" * n)


@limit("Terrains on one place")
def test_terrains(most):
    text_holds_exactly(most, "terrains", lambda n: "0101 " + ", ".join(map(word, range(n))))


@limit("Attributes on one place")
def test_attributes(most):
    text_holds_exactly(most, f"{most} on a place", lambda n: "0101 " + " ".join(f"k{i}=1" for i in range(n)))


@limit("The `labels` pattern")
def test_pattern(most):
    pattern = lambda n: "{col}.{row}".rjust(n, "W")
    text_holds_exactly(most, "characters", lambda n: f"labels: {pattern(n)}\nextent: columns 1 to 2, rows 1 to 2")


@limit("The padding of a column or a row in a label")
def test_digits(most):
    text_holds_exactly(most, "digits", lambda n: f"row-labels: {n} digits\nextent: columns 1 to 2, rows 1 to 2")


@limit("The number that labels count from")
def test_first_number(most):
    settings = "labels: {col}.{row}\nextent: columns 1 to 2, rows 1 to 2\nrow-labels: 2 digits, from "
    text_holds_exactly(most, "a.hexmap:3", lambda n: f"{settings}{n}")


@limit("`split --by`")
def test_split(most):
    holds_exactly(most, "split a.hexmap --by {} -o b.hexmap", f"2 to {most}", "a.hexmap", lambda _: "0101 Woods")


@limit("Warnings shown about one file")
def test_warnings(most):
    write("a.hexmap", "".join(f"02{row:02} 3 River\n" for row in range(1, most + 3)))
    assert accepted("info a.hexmap").stderr.splitlines()[most:] == ["warning: and 2 more"]
