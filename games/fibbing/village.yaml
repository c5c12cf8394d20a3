# The middle of the sheet. The hill is north of the churchyard, the coast is east over the brook,
# and the margin is south of the pond.
rooms:
  bus_stop:
    name: End of the Real Road
    image: pictures/signpost.svg
    alt: A signpost points from a tarred road along a dotted one, to a village under a hill of contour lines.
    description: >
      The bus has turned round and gone. Here the tar stops, and the road carries on east as two
      rows of dots, past a signpost that ought not to be there.
    exits: { east: lane }
    rules:
      - { command: [go west, go home, catch bus], say: "The next bus is tomorrow, and so is the new edition." }
  lane:
    name: Dotted Lane
    description: >
      The ground turns cream-coloured and rustles underfoot. Every field has its name lying in it,
      in letters as long as a cow, and the village green is just ahead to the east.
    exits: { west: bus_stop, east: green }
  green:
    name: Village Green
    description: >
      It is a very even green, and goes over the edges only a little. The church is north, the High
      Street east and the pond south, and for a place that does not exist it smells strongly of dinner.
    exits: { north: churchyard, east: high_street, south: duck_pond, west: lane }
  churchyard:
    name: Churchyard
    description: >
      There are no graves, as nobody here has ever got any older. The vicar grows marrows instead.
      The church door is west, and a path goes north to the hill.
    exits: { north: hill_foot, south: green, west: church }
  church:
    name: Church with Tower
    description: >
      From outside it is a black square with a cross on top, so the inside comes as a pleasant
      surprise. There is a brass plaque on the wall, and a stair winds up.
    exits: { east: churchyard, up: tower }
  tower:
    name: Top of the Tower
    image: pictures/sheet.svg
    alt: A map, with the village in the middle, the hill north, the sea east, and the Cartouche in the south margin.
    description: >
      All of Sheet 88 lies below you: the hill to the north, with one white corner behind it, and
      the sea to the east, beyond the brook. To the south, past the pond, the world ends in a ruled
      line. Something curly glints in the margin beyond.
    exits: { down: church }
  high_street:
    name: High Street
    description: >
      Six shops, all the same shop, stand between the inn to the north and the post office to the
      south. The street runs east from the green, over the famous drain.
    exits: { north: inn, east: street_end, south: post_office, west: green }
  inn:
    name: The P.H.
    description: >
      The map says only *P.H.*, so that is what is on the sign. Mrs Tankard is polishing a glass
      and trying not to look at your eraser. The yard is through to the north.
    exits: { north: yard, south: high_street }
    rules:
      - { command: [buy drink, order drink], say: 'She pours you a lemonade. It is flat, like everything here.' }
  yard:
    name: Inn Yard
    description: >
      A horse is standing under an enormous table, with great dignity. On the cobbles beside it lies
      the word TABLE, and in front of that is a clean patch in the shape of an S.
    exits: { south: inn }
  post_office:
    name: Post Office
    description: >
      Forty pigeonholes, a notice, and one pigeon. The High Street is north. The postman's round,
      which really is round, goes out by the south-east door and comes back by the south-west.
    exits: { north: high_street, southeast: odd_side, southwest: even_side }
    # The postman walks only while the player is on his round. One who stepped on every turn, all over
    # the map, would make each room a case of its own, and the proof would not finish.
    enter:
      - if: not (postman in post_office or postman in odd_side or postman in even_side)
        do: { move: { postman: even_side } }
    rules:
      - { command: go north, do: [{ remove: postman }, { move: { player: high_street } }] }
  odd_side:
    name: The Round, Odd Side
    description: >
      Numbers 1, 3 and 5 curve away to the west. Their letter boxes are polished daily, and have
      never had anything put through them. The post office is north-west.
    exits: { west: even_side, northwest: post_office }
  even_side:
    name: The Round, Even Side
    description: >
      Numbers 2, 4 and 6 curve away to the east, along a groove worn by one pair of boots. A curtain
      twitches hopefully. The post office is north-east.
    exits: { east: odd_side, northeast: post_office }
  street_end:
    name: Street's End
    description: >
      The High Street gives up here, beside a pump. Somebody in the school to the north is drumming
      her heels, and to the east you can hear water.
    exits: { north: school, east: brookside, west: high_street }
  school:
    name: Schoolroom
    description: >
      The only subject is geography. Today's lesson is on the blackboard, and the only pupil, Dot,
      has had it every day for sixty years.
    exits: { south: street_end }
  duck_pond:
    name: Duck Pond
    description:
      - >
        The blue was put on so wet that it wore the paper as thin as an eggshell. A duck goes round
        and round on it. The orchard is west, the green north, and to the south the land dips.
      - { if: lamp in duck_pond, text: "The lamplight sinks straight through the pond, to whatever is underneath." }
    exits: { north: green, south: fold, west: orchard }
    rules:
      - command: [put lamp in pond, put lamp on pond, drop lamp in pond, float lamp]
        say: You stand the lamp in the shallows, and its light sinks straight through the paper.
        do: { move: { lamp: here } }
  orchard:
    name: Orchard
    description: >
      Twenty identical trees stand in four identical rows, each with its shadow on the right. They
      have never dropped a leaf, which has made life quiet for the gardener.
    exits: { east: duck_pond }

