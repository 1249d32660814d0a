"""The game's state, as JSON that patches change."""

from collections.abc import Mapping
from typing import Any

State = Mapping[str, Any]


def merge_patch(target: Any, patch: Any) -> Any:
    """Apply RFC 7386 without changing `target`, so that an earlier state stays as it was."""
    if not isinstance(patch, Mapping):
        return patch
    merged = dict(target) if isinstance(target, Mapping) else {}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = merge_patch(merged.get(key), value)
    return merged
