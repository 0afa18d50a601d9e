"""Bitboards as the signed integers that kernels use, and keys for their tables."""

from bot.engine.compiled import helper


def signed(bits: int) -> int:
    """64 bits as an int64."""
    return bits - (bits >> 63 << 64)


@helper
def _scrambled(bits: int) -> int:
    bits = (bits ^ (bits >> 32 & 0xFFFFFFFF)) * 0x2545F4914F6CDD1D
    return bits ^ (bits >> 29 & 0x7FFFFFFFF)


@helper
def fingerprint(first: int, second: int) -> int:
    return _scrambled(_scrambled(_scrambled(first)) + second)
