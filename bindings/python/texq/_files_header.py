"""Made from the C header by `scripts/lint --fix`, and not to be edited."""

import ctypes as c

FILE_COLOR = 1
FILE_ALPHA = 2
FILE_NO_BUILT_MIPS = 4


class Tagged(c.Structure):
    def __init__(self, *first: object, **named: object) -> None:
        c.Structure.__init__(self, c.sizeof(self), *first, **named)


class FilesOptions(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("open_files", c.c_int32),
    )


class FileOptions(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("flags", c.c_uint32),
        ("color", c.c_int32),
        ("alpha", c.c_int32),
        ("channels", c.c_char_p),
        ("missing", c.c_float * 4),
    )


def declare(library: c.CDLL) -> None:
    """Leaves out what ctypes assumes, since each type that it is given slows a call."""
    library.texq_files_last_error.restype = c.c_char_p
