# yaml-language-server: $schema=../dist/game.schema.json
# Roger Firth's standard exercise for comparing authoring systems. The design is his; the words are ours.
format: 1
title: Cloak of Darkness
intro: >
  Rain has chased you the whole length of the avenue, and the opera house is the only door
  with a light over it. (After the specification by Roger Firth.)
start: foyer
allowDrop: true
maxScore: 2

vars:
  # Trampling the message loses the game long before it is read. That is the puzzle.
  scuffs: { start: 0, min: 0, max: 2, allow: soft-lock }

rooms:
  foyer:
    name: Foyer of the Opera House
    description: >
      Gilt, plush and not a soul. The street is behind you to the north, a bar lies south,
      and a cloakroom opens to the west.
    exits: { south: bar, west: cloakroom }
    rules:
      - { command: go north, say: "You have only just got out of that rain, and it has not improved." }

  cloakroom:
    name: Cloakroom
    description: Rows of screw holes show where the hooks used to be. One is left. The foyer is east.
    exits: { east: foyer }
    rules:
      - command: put cloak on hook
        if: has cloak
        once: true
        id: hung_up
        say: You hang up the cloak, and the room seems to brighten.
        do: [{ move: { cloak: hook } }, { score: 1 }]

  bar:
    name: Foyer Bar
    dark: has cloak
    description: The stools are upside down on the tables. Somebody has written in the sawdust on the floor.
    exits: { north: foyer }
    rules:
      - any: go
        except: go north
        if: dark
        say: You stumble about, and feel something soft scatter under your shoes.
        do: { add: { scuffs: 2 } }
      - any: action
        except: go north
        if: dark
        say: Careful. Whatever you do in this blackness may disturb something.
        do: { add: { scuffs: 1 } }

items:
  cloak:
    name: velvet cloak
    aliases: [cloak, black cloak]
    worn: true
    description: Black velvet, beaded with rain. Light falls into it and does not come out.
  hook:
    name: brass hook
    aliases: [peg]
    in: cloakroom
    fixed: true
    supporter: true
    description: Small, bright and firmly screwed to the wall.
  message:
    aliases: [sawdust, floor, writing]
    in: bar
    fixed: true

rules:
  - command: drop cloak
    if: not at cloakroom
    say: Good velvet does not belong on this floor. There must be a place for it.
  - command: [read message, examine message]
    do:
      - if: scuffs < 2
        then: [{ score: 1 }, { win: 'The letters are crisp and clear: "You have won".' }]
        else: { lose: 'Footprints have all but wiped it out. What is left says: "You have lost".' }
