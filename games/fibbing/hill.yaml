# North of the village. The horn is here, and two of the three ticks for Form 9.
vars:
  raked: false
  has_height: false
  has_history: false

rooms:
  hill_foot:
    name: Foot of the Hill
    description:
      - Brown contour lines lie across the path, as thick as ropes.
      - if: raked
        text: Neatly raked apart, they make an easy slope to the north.
        else: They are bunched so close together that the hill, to the north, goes up like a wall.
    exits:
      north: { to: slope, if: raked, else: "Far too steep. If only the lines were further apart." }
      south: churchyard
    rules:
      - command: [rake contours, comb contours, use rake on contours, rake contours with rake, comb contours with rake]
        if: has rake
        say: >
          You drag the rake through the contours, and they comb out into wide, even rows. The hill
          lies back with a sigh. You leave the rake pegging down the last of them.
        do: [{ remove: rake }, { set: { raked: true } }]
        else: You have nothing to do it with.
      - command: [pull contours, push contours, move contours, separate contours, spread contours]
        say: Move one, and the rest spring back. It takes something with teeth, to hold them all at once.
      - { command: climb contours, if: not raked, say: "They are too close together to get a toe between." }
      - command: erase contours
        say: You rub a gap in one, and fifty feet of hillside wobbles horribly until it closes again.
  slope:
    name: Gentle Slope
    description: >
      You step over two hundred feet, and then over two hundred and fifty. Below you to the south,
      every chimney in the village has the same curl of smoke. There is bleating to the north.
    exits: { north: pasture, south: hill_foot }
  pasture:
    name: Rough Pasture
    description:
      - >
        Sheep graze on small, regular tufts. Paths go west to a wood, north to the summit, and east
        toward a tired sort of clanking.
      - { if: stray in pasture, text: "One of the flock, on a second look, is the number 412." }
    exits: { north: summit, east: battlefield, south: slope, west: wood }
  wood:
    name: Mixed Wood
    description: >
      The round trees and the pointed trees keep to their own sides, and are barely on speaking
      terms. You walk between them, from the pasture in the east to a ridge in the north.
    exits: { north: ridge, east: pasture }
  ridge:
    name: Windy Ridge
    description:
      - The wind blows from the west, where there is a green mound, and the wood is south.
      - if: thorn in ridge
        text: One bent tree stands here, hooting softly, with the word THORN at its foot.
        else: The word HORN lies in the grass, a little off centre.
    exits: { south: wood, west: tumulus }
    rules:
      - command: [erase t, rub t, rub t out, remove t, erase t with eraser, use eraser on t, erase t from thorn]
        secret: true
        if: has eraser
        say: The T comes away. The tree curls up tight, turns to brass, and drops in the grass. It is a **horn**.
        do: [{ swap: [thorn, horn] }, { remove: t }]
        else: You need your eraser for that.
      - command: [erase thorn, rub thorn, use eraser on thorn]
        say: The eraser can manage only one letter. Name it, as in "rub out N".
      - { command: erase n, say: "THOR would be a great deal more than you could handle." }
      - { command: erase h, say: "TORN is not a word to use on a map." }
  tumulus:
    name: Tumulus
    description: >
      The mound is labelled in Gothic type, to show that it is ancient, and the spikes catch at your
      socks. Steps go down into it. The ridge is east.
    exits: { east: ridge, down: barrow }
  barrow:
    name: Inside the Barrow
    dark: true
    description: >
      King Circa sits among his treasures, which are mostly bits of pot. He was drawn already
      buried, and has made the best of it.
    exits: { up: tumulus }
  battlefield:
    name: Site of Battle
    description:
      - if: has_history
        text: Two knights lie in the grass with their boots off, remembering it quite differently.
        else: Two knights stand with their swords crossed, trembling with cramp. Under them is a gap where a date should be.
      - The pasture is west, and a windmill is east.
    exits: { east: windmill, west: pasture }
    rules:
      - command: [give date to knights, put date in gap, show date to knights, use date on knights, drop date]
        if: has date
        say: >
          The date drops into the gap. "871!" cries Sir Dexter. "Why, it was over *ages* ago!" They
          lower their swords, and Little Fibbing has a history. Somewhere on Form 9, a box ticks itself.
        do: [{ remove: date }, { set: { has_history: true } }]
        else: You are not holding the date.
      - { command: [erase s, erase swords], say: They have had enough crossed words already. }
  windmill:
    name: Windmill (Disused)
    description: >
      It was disused from the day it was drawn, and the miller has never got over it. He has left
      a note on the door.
    exits: { west: battlefield }
  summit:
    name: Summit
    description:
      - A stone pillar marks the top of the hill.
      - if: has_height
        text: The number 412 sits on it, and the air is suddenly thin and fresh.
        else: There is no number on it, so you do not feel any higher than you did in the High Street.
      - A faint path goes on north, and the pasture is south.
    exits: { north: last_fence, south: pasture }
    rules:
      - command: [put height on pillar, put height in pillar, use height on pillar, drop height]
        if: has height
        say: >
          The number turns round twice and settles on the pillar. Your ears pop. Little Fibbing has a
          height, and somewhere on Form 9, a box ticks itself.
        do: [{ remove: height }, { set: { has_height: true } }]
        else: You are not holding the height.
  last_fence:
    name: The Last Fence
    description: >
      The colour stops first, and then the ink. A fence goes on for a few yards in pencil, with a
      gate in it, and to the north-west there is nothing at all.
    exits: { south: summit, northwest: unsurveyed }
  unsurveyed:
    name: Unsurveyed
    description: >
      White, in every direction but south-east. It is not empty, exactly: it is like the moment
      before somebody starts a story. A place that was put down here could turn out to be anything.
    exits: { southeast: last_fence }
    rules:
      - command: [drop name, put name here, unroll name]
        if: has name
        do:
          win:
            ending: elsewhere
            say: >
              You shake out the name and lay it on the white, and Little Fibbing comes over the hill
              to be with it: the church, the inn, six houses and a horse under a table. They do not
              stop. Dot is in front with a pencil, drawing the road as fast as they can use it.


              The new edition shows a field. The Survey writes to ask when you are coming back, and
              Mr Frank delivers the letter, some time later, on the shore of a sea that you thought
              of yourself.


              **Not on any map.** This is one of three endings.
        else: You are not holding the name.

