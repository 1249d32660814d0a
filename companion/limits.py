"""How much the player or the game may say at once, so that a turn always fits in the model's context."""

MAX_WORDS_BYTES = 800  # a token is at least a byte
MAX_SPEECH_SECONDS = 30


def checked_words(words: str) -> str:
    words = " ".join(words.split())
    if not words:
        raise ValueError("there are no words")
    if len(words.encode(errors="replace")) > MAX_WORDS_BYTES:
        raise ValueError(f"longer than the limit of {MAX_WORDS_BYTES} bytes (about 150 words) a turn")
    return words


def clipped(text: str, most_bytes: int) -> str:
    return text[:most_bytes].encode(errors="replace")[:most_bytes].decode(errors="ignore")
