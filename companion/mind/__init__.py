"""From the player's words to an action, an answer or a remark."""
