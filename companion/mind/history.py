"""The conversation so far, as it was heard. It only grows, and is trimmed rarely, so that its cache stays valid."""

from collections.abc import Sequence

from companion.engines.protocols import Message


def joined(*messages: Message) -> list[Message]:
    """Many chat templates insist that the two sides take turns, and that the player begins."""
    turns: list[Message] = []
    for message in messages:
        if turns and turns[-1].role == message.role:
            turns[-1] = Message(message.role, f"{turns[-1].text} {message.text}".strip())
        elif message.role == "user" or (turns and message.text):
            turns.append(message)
    return turns


def later_part(messages: Sequence[Message]) -> list[Message]:
    """Keep about a quarter. All that is kept has to be read again, so a deep cut is cheaper than many small ones."""
    return joined(*messages[len(messages) * 3 // 4 + 1 :])
