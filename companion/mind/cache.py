"""What a start-up computes once and later ones read: nothing here depends on what was said."""

import hashlib
from pathlib import Path

_KEPT = 8  # of each kind; a prefix takes about 100 MB


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def cache_file(folder: Path, kind: str, *inputs: object) -> Path:
    """Name the file for these inputs, and clear out those of its kind that were used longest ago."""
    file = folder / f"{kind}-{digest(*inputs)}.npz"
    if file.exists():
        file.touch()
    else:
        for stale in sorted(folder.glob(f"{kind}-*.npz"), key=lambda other: -other.stat().st_mtime)[_KEPT - 1 :]:
            stale.unlink(missing_ok=True)
    return file
