"""From text to sound: speakable clauses, their synthesis, and who gets the speaker."""
