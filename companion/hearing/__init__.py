"""From sound to stretches of speech: the microphone, echo and voice activity."""
