"""Palette PNGs, compressed in bands: a move changes few, and games have many in common."""

import struct
from threading import Lock

from cachetools import LRUCache
from PIL import Image
from zlib_ng import zlib_ng

BAND_ROWS = 40
BANDS_BYTES = 2 * 2**20

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _PALETTE_COLOUR = 8, 3
_QUICK, _THOROUGH = 4, 7
_ZLIB_HEADER, _EMPTY_LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_ENTRY_OVERHEAD_BYTES = 400

BANDS = LRUCache[tuple[int, ...], bytes](
    BANDS_BYTES, lambda band: len(band) + _ENTRY_OVERHEAD_BYTES
)
_LOCK = Lock()


def encode(image: Image.Image, byte_limit: int) -> bytes:
    """Compressed quickly if that keeps it within the limit, or else as well as is worth it."""
    header = struct.pack(">IIBB3x", *image.size, _BIT_DEPTH, _PALETTE_COLOUR)
    start = _SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"PLTE", bytes(image.getpalette() or ()))
    end, stride = _chunk(b"IEND", b""), image.width + 1
    # Each row begins with its filter, 0 for none. The longer stride pads the row before with it.
    rows = b"\0" + memoryview(image.tobytes("raw", "P", stride))[:-1]
    file = start + _chunk(b"IDAT", _in_bands(memoryview(rows), BAND_ROWS * stride)) + end
    if len(file) > byte_limit:
        file = start + _chunk(b"IDAT", zlib_ng.compress(rows, _THOROUGH)) + end
    return file


def _in_bands(rows: memoryview, length: int) -> bytes:
    """One zlib stream. After a full flush nothing refers back, so a band fits in any stream."""
    compressor = zlib_ng.compressobj(_QUICK, wbits=-zlib_ng.MAX_WBITS)
    parts = [_ZLIB_HEADER]
    for start in range(0, len(rows), length):
        band = rows[start : start + length]
        # Two unrelated checksums: a cryptographic hash would cost as much as compressing.
        key = len(band), zlib_ng.crc32(band), zlib_ng.adler32(band)
        with _LOCK:
            packed = BANDS.get(key)
        if packed is None:
            packed = compressor.compress(band) + compressor.flush(zlib_ng.Z_FULL_FLUSH)
            with _LOCK:
                BANDS[key] = packed
        parts.append(packed)
    return b"".join([*parts, _EMPTY_LAST_BLOCK, struct.pack(">I", zlib_ng.adler32(rows))])


def _chunk(kind: bytes, data: bytes) -> bytes:
    body = kind + data
    return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib_ng.crc32(body))
