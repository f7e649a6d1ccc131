"""A history's bytes as text, without what saving, joining or mailing it has added."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from foldline.core.files import wide_encoding

# Joined files have a BOM at each seam, a crash leaves zeros, and the rest come from a web page or Word.
_STRAY = (("\ufeff", ""), ("\0", ""), ("\u200b", ""), ("\xa0", " "), ("\u202f", " "), (" \u2013 ", " - "))
# A list, which `translate` reads far faster than a dictionary that lacks most letters.
_AS_WINDOWS = [
    *range(0xDC80),
    *(bytes([byte]).decode("cp1252", "ignore") or byte for byte in range(128, 256)),
]
# No Western word is made of accents alone.
_CYRILLIC_WORD = re.compile(r"(?<![A-Za-z\udc80-\udcff])[\udca8\udcb8\udcc0-\udcff]{3,}+(?![A-Za-z])")
_REPLY = re.compile(r"\n>.*+(?:\n>.*+){5}")  # no player has so many lines in a row
_REPLY_MARKS = re.compile(r"^(?:> ?)++", re.MULTILINE)
_LONGEST_HELD_LINE = 1000


def decoded(chunks: Iterable[bytes]) -> Iterator[str]:
    """What is not Unicode is taken as cp1252 or cp1251 word by word, so a hand reads alike in any file."""
    is_reply = None
    for text in _by_lines(_letters(iter(chunks))):
        for stray, plain in _STRAY:
            text = text.replace(stray, plain)
        if is_reply is None and text:
            is_reply = bool(_REPLY.search(text))
        yield _REPLY_MARKS.sub("", text) if is_reply else text


def _letters(chunks: Iterator[bytes]) -> Iterator[str]:
    first = next(chunks, b"")
    wide = wide_encoding(first)
    letters = codecs.getincrementaldecoder(wide or "utf-8")("replace" if wide else "surrogateescape")
    lines = io.IncrementalNewlineDecoder(letters, translate=True)
    for data in chain([first], chunks, [b""]):
        text = lines.decode(data, final=not data)
        yield text if text.isascii() or _is_unicode(text) else _from_code_page(text)


def _from_code_page(text: str) -> str:
    words = _CYRILLIC_WORD.sub(lambda word: word[0].encode(errors="surrogateescape").decode("cp1251"), text)
    return words.translate(_AS_WINDOWS)


def _is_unicode(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def _by_lines(chunks: Iterable[str]) -> Iterator[str]:
    """The same text, in pieces that end where a line does, unless the line is very long."""
    held = ""
    for chunk in chunks:
        text = held + chunk
        end = text.rfind("\n", -_LONGEST_HELD_LINE) + 1 or len(text)
        held = text[end:]
        yield text[:end]
    yield held
