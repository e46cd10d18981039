"""Inputs of a given size."""

import io
import os
import string
import struct
import zipfile
from pathlib import Path

from capped import accepted, refused


def write(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def sparse(name, size, start=""):
    write(name, start)
    os.truncate(name, size)


def extent(cols, rows):
    return f"labels: {{col}}.{{row}}\nextent: columns 1 to {cols}, rows 1 to {rows}\n"


def padded(text, size):
    """TOML with a comment that brings it to a size."""
    return f"{text}\n#".ljust(size, "x")


def word(number):
    """A different word for each number."""
    return "Q" + "".join(string.ascii_lowercase[int(digit)] for digit in str(number))


def zip_that_claims(size, name, content):
    """An archive of one file, whose directory overstates its size."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    packed = bytearray(packed.getvalue())
    struct.pack_into("<I", packed, packed.rindex(b"PK\x01\x02") + 24, size)
    return bytes(packed)


def holds_exactly(most, line, words, name=None, content=None, **caps):
    """`most` is taken, and one more is refused. The figure goes into the line's {}, or to `content` for a file."""
    for size in (most + 1, most):
        if name:
            write(name, content(size))
        if size > most:
            refused(line.format(size), words, **caps)
        else:
            accepted(line.format(size), **caps)
