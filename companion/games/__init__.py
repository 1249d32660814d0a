"""What the companion knows of a game: its pack, its live state, and the actions sent to it."""
