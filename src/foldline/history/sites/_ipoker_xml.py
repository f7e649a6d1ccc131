"""iPoker's XML as a flat run of tags.

The files are often not well formed, so no XML parser would take them. A flat scan also has no nesting
to bound, reads no DTD, and expands no entity beyond the escapes of single characters.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:]]>|\Z)"
    r'|<(/?[A-Za-z_]+)((?:\s(?:[^<>"]|"[^"<]*")*)?)/?>([^<]*)',
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""\b(\w{1,30})=(?:"([^"]*)"|'([^']*)')""")
_ESCAPE = re.compile(r"&(amp|lt|gt|quot|apos|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});")
_NAMED = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}


class Tag(NamedTuple):
    name: str  # a closing tag's begins with a slash
    attributes: dict[str, str]
    text: str  # up to the next tag, as written


def tags(text: str) -> Iterator[Tag]:
    for name, inside, after in _TAG.findall(text):
        if name:
            pairs = _ATTRIBUTE.findall(inside)
            yield Tag(name, {key: unescape(double or single) for key, double, single in pairs}, after.strip())


def unescape(text: str) -> str:
    return _ESCAPE.sub(_character, text) if "&" in text else text


def _character(escape: re.Match[str]) -> str:
    name = escape[1]
    if name in _NAMED:
        return _NAMED[name]
    code = int(name[2:], 16) if name[1] == "x" else int(name[1:])
    return chr(code) if 0x20 <= code < 0xD800 or 0xE000 <= code <= 0x10FFFF else "\ufffd"
