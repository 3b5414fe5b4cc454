"""Importing this compiles or loads every loop of the codec, for every later fork of the process."""

from lassobook.codec.writing import encode
from lassobook.lab import Cursor, Rounded, Table, Track

_table = Table(a=Track.linear([0], [0]), b=Track.steps([], [0]), c=Rounded([0], 0))
encode({"table": _table}, Cursor("x", "", 0, 1, default=0))
