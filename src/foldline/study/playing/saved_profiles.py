"""Profiles kept under a name in the user's data folder, as the very text that was written."""

from pathlib import Path
from threading import Lock

from foldline.core.errors import FileError, concerning, did_you_mean, quoted
from foldline.core.files import MAX_TEXT_BYTES, PathLike, decode, read_text, write_text
from foldline.core.saved import SavedKind
from foldline.profile.file import SHIPPED, parse_profile, shipped_text

SAVED_PROFILES = SavedKind("profile", ".toml", "my-cash")
_SAVING = Lock()  # two tabs must not both find a file unchanged


def saved_profiles() -> list[str]:
    return [name for name in SAVED_PROFILES.names() if name not in SHIPPED]


def profile_name(typed: str) -> str:
    """The shipped or saved profile that is meant."""
    name = SAVED_PROFILES.as_name(typed)
    if name is None or (name not in SHIPPED and name not in saved_profiles()):
        fix = did_you_mean(typed, [*SHIPPED, *saved_profiles()])
        raise FileError(f"There is no profile called {quoted(typed)}.", fix=fix, argument="profile")
    return name


def profile_text(name: str) -> str:
    """The TOML of a shipped or saved profile."""
    name = profile_name(name)
    return shipped_text(name) if name in SHIPPED else read_text(SAVED_PROFILES.path(name))


def profile_path(given: PathLike) -> PathLike:
    """The file of the saved profile of that name, unless `given` is a file itself or names none."""
    if (
        isinstance(given, str)
        and SAVED_PROFILES.as_name(given) in saved_profiles()
        and not Path(given).is_file()
    ):
        return SAVED_PROFILES.path(given)
    return given


def save_profile(text: str, name: str, *, replace: bool = False, loaded: str | None = None) -> str:
    """Keep a sound profile, and give the name as it is spelt from now on.

    `loaded` is the text that the file had when the editing began: it is replaced only if it still has.
    """
    name = SAVED_PROFILES.require_name(name)
    if name in SHIPPED:
        raise FileError(
            f"{name} comes with Foldline and cannot be replaced.",
            fix=f"Save yours as my-{name}.",
            argument="name",
        )
    if len(text.encode()) > MAX_TEXT_BYTES:
        raise FileError(f"The profile is too large: the limit is {MAX_TEXT_BYTES:,} bytes.", argument="text")
    with concerning(argument="text"):
        parse_profile(text)
    with _SAVING:
        if loaded is not None:
            _refuse_changed(SAVED_PROFILES.path(name), loaded)
        with SAVED_PROFILES.saving(name, replace=replace or loaded is not None) as path:
            write_text(path, text)
    return name


def _refuse_changed(path: Path, loaded: str) -> None:
    if path.is_file() and read_text(path) != decode(loaded.encode()):
        raise FileError(
            f"{path.stem} has changed on disk since it was opened here, and is left as it is.",
            fix="Save yours under another name, or revert to the file.",
        )