items:
  signpost:
    in: bus_stop
    fixed: true
    aliases: sign
    description: It says *Little Fibbing*, in the most beautiful lettering that you have ever seen.
  fields:
    aliases: [field, letters]
    in: lane
    fixed: true
    description: One says TURNIPS, and is. You wonder which came first.
  marrows:
    in: churchyard
    fixed: true
    aliases: marrow
    description: Each has been three days from ripe since the first edition.
  plaque:
    name: brass plaque
    in: church
    fixed: true
    description: >
      "To Miss Ada Burin, engraver, who made us up. *She is not gone, but overleaf.*"
  drain:
    in: high_street
    fixed: true
    aliases: drains
    description: It is only drawn on. You can see why they wrote.
  table:
    in: yard
    fixed: true
    aliases: [stable, word, patch]
    description: >
      It still has a half-door and a hay rack. Things here are evidently whatever their labels say,
      and change when the labels do.
  notice:
    in: post_office
    fixed: true
    description: >
      "Mr Frank is on his round. Do not chase him. **Wait**, and he will come to
      you. Ask him about the envelope; everybody does."
  pump:
    in: street_end
    fixed: true
    description: It gives a thin blue line.
  blackboard:
    in: school
    fixed: true
    aliases: [board, lesson]
    description: >
      "1. Contours close together are *steep*. Contours far apart are *gentle*.


      2. To see a watermark, put the light on the *other side* of the paper."
  pond:
    in: duck_pond
    fixed: true
    aliases: [water, shallows]
    description: So thin that you can almost see through it. Any light left here would shine out on the other side.
  trees:
    in: orchard
    fixed: true
    aliases: [tree, apples]
    description: When you have seen one, you have seen them all.
  rake:
    in: orchard
    tags: loose
    description: Never used. Its teeth are set wide apart, and would comb anything into nice open rows.

characters:
  postman:
    aliases: [Mr Frank, frank]
    tags: person
    in: ~
    route: [post_office, odd_side, even_side]
    description:
      - Mr Frank has worn out eleven pairs of boots.
      - { if: done entrusted, text: "His bag is empty, and he is whistling.", else: There is one envelope in his bag. You could ask about it. }
    absent: Mr Frank is on his round, behind the post office. Wait there, and he will come to you.
    shrug: '"Not on my round," says Mr Frank.'
  landlady:
    name: Mrs Tankard
    aliases: landlady
    in: inn
    tags: person
    description: She has a stout, cross-hatched look. It was she who wrote about the drains.
    shrug: '"I only know what I hear, dear, and I have heard it all before."'
  dot:
    name: Dot
    aliases: [girl, pupil]
    in: school
    tags: person
    description: Nine years old, and extremely tired of it.
    shrug: "\"We haven't done that yet,\" says Dot. \"We never will.\""
  horse:
    in: yard
    description: He would rather not discuss it.
    shrug: The horse looks at the underside of the table.
  pigeon:
    in: post_office
    description: Second class.
    shrug: It has no messages for you.
  duck:
    in: duck_pond
    description: Two strokes of the pen, and perfectly a duck.
    shrug: '"Quack," says the duck, in italics.'

topics:
  - ask: postman
    about: [the envelope, the letter, the post]
    once: true
    id: entrusted
    say: >
      "Sixty years I've carried it. *Overleaf*, it says. That's down the Fold, in the pitch dark, and
      I'm not insured." He looks you up and down. "You're official. You take it." He puts the
      envelope in your hand.
    do: { give: envelope }
  - ask: postman
    about: [overleaf, the fold, the dark]
    say: >
      "The back of the map. South of the pond, and down. You'll want a light, and the only one on
      the sheet is out at the lighthouse."
  - ask: landlady
    about: [the stable, the table, the horse]
    say: >
      "Lost its S in a gale, and it's been a table ever since. It only takes the one letter, dear.
      So you be careful where you rub."
  - ask: landlady
    about: [the village, the drains, Little Fibbing]
    say: >
      "We know what we are. But I should like it to rain, just once, and go down a proper drain. And
      I should like to see that child turn ten."
  - ask: landlady
    about: [the brook, the bridge]
    say: '"She forgot the bridge. I often wish that brook would take wing and be off."'
  - ask: landlady
    about: [Miss Burin, the engraver]
    say: '"We wrote to her once, all of us. I should like to think that it got there. Ask Frank."'
  - ask: dot
    about: [the hill, the contours]
    say: "\"It's only steep because the lines are bunched up. They want a good combing. There's a rake in the orchard.\""
  - ask: dot
    about: [the village, being real, Little Fibbing]
    say: >
      "Mrs Tankard wants us to be real. But real places have to stay where they're put. There's a
      white bit behind the hill where *nothing's* been decided. I'd go there."
  - ask: dot
    about: [spelling, words, letters]
    say: "\"I look for words hiding in other words. There's a bird in the brook, and something to blow in the thorn.\""

rules:
  - command: swim
    say: All the water here is ink, and you would run.
  - command: feed duck
    say: It was drawn full.
  - command: rake leaves
    say: There has never been a leaf to rake.
  - command: erase table
    say: That would leave ABLE, and the horse has been through enough.
  - command: show form to {thing:person}
    say: '"Doubtful," it says at the top. There is a short, hurt silence.'
