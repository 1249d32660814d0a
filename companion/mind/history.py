"""The conversation so far, as it was heard."""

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


class History:
    """Free talk only grows, and is trimmed rarely, so that its cache stays valid.

    Of orders and questions about the game, only the latest exchange is kept, until the next turn. Their values go
    stale, and a small model that has seen many acknowledgements acknowledges what it has not done.
    """

    def __init__(self) -> None:
        self._talk: list[Message] = []
        self._business: list[Message] = []

    def messages(self, *then: Message) -> list[Message]:
        return joined(*self._talk, *self._business, *then)

    def hear(self, words: str, is_talk: bool) -> None:
        self._business = []
        self._add(Message("user", words), is_talk)

    def say(self, played: str, is_talk: bool) -> None:
        self._add(Message("assistant", played), is_talk)

    def trim(self) -> None:
        """Keep about a quarter. All that is kept is read again, so one deep cut is cheaper than many small ones."""
        if not self._talk:
            self._business = []
        self._talk = joined(*self._talk[len(self._talk) * 3 // 4 + 1 :])

    def _add(self, message: Message, is_talk: bool) -> None:
        if is_talk:
            self._talk = joined(*self._talk, message)
        else:
            self._business = joined(*self._business, message)
