# Any game with a mod for the Neuro game API. The game registers its own actions as it runs.
about: The game tells you what is happening and which tools you have, and you play it beside the player.
adapter: neuro
answers_within: 20

# The head only has to see that these are orders. The model then picks from the game's actions.
other_orders:
  - make your move
  - take the centre
  - play the top left
  - pick the second one
  - use the potion
  - go left
  - attack him
  - draw a card
  - end your turn
  - open the door
  - buy the sword
  - choose the red one
  - can you roll the dice
  - start the game
  - pick up the key
  - jump
  - shoot the dealer
  - skip this one
  - put it in the corner
  - play your best card
  - move up
  - go ahead and use it

remarks: [nice move, I'll take the corner, I'm going to win this, good game, I picked the wrong one, that was a bad move]
questions: [whose turn is it, who's winning, why did you do that, what should I play, what just happened]
