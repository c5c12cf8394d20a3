# East of the village: over the brook, across the sea, and up to the lamp.
vars:
  serpent_fed: false
  rose_true: false

rooms:
  brookside:
    name: Brookside
    description:
      - if: brook in brookside
        text: >
          Deep blue water cuts off the way east, and there is no bridge. The word BROOK lies across
          it, with only the B on this bank.
        else: A dry bed, easily crossed, lies between the village to the west and a meadow to the east.
    exits:
      east: { to: meadow, if: not brook in brookside, else: "Not while there is a brook in the way." }
      west: street_end
    rules:
      - command: [erase b, rub b, rub b out, remove b, erase b with eraser, use eraser on b, erase b from brook]
        secret: true
        if: has eraser
        say: >
          The B comes away in crumbs. The water stops, thinks, and gathers itself up into something
          black and untidy. Then the **rook** flaps off to the east, dripping, and the way is dry.
        do: [{ remove: brook }, { remove: b }, { move: { rook: meadow } }]
        else: You need your eraser for that.
      - command: [erase brook, rub brook, use eraser on brook]
        say: The eraser can manage only one letter. Name it, as in "rub out K".
      - { command: [erase k, erase o], say: "That would not spell anything, and it is out of reach." }
      - { command: get b, say: "It is printed on. That is what erasers are for." }
      - { command: erase r, say: "BOOK is clever, but you can reach only the first letter. Besides, you have read enough." }
      - command: [swim, swim brook, cross brook, jump brook, walk on letters]
        if: brook in brookside
        say: It is ink, and you would run. But it is only a brook for as long as it is spelt like one.
  meadow:
    name: Water Meadow
    description: >
      The buttercups were too small to engrave, but you can feel them round your ankles. There is a
      marsh to the north, a quay to the east, and the village behind you to the west.
    exits: { north: marsh, east: quay, west: brookside }
  marsh:
    name: Liable to Floods
    description: >
      Little tufts stand on little dashes, as far as you can see. The puddles grow browner toward
      the east, and smell of breakfast. Firm ground is south.
    exits: { east: tea_ring, south: meadow }
  tea_ring:
    name: The Tea Ring
    description: >
      A perfectly round brown lagoon, where somebody once put down a cup. Three scholars have
      written books to prove that it is a volcano. The marsh is west and the quay south.
    exits: { south: quay, west: marsh }
    rules:
      # A trap that is meant. The crumb's description warns of it, and `allow` tells the check so.
      - command: [eat crumb, dunk crumb]
        allow: soft-lock
        say: >
          You dunk it in the lagoon, and eat every bit. Far out at sea, an enormous stomach rumbles.
          You have a feeling that you will want to **undo** that.
        do: { remove: crumb }
  quay:
    name: Quay
    description:
      - Ruled waves come in, each a little further from the last. Far out to the east is an island with a lighthouse.
      - if: serpent in quay
        text: The words HERE BE float offshore, and here, at last, she is.
        else: There is no boat, only the words HERE BE floating offshore, with bubbles coming up after them.
      - The Tea Ring is north, the sands south and the meadow west.
    exits:
      north: tea_ring
      east: { to: humps, if: serpent_fed, else: "It is a mile of open sea, and you have nothing to cross it on." }
      south: sands
      west: meadow
    rules:
      - command: [blow horn, play horn, sound horn]
        if: has horn
        say: >
          *Parp.* The sea bulges, and up comes a serpent, yard after yard of her. She swallows the
          horn, looks hopeful, and then looks sad. "Oh," she says. "I thought it was a croissant."
        do: [{ remove: horn }, { move: { serpent: here } }]
        else: You are not holding the horn.
      - { command: [ride serpent, climb serpent], if: not serpent_fed, say: "She is too faint with hunger to bear you." }
      - { command: [swim, swim sea], say: "It is a mile, and there are bubbles." }
  sands:
    name: Sand and Shingle
    description: >
      Every grain was put in by hand, and about halfway along you can see where the hand got bored.
      A bottle has washed up on the high water mark. The quay is north.
    exits: { north: quay }
  humps:
    name: Along the Serpent
    image: pictures/serpent.svg
    alt: A smiling green sea serpent, whose humps make a bridge to a lighthouse.
    description: >
      You go from hump to hump, with the quay to the west and the island to the east. Underfoot
      there is a deep, contented rumble, as of somebody making a biscuit last.
    exits: { east: rose_island, west: quay }
  rose_island:
    name: Compass Island
    description:
      - The whole island is one great compass rose, in full bloom, on a brass pivot.
      - if: rose_true
        text: Its red petal points north, and so does the path to the lighthouse.
        else: Its red petal, marked N, is pointing south. The lighthouse is to the north, wherever that has got to.
    exits:
      north: { to: lighthouse, if: rose_true, else: "You set off north, and arrive from the south. The rose is the wrong way round." }
      west: humps
    rules:
      - command: [turn rose, push rose, move rose, fix rose, turn rose north]
        if: not rose_true
        say: >
          You put your shoulder to a petal and walk it round. The sun slides across the sky, all the
          shadows change sides, and **north** clicks into place.
        do: { set: { rose_true: true } }
        else: Leave it now. People are using those directions.
      - { command: smell rose, say: "North smells of snow, and south of oranges." }
  lighthouse:
    name: Lighthouse
    description: >
      A round room with a round bed, in which the keeper, Mr Fathom, is lying with a pillow over
      his face. Stairs go up, and the door is south.
    exits: { south: rose_island, up: lamp_room }
  lamp_room:
    name: Lamp Room
    description: >
      Glass on every side, and beyond it the sea, running out to a ruled edge. The only ship is in
      the far corner, with its sails full, where it has always been.
    exits: { down: lighthouse }