items:
  contours:
    name: contour lines
    aliases: [lines, ropes, hill]
    in: hill_foot
    fixed: true
    description: Each joins all the places of one height. They are not fastened down, only tangled, like hair.
  sheep:
    aliases: flock
    in: pasture
    fixed: true
    description: Small clouds, with legs added afterwards.
  stray:
    name: stray number
    aliases: [412, number]
    in: pasture
    fixed: true
    description: A spot height, strayed from the summit and gone wild. With luck and patience, you might catch it.
  height:
    name: spot height
    aliases: [412, number]
    tags: loose
    description: Four hundred and twelve feet, and all of them muddy. It belongs on the summit.
  thorn:
    aliases: [tree, word]
    in: ridge
    fixed: true
    description: Hollow, curved, and wide at one end. It sounds as though it is one letter away from being something else.
  t:
    name: letter T
    in: ridge
    fixed: true
    description: The first letter of THORN, and already loose.
  horn:
    tags: loose
    description: Round the rim is engraved, "For calling monsters. Blow from a quay."
  date:
    name: bronze date
    aliases: 871
    in: barrow
    tags: loose
    description: The year 871, in three heavy figures. It has been prised out of somewhere.
  gap:
    in: battlefield
    fixed: true
    description:
      - { if: has_history, text: The date fits it exactly., else: "It is three figures wide, and has crowbar marks." }
  note:
    in: windmill
    fixed: true
    description: >
      "Gone to look at the giant crumb by the Tea Ring. Sixty years, and somebody *else* gets the
      only flour on the sheet."
  fence:
    aliases: gate
    in: last_fence
    fixed: true
    description: Beside it, very faintly, is pencilled, "Leave room."
  pillar:
    in: summit
    fixed: true
    description:
      - { if: has_height, text: The number is asleep on it., else: It has a hollow on top for a number. Small tracks lead south. }

characters:
  king:
    name: King Circa
    in: barrow
    tags: person
    description: He is about six feet tall, and about a thousand years old.
    shrug: '"Roughly," says the king.'
  knights:
    aliases: [knight, Sir Dexter, Sir Sinister, swords]
    in: battlefield
    tags: person
    description: Sir Dexter is the one on the left, from where you stand. It is what they are fighting about.
    shrug: '"Ask him," they both say.'

topics:
  - ask: knights
    about: [the battle, the date, the gap, history]
    if: not has_history
    say: >
      "A battle with no date cannot be *over*," says Sir Sinister, through his teeth. "We had one.
      That old magpie in the tumulus took it to bed with him."
  - ask: king
    about: [the date, the battle, history]
    say: '"Take it, take it. I thought I should like to have an exact one, but it keeps me awake."'

rules:
  # A roll that can be tried again never makes a game unfair.
  - command: get stray
    do:
      - chance: 50
        then:
          - say: You get it by the tail of the 2. It goes quiet at once, and lies down at your feet to be picked up.
          - swap: [stray, height]
        else:
          - say:
              cycle:
                - You dive, and come up with a sheep. That was close, though. Try again.
                - It ducks between your legs, reading 214. Another go might do it.
                - You have it by the 4, but it wriggles free. It is getting tired.
  - command: [get sheep, count sheep]
    say: You get as far as three, and yawn.
