"""Text that is fit to be said aloud."""

import re
import unicodedata

_PLAIN = str.maketrans({"\u2019": "'", "\u2018": "'", "\u2014": ", ", "\u2013": ", ", "&": " and "})
_ASIDE = re.compile(r"<[^>]*>|\[[^\]]*\]+")  # Piper takes [[...]] as raw phonemes
_UNSPEAKABLE = re.compile(r"[^\w\s.,!?:;'%+$-]|_")  # Piper reads out emoji, asterisks and slashes by name
_MODEL_NUMBER = re.compile(r"(?<=[A-Za-z])-?(?=\d)")


def speakable(text: str) -> str:
    """Keep words, numbers and the punctuation that shapes speech. Return nothing if there are no words."""
    text = _UNSPEAKABLE.sub(" ", _ASIDE.sub(" ", unicodedata.normalize("NFC", text).translate(_PLAIN)))
    text = re.sub(r" (?=[.,!?:;](?!\d))", "", " ".join(text.split())).lstrip(".,!?:; ")
    return text if any(map(str.isalnum, text)) else ""


def pronounced(text: str) -> str:
    """Respell what the voice would get wrong, such as the dash in AK-47."""
    return _MODEL_NUMBER.sub(" ", text)
