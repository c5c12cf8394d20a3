# The back of the map, down the Fold. It is dark, and lies under the village room for room.
rooms:
  linen:
    name: Linen Backing
    dark: true
    description:
      - You are on the back of the map, walking on threads as thick as logs. The Fold is above you, and there is writing to the east.
      - if: worm in linen
        text: A bookworm fills the only way north, and is eyeing every scrap of paper that you own.
        else: A round tunnel goes north.
    exits:
      north: { to: thin_place, if: not worm in linen, else: "Something large, soft and hungry is in the way." }
      east: shopping_list
      up: fold
  shopping_list:
    name: Shopping List
    dark: true
    description: >
      A pencilled list runs along the ground like a row of hedges, from the linen in the west to a
      purple stain in the east. It is in the same lovely hand as the signpost.
    exits: { east: library_stamp, west: linen }
  library_stamp:
    name: Library Stamp
    dark: true
    description: >
      You stand in a purple oval, on the words NOT TO BE TAKEN AWAY. Silverfish flick off into the
      dark in shoals. The only way out is west.
    exits: { west: shopping_list }
  thin_place:
    name: The Thin Place
    dark: not lamp in duck_pond
    description:
      - Two orange feet go round and round in the roof. You are under the duck pond.
      - if: lamp in duck_pond
        text: Light pours down through it, and in the wall to the **west** shines a gate that is made of nothing else.
        else: There is some faint pattern inside the paper to the west, but your light is on the wrong side to show it.
      - The tunnel runs north and south.
    exits:
      north: under_green
      south: linen
      west: { to: watermark, if: lamp in duck_pond or visited watermark, hidden: true }
    rules:
      - { command: enter gate, if: lamp in duck_pond, do: { move: { player: watermark } }, else: There is no way in yet. }
  under_green:
    name: Neerg Egalliv
    dark: true
    description: >
      The whole village shows through from the other side, backwards. You can hear the postman's
      boots going over, heel last. The tunnel ends here, and goes back south.
    exits: { south: thin_place }
  watermark:
    name: The Watermark
    image: pictures/watermark.svg
    alt: A cottage and its flowers, in lines of pale light inside dark paper.
    description: >
      A garden of pale lines stands inside the paper itself, on neither one side nor the other.
      Hollyhocks glow beside the path, which leads west from the gate to a cottage door.
    exits: { east: thin_place, west: cottage }
  cottage:
    name: Miss Burin's Cottage
    description: >
      A bench, a magnifying glass, and a cup with no saucer. Miss Burin retired into her best piece
      of work when the Survey let her go, and she does not look as though she expects any thanks.
    exits: { east: watermark }

items:
  envelope:
    aliases: letter
    tags: [loose, paper]
    description: >
      "Miss A. Burin, The Watermark, Overleaf." It is thin, crisp and tasty-looking, and there is
      no other copy.
  list:
    aliases: writing
    in: shopping_list
    fixed: true
    description: >
      "Ink. Ginger biscuits. Something long and dull for the worm. *Remember:* leave lamp at pond,
      or shall never find own front gate."
  silverfish:
    in: library_stamp
    fixed: true
    description: They have eaten the date on which the map was due back.
  pattern:
    aliases: gate
    in: thin_place
    fixed: true
    description:
      - if: lamp in duck_pond
        text: It is a garden gate, and it stands open to the west.
        else: It might be a watermark. It would show if the light came from the pond side, overhead.
  hollyhocks:
    aliases: [flowers, garden]
    in: watermark
    fixed: true
    description: They are places where there is slightly less paper. You have never seen finer.
  cup:
    in: cottage
    fixed: true
    description: It is just the shape of a certain lagoon. "We do not speak of it," says Miss Burin.
  pen:
    tags: loose
    description: Miss Burin's mapping pen. It has enough ink left to write one letter, at the front of a word.

characters:
  worm:
    name: bookworm
    in: linen
    tags: person
    description: >
      He wears spectacles, and eats whatever paper he is handed, however much you need it back.
      Nothing short will fill him.
    shrug: '"Is it in print?" says the bookworm. "Then I have probably had it."'
  engraver:
    name: Miss Burin
    aliases: [ada, engraver]
    in: cottage
    tags: person
    description: Small, upright and inky. She looks at you as if checking your spelling.
    shrug: '"Talk to me properly, or not at all."'

topics:
  - ask: worm
    about: [books, food, the tunnel, moving]
    say: >
      "I shall move when I am full. Letters and forms are mere crisps. What I long for is something
      *really* heavy going, that I shall never get to the end of."

menus:
  interview:
    with: engraver
    say: '"So they have sent a Corrector," says Miss Burin. "Well? Ask."'
    choices:
      - text: Why did you make up a village?
        say: >
          "I was told to put in one small lie. But I could not leave them with nowhere to buy a
          stamp, and then they needed a school. One gets fond."
      - text: What happens if I rub it out?
        say: >
          "The map will be true. That is not nothing: people trust maps, on dark nights, with their
          lives. I have thought about that more than you would suppose."
      - text: Could it be made real?
        say: >
          "With a height, a history and a letter delivered. Try the hill for the first two. But real
          places wear out, you know, and so do the people in them."
      - text: Is there no other way?
        say: >
          "A place goes where its name goes. I left one corner white, behind the hill, and never told
          the Survey why. Whoever carried the name there would not be catching the bus home."
      - text: How do I get into the Cartouche?
        say: '"I left a ladder, but the first letter has worn off, and now it bites. It wants my pen."'
        do:
          - if: not done delivered
            then: { say: 'She does not offer it. "Sixty years, and not so much as a postcard."' }
      - { text: Goodbye., ends: true, say: '"Mind the hollyhocks."' }

rules:
  - command: [give regulations to worm, show regulations to worm]
    if: has regulations
    say: >
      "Nine hundred pages," breathes the bookworm, "and no *plot*." He drags it away into the
      threads, and you hear him start on the Preface. The way **north** is clear.
    do: [{ remove: regulations }, { remove: worm }]
    else: You are not holding it.
  # A trap that is meant: without the envelope there is no pen.
  - command: give {thing:paper} to worm
    if: has {thing}
    allow: soft-lock
    say: It is gone in one bite, and he has not moved an inch. You needed that. You may want to **undo**.
    do: { remove: "{thing}" }
  - command: [give envelope to engraver, show envelope to engraver, deliver envelope]
    if: has envelope and here engraver
    once: true
    id: delivered
    say: >
      It is signed by the whole village, and the duck. It says, *Thank you for having us.* Miss Burin
      reads it twice, and has some trouble with her glasses. Somewhere on Form 9, a box ticks itself.


      "Take my **pen**," she says. "There is one letter left in it, and you will want that for the
      adder. What you do in the Cartouche is your own affair, but talk to me before you choose."
    do: { swap: [envelope, pen] }
    else: It must go from your hand to Miss Burin's.
  - command: open envelope
    say: It is not addressed to you, and Regulation 88 is very clear.
