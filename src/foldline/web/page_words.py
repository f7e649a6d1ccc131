"""The library's advice names the command line's flags. A page names its own fields instead."""

import re
from collections.abc import Container, Mapping

_FLAG = re.compile(r"(?<![^ (])--([a-z]+(?:-[a-z]+)*)(?:(?<=--from) (preflop|flop|turn|river))?")
_EXAMPLE = re.compile(r"(such as|as in) --[a-z-]+ ", re.IGNORECASE)
_PART = re.compile(r"(?<=[.?]) (?=[A-Z-])|(?=, or )")  # a sentence, or a last alternative within one
_COMMAND = re.compile(r"\bfoldline [a-z]+ ")
_PHRASES = {
    "33% --size 75% --size allin": "33%, 75%, allin",
    "In bet and raise, --street or --board gives it too": "Or set --street",
    "see the names with: foldline range --list": "load a named range in the editor.",
    "--stored KEY": "use --stored",
    "With --compress": "Compressed,",
    "raise_cap = 1": '"raise_cap": 1 in --more',
    ", or see what there is with --by street, stakes, site or date": "",
}


def in_page_words(advice: str, labels: Mapping[str, str]) -> str:
    """`labels` are by the fields' names. Advice about a flag that has no field is left out."""
    if "--" not in advice and "raise_cap" not in advice:
        return advice
    for phrase, words in _PHRASES.items():
        advice = advice.replace(phrase, words)
    said = ""
    for part in _PART.split(_EXAMPLE.sub(r"\1 ", advice)):
        alternative = part.startswith(",")
        if not _COMMAND.search(part):  # a whole command is still good in a terminal
            part = with_labels(part, labels)
            if _FLAG.search(part):
                part = "." * alternative
        if said or not alternative:
            said += part if alternative or not part else f" {part}"
    return said.strip()


def with_labels(text: str, labels: Mapping[str, str]) -> str:
    """Each flag that has a field, as that field's label."""

    def named(flag: re.Match[str]) -> str:
        if not (name := _field(flag, labels)):
            return flag[0]
        return f"“{labels[name]}: {flag[2].title()}”" if flag[2] else f"“{labels[name]}”"

    return _FLAG.sub(named, text)


def fields_named(text: str, fields: Container[str]) -> list[str]:
    return [name for flag in _FLAG.finditer(text) if (name := _field(flag, fields))]


def _field(flag: re.Match[str], fields: Container[str]) -> str | None:
    """A flag that may be repeated is one field, in the plural."""
    name = flag[1].replace("-", "_")
    return next((each for each in (name, f"{name}s") if each in fields), None)
