"""What the companion keeps between runs. SQLite is the record, and Chroma an index over it."""
