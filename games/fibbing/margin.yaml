# South of the village and off the edge of the map, to the Cartouche, where the game is decided.
synonyms:
  write l: [write letter l, add letter l, draw letter l, add l, draw l]

rooms:
  fold:
    name: The Fold
    description: >
      A dead straight valley, furry with age, where the map has been shut too often. It has split at
      the bottom, and you could climb down into the dark. The pond is north, and a black wall is south.
    exits: { north: duck_pond, south: neatline, down: linen }
  neatline:
    name: Edge of the Map
    description: >
      The world ends in a low black wall, with a stile. A cow that was drawn too near it has her back
      half on Sheet 89. The Fold is north, and the margin is south.
    exits: { north: fold, south: scale_bar }
  scale_bar:
    name: Scale Bar
    description: >
      It is black and white, a mile long, and serves nothing but halves and quarters. The margin
      runs west to the Legend and east to the small print, and the stile is north.
    exits: { north: neatline, east: small_print, west: legend }
  legend:
    name: The Legend
    description: >
      One of everything is kept here, in a row of stalls: a church, a marsh, a few yards of railway.
      Each has a card to say what it means. There is a cold draught from the west.
    exits: { east: scale_bar, west: corner }
  corner:
    name: Bottom Corner
    description: >
      The paper curls up at the edges, round a hole as wide as a well, where a drawing pin once went
      through. Whatever goes down there is **gone for good**. The Legend is east.
    exits: { east: legend }
    rules:
      # A trap that is meant, for anything with the tag.
      - command: put {thing:loose} in hole
        if: has {thing}
        allow: soft-lock
        say: Down it goes. Much later, there is a tiny click on an office floor. If you needed that, **undo**.
        do: { remove: "{thing}" }
      - command: [go down, enter hole, jump in hole]
        say: You are a sixteenth of an inch tall at present, and it is five feet to the carpet.
  small_print:
    name: The Small Print
    description: >
      You wade through it, ankle deep, and it gets into your shoes. The scale bar is west, and to the
      east the margin breaks out in curls.
    exits: { east: scrollwork, west: scale_bar }
  scrollwork:
    name: Under the Cartouche
    description:
      - The Cartouche hangs high overhead, all gilt scrolls and cherubs.
      - if: adder in scrollwork
        text: Just where you would want to climb up lies an adder. Its label, ADDER, has a worn space at the front.
        else: A ladder leans against it, with a zigzag pattern down the sides.
    exits:
      west: small_print
      up: { to: cartouche, if: ladder in scrollwork, else: "It is far too high, and there is nothing to climb but an adder." }
    rules:
      - command: [write l, write l on adder, add l to adder, write l in front of adder, write l with pen, write ladder]
        secret: true
        if: has pen
        say: >
          You write an L in your best hand. The adder goes stiff with surprise, puts out rungs, and is
          a **ladder**. The pen, quite dry, makes a good top step.
        do: [{ remove: pen }, { swap: [adder, ladder] }]
        else: You have no pen. Only the engraver's own would write on this paper.
      - command: [use pen on adder, write on adder]
        say: It wants one letter more. Name it, as in "write M".
      - { command: write m, say: "MADDER? It is cross enough as it is. You want something to climb." }
      - { command: [erase adder, erase a], say: "DDER is not anything. This word wants a letter more, not a letter less." }
      - { command: [get adder, climb adder, attack adder], say: "It hisses. It is entirely the wrong sort of thing, by one letter." }
  cartouche:
    name: The Cartouche
    description:
      - Here the map says what it is. Two cherubs hold the Great Stamp of the Survey, and try to look impartial.
      - if: name in cartouche
        text: >
          The name of the village lies loose on its ribbon. You could **erase** it, as you were sent
          to. You could **stamp** the form, if it has three ticks. Or you could take the name somewhere else.
    exits: { down: scrollwork }
    rules:
      - command: [stamp form, use stamp on form, put form under stamp]
        if: has_height and has_history
        do:
          win:
            ending: real
            say: >
              The Stamp comes down. Something cold lands on your neck, and it is rain. The trees all
              grow different, the horse gets his stable back, and from the High Street comes the
              gurgle of a drain, and cheering.


              It is an ordinary village now. It has potholes, and by and by it has graves, and the
              first is Miss Burin's, with hollyhocks. But in March Dot is ten, and you are asked to
              the party. You find the way by the map.


              **Correct in every particular.** This is one of three endings.
        else: The cherubs look at the empty boxes, and shake their heads. A real place has a height and a history. Try the hill.

items:
  cow:
    in: neatline
    fixed: true
    description: She is milked in the next county.
  cards:
    aliases: [card, stalls]
    in: legend
    fixed: true
    description: >
      "*Crossed swords:* a battle, with date. *Number on pillar:* a height. *Star:* a light, which may
      be borrowed. *Any word:* the thing itself. Check spelling before use."
  hole:
    aliases: pinhole
    in: corner
    fixed: true
    description: A very long way down, you can see the Chief Surveyor's carpet. Nothing could be fetched back.
  print:
    name: small print
    in: small_print
    fixed: true
    description: >
      "Engraved by A. Burin. The showing of a road is no evidence of a right of way. The showing of
      a village is no evidence of anything."
  adder:
    aliases: [snake, label, word]
    in: scrollwork
    fixed: true
    description: Long, straight, and just the height of the Cartouche. There is room for one more letter at the front.
  ladder:
    fixed: true
    description: It still hisses a little on the third rung.
  great_stamp:
    name: Great Stamp
    aliases: cherubs
    in: cartouche
    fixed: true
    description: It says SO IT IS, backwards. Whatever form it stamps is true from then on.
  name:
    name: name of the village
    aliases: ribbon
    in: cartouche
    description: >
      *Little Fibbing*, on a paper ribbon. It is warm, and if you hold it to your ear you can hear
      the duck. If it were put down where nothing has been drawn yet, the village would follow.

rules:
  - command: [erase name, rub name, erase name with eraser, use eraser on name]
    if: has eraser
    do:
      win:
        ending: corrected
        say: >
          It takes thirteen letters, and all that is left of the eraser. Nobody makes a fuss. Mrs
          Tankard turns the glasses upside down, Dot puts her chair on her desk, and then you are
          standing in a wet field, with the bus coming.


          No traveller will ever again walk six miles in the dark to an inn that is not there. You
          are made Senior Corrector, and deserve it. But on every map that you pass for the press,
          somewhere very small, there is a duck.


          **The map is true.** This is one of three endings.
    else: You need your eraser for that.
  # Rules are tried in the order of `include`, so one for all that is left over stands last in the last file.
  - any: erase
    say: You try a corner, but it is not the sort of mistake that comes out.