items:
  brook:
    aliases: [stream, water, word]
    in: brookside
    fixed: true
    description: Too wide to jump and too inky to swim. Like everything here, it is just what its label says.
  b:
    name: letter B
    in: brookside
    fixed: true
    description: The first letter of BROOK. The ink is old, and would come off easily.
  lagoon:
    aliases: [tea, ring]
    in: tea_ring
    fixed: true
    description: Milk, two sugars.
  crumb:
    name: giant crumb
    aliases: biscuit
    in: tea_ring
    tags: loose
    description: >
      A crumb of ginger biscuit, as big as a loaf. It is the only real food on the whole sheet, and
      somebody may need it more than you do.
  bubbles:
    aliases: [words, sea, waves]
    in: quay
    fixed: true
    description: Whatever HERE BE, it be a long way down, and it would take more than a shout to call it.
  bottle:
    aliases: message
    in: sands
    fixed: true
    description: >
      The message shows through the glass. "Am at bottom of sea. Very hungry. Sound horn for
      service. If no horn, try the ridge on the hill."
  rose:
    name: compass rose
    aliases: [petal, pivot]
    in: rose_island
    fixed: true
    description: Thirty-two points, and all of them sharp. The pivot is well oiled, and it would turn.
  ship:
    in: lamp_room
    fixed: true
    description: Somebody on deck waves. They are making excellent time.
  lamp:
    aliases: [light, lantern]
    in: lamp_room
    tags: loose
    light: always
    description: A five-pointed star in a jam jar. The map calls it *Fixed White*, and it has no switch.

characters:
  rook:
    aliases: bird
    description: It is still rather wet, and babbles.
    shrug: It babbles.
  serpent:
    name: sea serpent
    aliases: monster
    tags: person
    description:
      - She is about a mile long, which is just the distance to the island.
      - { if: not serpent_fed, text: You can count her ribs. It would take all day. }
    shrug: '"I was only put in to fill a space," she says.'
  keeper:
    name: Mr Fathom
    aliases: keeper
    in: lighthouse
    tags: person
    description: What you can see of him has not slept since the first edition.
    shrug: '"Mmf," says the pillow.'

topics:
  - ask: serpent
    about: [the island, crossing, food, the lighthouse]
    if: not serpent_fed
    say: >
      "I could be a bridge, if I had the strength. But I have had nothing but cold tea for sixty
      years, and all that time I have been able to smell *biscuit*."
  - ask: serpent
    about: [herself, the village, being real]
    say: '"They may be as real as they like. I shall keep my head down, and be a rumour."'
  - ask: keeper
    about: [the lamp, the light, sleep]
    say: "\"It doesn't go out. It *never* goes out. One ship, and it's not even coming this way. Take it, I beg you.\""

rules:
  - command: [give crumb to serpent, feed serpent, throw crumb to serpent]
    if: has crumb and here serpent
    say: >
      She takes it very gently, and shuts her eyes. Then she lays herself out, hump after hump, all
      the way **east** to the island. "Wipe your feet," she says.
    do: [{ remove: crumb }, { set: { serpent_fed: true } }]
    else: You have nothing in your hands that she could eat.
  - command: eat crumb
    say: It is far too hard to eat dry. Perhaps that is just as well.
  - command: [blow horn, play horn, sound horn]
    say: "*Parp.* Far away, something turns over in the sea. It might hear better from the quay."
  - command: [turn on lamp, turn off lamp, light lamp]
    say: It has no switch. The only way to be rid of its light is to leave it somewhere.
  - command: drink lagoon
    say: It is sixty years cold.
