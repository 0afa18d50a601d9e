"""Standard input as people pipe it."""

import codecs
import io


def as_text(source: io.BufferedReader) -> io.TextIOWrapper:
    """UTF-8, or UTF-16 with a byte order mark, as PowerShell writes. Bad bytes become U+FFFD."""
    wide = source.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return io.TextIOWrapper(source, "utf-16" if wide else "utf-8", errors="replace")
