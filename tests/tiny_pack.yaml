about: You and the player explore a cave.
tools:
  follow:
    does: stay with the player
    accepted: Right behind you.
    examples: [follow me, stick with me, come here, stay close, come with me, follow me please]
  dig:
    does: dig a tunnel
    needs: [{that: shovels > 0, otherwise: I have no shovel.}]
    examples: [dig a tunnel, start digging, dig here, dig through the wall, make a tunnel, dig a tunnel here]
facts:
  torches:
    answers: [{say: "We have {count(torches, 'torch', 'torches')}."}]
    examples: [how many torches do we have, any torches left, count the torches, how many torches are left]
