# yaml-language-server: $schema=../dist/game.schema.json
#
# A small game to grow your own from. Lines that start with "#" are comments.
#   roomwright play FILE            plays it
#   roomwright check FILE --watch   proves it again each time that you save
format: 1
title: The Locked Garden
intro: Your ball has gone over the wall again.
start: lane

# Each room has an id, such as "lane". An exit goes one way, so write the way back in the other room.
rooms:
  lane:
    name: Back Lane
    description: A high wall runs along the north side, with a gate in it. A shed leans to the east.
    exits:
      east: shed
      north: { to: garden, door: gate }
  shed:
    name: Shed
    description: It smells of string and paraffin.
    exits:
      west: lane
  garden:
    name: Garden
    description: Everything here is taller than you are.
    exits:
      south: { to: lane, door: gate }

doors:
  gate: { starts: locked }

items:
  key:
    in: shed
    unlocks: gate
    description: It is long, black and cold.
  ball:
    in: garden

# A rule answers a command. The first rule whose "if" holds is the one that runs.
rules:
  - command: [kick ball, play with ball]
    if: has ball and at lane
    do:
      - win: It sails up, hangs there, and comes down on the right side of the wall.
    else: Not here. Carry it back to the lane first.
