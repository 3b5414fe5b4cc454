"""Blocks and shards: the files that carry states to the browser.

A block is the states of one setting for up to twenty seeds, gzipped. A shard is a
run of blocks in base64. It is a classic script, because fetch() and modules are blocked on
file://. The browser unpacks only the block that it needs.
"""

import base64
import io
import zlib
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum

import deflate
import orjson

SEEDS_IN_A_BLOCK = 20
SHARD_BYTES = 100_000

_OPEN, _CLOSE = b"lassobookShard([\n", b"\n]);\n"
_GZIP = 31


class Stream(IntEnum):
    LINE_GAPS, LINE_CHANGES, STEP_GAPS, STEP_CHANGES, ROUNDED = range(5)


def join_state(shape: bytes, streams: Sequence[bytes | bytearray]) -> bytes:
    return b"%s\n%s\n%s" % (orjson.dumps([*map(len, streams)]), shape, b"".join(streams))


def split_state(state: bytes) -> tuple[bytes, list[bytes]]:
    """Its shape and its streams."""
    sizes, shape, numbers = state.split(b"\n", 2)
    return shape, [*map(io.BytesIO(numbers).read, orjson.loads(sizes))]


def pack_block(states: Sequence[bytes]) -> bytes:
    """Gzip of: a JSON line of the sizes of each state's streams, their shapes, then each stream."""
    shapes, streams = zip(*map(split_state, states), strict=True)
    text = b"\n".join([orjson.dumps([[*map(len, each)] for each in streams]), *shapes, b""])
    numbers = (part for stream in zip(*streams, strict=True) for part in stream)
    # libdeflate takes a third of zlib's time, and its bytes do not vary with the system.
    return bytes(deflate.gzip_compress(b"".join([text, *numbers]), 6))


def unpack_block(block: bytes) -> list[bytes]:
    data = io.BytesIO(zlib.decompress(block, _GZIP))
    sizes = orjson.loads(data.readline())
    shapes = [data.readline()[:-1] for _ in sizes]
    parts = [[*map(data.read, stream)] for stream in zip(*sizes, strict=True)]
    return [join_state(shape, streams) for shape, *streams in zip(shapes, *parts, strict=True)]


def pack_shards(blocks: Iterable[bytes]) -> Iterator[tuple[bytes, int]]:
    """Each shard, with the number of blocks in it. A block too large for a shard goes alone."""
    texts, size = list[bytes](), 0
    for block in blocks:
        text = b'"' + base64.b64encode(block) + b'"'
        if texts and size + len(text) > SHARD_BYTES:
            yield _OPEN + b",\n".join(texts) + _CLOSE, len(texts)
            texts, size = [], 0
        texts.append(text)
        size += len(text)
    yield _OPEN + b",\n".join(texts) + _CLOSE, len(texts)


def unpack_shard(shard: bytes) -> list[bytes]:
    """The blocks of a shard. Raises ValueError if it is damaged."""
    if not (shard.startswith(_OPEN) and shard.endswith(_CLOSE)):
        raise ValueError("the shard is incomplete")
    texts = orjson.loads(b"[" + shard[len(_OPEN) : -len(_CLOSE)] + b"]")
    return [base64.b64decode(text, validate=True) for text in texts]


def shard_url(lab: str, name: str) -> str:
    return f"labs/{lab}/{name}.js"
