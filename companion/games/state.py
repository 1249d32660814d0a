"""The game's state, as JSON that patches change."""

from collections.abc import Mapping
from typing import Any

State = Mapping[str, Any]


def merge_patch(target: Any, patch: State) -> State:
    """Apply RFC 7386 without changing `target`, so that an earlier state stays as it was."""
    before = target if type(target) is dict else {}
    merged = {**before, **patch}  # plain values need no more than this, which counts in a state of thousands
    for key, value in patch.items():
        if value is None:
            del merged[key]
        elif type(value) is dict and value != before.get(key):  # many games send everything, every time
            merged[key] = merge_patch(before.get(key), value)
    return merged


def patch_between(before: State, after: State) -> State:
    patch = dict.fromkeys(key for key in before if key not in after)
    for key, value in after.items():
        if (old := before.get(key)) != value:
            patch[key] = patch_between(old, value) if type(old) is type(value) is dict else value
    return patch
