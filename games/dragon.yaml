# yaml-language-server: $schema=../dist/game.schema.json
format: 1
title: The Baker and the Dragon
intro: >
  A dragon has settled in the south of the valley, and nobody has had a quiet night since.
  Find a weapon before you face it, and do not go on an empty stomach.
start: [5, 6, 9, 10]

#  0  1  2  3
#  4  5  6  7
#  8  9 10 11
# 12 13 14 15
grid: { width: 4, height: 4, border: "You are on the border of the valley, and can go no further that way." }

vars:
  health: { start: 3, min: 0, max: 5, show: true }
  dragon_health: { start: 3, min: 0, max: 3 }
  bread_given: false

rooms:
  0: { name: Pine Ridge, description: The wind combs the pines on the valley's highest corner. }
  1: { name: Windmill, description: "The sails creak round, and a trail of flour leads east." }
  2: { name: Bakery, description: "The oven is hot, and the whole street smells of crust." }
  3: { name: Orchard, description: Somebody has picked every apple and left the ladder. }
  4: { name: Sheep Fold, description: The sheep stand very close together and all face south. }
  5: { name: Village Green, description: A maypole leans over grass that nobody has cut. }
  6: { name: Old Well, description: The smell of baking drifts down from the north. }
  7: { name: Ruined Forge, description: The smith left in a hurry and did not pack everything. }
  8: { name: Reed Marsh, description: Frogs fall silent one by one as you pass. }
  9: { name: Crossroads, description: The arm of the signpost that points south has been burnt off. }
  10: { name: Barley Field, description: A scarecrow wears a helmet with a dent in it. }
  11: { name: Stone Bridge, description: "The river runs under one arch, and cart tracks run north to a forge." }
  12: { name: Ash Slope, description: Warm grey flakes blow in from the east. }
  13: { name: Dragon's Lair, description: The rock has melted and set again like candle wax. }
  14: { name: Bone Gully, description: Something to the west is breathing very slowly. }
  15: { name: Still Lake, description: The water holds the hills upside down. }

items:
  sword: { in: 7, description: "Plain, heavy and still sharp.", absent: You have no sword. }
  bread: { aliases: [loaf], description: A small loaf that is still warm., absent: You have no bread }

characters:
  baker: { in: 2, description: She is floury to the elbows and looks glad of company., absent: What baker? }
  dragon: { in: 13, description: "It is as long as a barn, and has {dragon_health} health left." }

rules:
  - command: talk to baker
    if: not bread_given
    do:
      - give: bread
      - set: { bread_given: true }
      - say: The baker gives you some bread
  - command: talk to baker
    say: The baker has no more bread to give.

  - command: eat bread
    if: health = 5
    say: Health is max
  - command: eat bread
    do:
      - add: { health: 1 }
      - remove: bread
      - say: You eat the bread and gain 1hp.

  - command: [attack dragon, attack dragon with sword]
    if: has sword
    do:
      - add: { dragon_health: -1 }
      - say: The dragon is attacked and loses 1hp!
      - add: { health: -1 }
      - say: The dragon attacks back and you lose 1hp!
  - command: [attack dragon, attack dragon with fists]
    say: You attack the dragon with your fists and tickle him

# The player's death comes first, so the last blow wins only if the player survives the answer to it.
everyTurn:
  - if: health = 0
    do:
      - lose: You died!
  - if: dragon_health = 0
    do:
      - win: You have defeated the dragon!
