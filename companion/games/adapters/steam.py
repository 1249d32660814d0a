"""Finding games in Steam's libraries."""

import sys
from contextlib import suppress
from pathlib import Path

import vdf

from companion.errors import BadInputError
from companion.files import read_text

_UNDER_HOME = (
    ".steam/steam",
    ".local/share/Steam",
    ".var/app/com.valvesoftware.Steam/.local/share/Steam",
    "snap/steam/common/.local/share/Steam",
    "Library/Application Support/Steam",
)


def libraries(chosen: Path | None = None) -> list[Path]:
    """Return the `steamapps` folder of every library of the chosen Steam, or else of any in its usual places."""
    found = []
    for root in [chosen] if chosen else _usual_roots():
        found.append(root / "steamapps")
        if (listing := root / "steamapps" / "libraryfolders.vdf").exists():
            try:
                entries = vdf.loads(read_text(listing, 1)).get("libraryfolders", {}).values()
            except SyntaxError as error:
                raise BadInputError(f"{listing}, line {error.lineno}: {error.msg}") from error
            found += [Path(entry["path"], "steamapps") for entry in entries if isinstance(entry, dict)]
    return found


def _usual_roots() -> list[Path]:
    roots = [Path.home() / place for place in _UNDER_HOME]
    if sys.platform == "win32":
        import winreg

        with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Software\Valve\Steam") as key:
            roots.append(Path(winreg.QueryValueEx(key, "SteamPath")[0]))
    return roots
