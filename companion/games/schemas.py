"""A live tool's JSON Schema, as a rule of llguidance's grammar."""

import json
from collections.abc import Mapping
from typing import Any

from llguidance import LLMatcher


def arguments_rule(schema: Mapping[str, Any] | None) -> str:
    """Raise ValueError if no arguments could be written to the schema."""
    if not schema:
        return '"{}"'
    style = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": ", "lenient": True}
    # Left open, an object invites a small model to add keys of its own.
    closed = {"additionalProperties": False} if schema.get("properties") else {}
    rule = f"%json {json.dumps({**closed, **schema, 'type': 'object', 'x-guidance': style})}"
    if problem := LLMatcher.validate_grammar(LLMatcher.grammar_from_lark(f"start: {rule}")):
        raise ValueError(f"its schema can't be used: {problem.splitlines()[0]}")
    return rule
