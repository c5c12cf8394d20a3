# yaml-language-server: $schema=../dist/game.schema.json
format: 1
title: The Night the Tide Stayed Out
intro: >
  Every evening the Tide Band stands on the quay at Low Marram and plays the sea back in. This
  evening they played, and it did not come. The boats are lying on their sides, the grown-ups are
  holding a meeting, and the four players have gone off in four directions without a word.


  You are the lamplighter's apprentice, and nobody has told you to stay indoors.
start: attic
maxScore: 100

player:
  health: { start: 8, max: 14 }
  attack: 1
  speed: 4
  death: You sit down on the sea bed for a moment. It is very comfortable. The tide stays out.

vars:
  knows_due: false
  knows_timing: false
  knows_egg: false

rooms:
  # ---- The town ----
  attic:
    name: Your Attic
    description: >
      A bed, a peg and a window full of something you have never seen before: the bottom of the
      harbour, shining under the moon. The ladder goes down to the square.
    exits: { down: square }
  square:
    name: Market Square
    description: >
      The town is so quiet without the sea that you can hear the chapel clock thinking, to the
      north. The bakery is lit, to the west. The Rope Walk runs east, and the quay is south.
    exits: { up: attic, north: chapel, west: bakery, east: rope_walk, south: quay }
  bakery:
    name: Bakery
    description: >
      When Mrs Pollock is worried, she bakes. There are buns on the shelves, buns on the stairs
      and buns in the cat's basket.
    exits: { east: square }
  chapel:
    name: Seamen's Chapel
    description:
      - Model ships hang from the rafters, all pointing at the door.
      - { if: wren in belfry, text: "Up in the belfry, somebody is sniffing and trying not to." }
    exits: { south: square, up: belfry }
  belfry:
    name: Belfry
    description: >
      From here you can see the whole empty bay: a lighthouse on the west side, a ferry aground
      on the east, and far to the south a black hole in the sand that is not on any chart.
    exits: { down: chapel }
  rope_walk:
    name: Rope Walk
    description: A shed a quarter of a mile long and six feet wide, smelling of tar. The net loft is at the east end.
    exits: { west: square, east: net_loft }
  net_loft:
    name: Net Loft
    description: Nets hang in folds from the beams, with nothing to do.
    exits: { west: rope_walk }
  quay:
    name: The Quay
    description: >
      Four music stands face the place where the sea should be. The Three Herrings is west, the
      harbour office is east, and the slipway goes south, much further than usual.
    exits:
      north: square
      west: inn
      east: { to: office, door: office_door }
      south: slipway
  inn:
    name: The Three Herrings
    description: >
      The whole council is here, voting on whether the tide is late or absent. The harbourmaster
      has been put by the cellar steps, where he cannot be blamed so loudly.
    exits: { east: quay, down: cellar }
  cellar:
    name: Inn Cellar
    dark: true
    description: Low, cold and salty. The meeting overhead sounds like furniture being moved.
    exits: { up: inn }
  office:
    name: Harbour Office
    description:
      - The tide table on the wall has been crossed out, and then apologised to in pencil.
      - if: locker = locked
        text: A rod joins the scales on the desk to a lever, and the lever to the lost-property locker.
    exits:
      west: { to: quay, door: office_door }

  # ---- The bay ----
  slipway:
    name: Slipway
    description: Green weed, then brown weed, then a kind of weed that has never been walked on.
    exits: { north: quay, south: flats }
    enter:
      - { once: true, id: left_town, say: You step off the last stone of the town and on to the floor of the sea. }
  flats:
    name: Mud Flats
    description: >
      Two hundred years of dropped spoons glint in the mud. There are rock pools to the west and
      a stranded ferry to the east. To the south the ground tilts away into kelp.
    exits: { north: slipway, west: pools, east: ferry, south: kelp }
  ferry:
    name: The Ferry
    description: She sits bolt upright on the sand, halfway across, with her lamps lit and her timetable in ruins.
    exits: { west: flats }
  pools:
    name: Rock Pools
    description:
      - Every fish that missed the tide is here, packed in like passengers. The lighthouse is west.
      - { if: not done crab_caught, text: "Under a flat ledge, something small is waving something brass." }
    exits: { east: flats, west: lighthouse }
    enter:
      - if: pot on ledge and herring in pot and pot = open
        once: true
        id: crab_caught
        say: >
          Snap! The lid of the pot drops as you come over the rocks. The crab has eaten the herring
          and is leaving through the mesh, sideways and in a temper, without its prize.
        do:
          - remove: [herring, crab]
          - move: { office_key: pot }
          - set: { pot: closed }
          - score: 10
  lighthouse:
    name: Foot of the Lighthouse
    description:
      - It looks undressed without its waves. Stairs wind up inside.
      - { if: pilar in lamp_room, text: "High above, a pipe plays the same three notes, stops, and plays them again." }
    exits: { east: pools, up: lamp_room }
  lamp_room:
    name: Lamp Room
    description: The great lens turns and turns, warning the sand about the rocks.
    exits: { down: lighthouse }
  kelp:
    name: Kelp Avenue
    description: >
      The forest has lain down flat, every frond pointing south, the way the water went. The ribs
      of an old wreck stand up to the east.
    exits: { north: flats, east: wreck, south: cave_mouth }
  wreck:
    name: Wreck of the Patience
    description:
      - Her deck is furred with barnacles. A hatch leads down.
      - { if: odo in hold, text: "Somebody below is drumming on the hull: three short, three long, three short." }
    exits:
      west: kelp
      down: hold
  hold:
    name: The Hold
    dark: true
    description: Your light slides over burst crates and a ceiling that still drips.
    exits: { up: wreck }

  # ---- Under the sea bed ----
  cave_mouth:
    name: Mouth of the Deep
    description: >
      This is where the sea went: a tunnel as tall as the chapel, leading south. The last of the
      bay pours over its lip in a freezing curtain. A low crack opens to the west.
    exits:
      north: kelp
      west: grotto
      south:
        to: throat
        if: wearing oilskin
        else: The falling water would soak you, and your lantern, in one step. You need to be wearing something waterproof.
  grotto:
    name: Pearl Grotto
    dark: true
    description: A hundred oysters shut their mouths as the light comes in.
    exits: { east: cave_mouth }
  throat:
    name: The Throat
    dark: true
    description: The walls are ribbed and smooth. Warm air blows up from the south, stops, and is drawn back again.
    exits: { north: cave_mouth, south: stair }
  stair:
    name: The Long Stair
    dark: true
    description: Each step is as high as your chest and worn in the middle. There is a green glow further down.
    exits: { north: throat, down: sea_door }
  sea_door:
    name: The Sea's Door
    description:
      - >
        The far wall is a round doorway, and behind it, glowing and groaning, stands the whole sea.
        It cannot come through, because the doorway is full of dragon.
      - { if: done woke_dragon, text: She is watching you with one wet eye., else: She is fast asleep. }
    exits: { up: stair }

doors:
  office_door:
    aliases: [door]
    starts: locked
    description: 'A card in the glass says: "Closed. Ask the harbourmaster about the key."'

items:
  # ---- The band ----
  wren:
    name: Wren
    in: belfry
    tags: [band]
    aliases: [fiddler]
    description: The band's fiddler. Her left hand is playing something on her sleeve.
  odo:
    name: Odo
    in: hold
    tags: [band]
    aliases: [drummer]
    description: The band's drummer, who is six and a half feet tall and afraid of eels.
  pilar:
    name: Pilar
    in: lamp_room
    tags: [band]
    aliases: [piper]
    description: The band's piper. She has never been late, flat or wrong, and does not know how it is done.
  tam:
    name: Tam
    in: grotto
    tags: [band]
    aliases: [boy]
    description: The band's triangle. He is seven, and has one note, near the end.

  # ---- Tools and clothes ----
  lantern:
    in: attic
    aliases: [lamp]
    light: off
    description:
      - Your own, with your initials scratched on the bottom.
      - { if: not done filled_lantern, text: It needs filling with oil. }
  oil_can: { name: can of oil, in: lighthouse, aliases: [oil, can], description: Best lighthouse grade. It would fill a lantern. }
  oilskin: { in: rope_walk, aliases: [coat], wearable: true, description: Yellow and stiff enough to stand up by itself. }
  boots:
    name: sea boots
    aliases: [boots]
    in: trunk
    wearable: true
    bonus: { speed: 3 }
    description: Cleated soles. Whoever wears these is quick on slippery ground.
  trunk: { in: attic, fixed: true, lid: closed, accepts: [boots], description: It holds everything that you own. }
  boathook: { aliases: [hook], bonus: { attack: 3 }, description: Six feet of ash with an opinion on the end. }

  # ---- Food ----
  bun: { aliases: [buns], description: Currant. It would put five points of health into anybody., absent: You have no bun. Mrs Pollock has several. }
  biscuit: { name: ship's biscuit, in: tin, description: "Ninety years old and as good as the day it was made, which is not saying much." }
  tin: { name: biscuit tin, in: hold, fixed: true, lid: closed, accepts: [biscuit], description: It has rusted to the deck. }

  # ---- The crab ----
  barrel: { in: cellar, fixed: true, lid: closed, accepts: [herring], description: It is stencilled BAIT on one side and SUPPER on the other. }
  herring: { in: barrel, aliases: [fish, bait], description: Any crab would give all that it had for this. }
  pot:
    name: lobster pot
    in: net_loft
    aliases: [trap]
    lid: closed
    accepts: [herring]
    description: You leave it open, with bait inside, somewhere flat. Then you go away for a bit.
  ledge: { name: flat ledge, in: pools, fixed: true, supporter: true, accepts: [pot], description: It is just the size of a lobster pot. }
  office_key: { name: brass key, aliases: [key], unlocks: office_door, description: It is labelled OFFICE and slightly nibbled. }

  # ---- The locker ----
  scales:
    in: office
    aliases: [scale, pan]
    fixed: true
    supporter: true
    accepts: [weights]
    description: 'The plate says: "Put the exact harbour due on the scales, and pull the lever."'
  rack: { in: office, fixed: true, supporter: true, accepts: [weights], description: A rack for the weights. }
  brass_weight: { in: rack, tags: [weights], description: One pound. }
  iron_weight: { in: rack, tags: [weights], description: Two pounds. }
  lead_weight: { in: rack, tags: [weights], description: Four pounds. }
  lever: { in: office, fixed: true, description: It is worn bright from pulling. }
  locker: { in: office, fixed: true, lid: locked, accepts: [fiddle], description: LOST PROPERTY. It has no keyhole. }
  fiddle: { in: locker, aliases: [violin], description: A small brown fiddle with a wren carved on the scroll. }

  # ---- The egg ----
  font: { in: chapel, fixed: true, container: true, accepts: [egg], description: The sexton keeps whatever the sea washes up in here. }
  egg:
    name: speckled stone
    in: font
    aliases: [stone]
    description:
      - As big as a loaf, and warmer than a stone should be.
      - { if: knows_egg, text: "Now that you listen, it is ticking." }

characters:
  baker:
    name: Mrs Pollock
    in: bakery
    aliases: [pollock]
    description: She is floured to the shoulders.
    shrug: '"I only know about buns, dear."'
  harbourmaster:
    in: inn
    aliases: [master]
    description: He is holding his cap as though it might go out too.
    shrug: '"That is not a harbour matter."'
  ferryman:
    in: ferry
    description: He is still at the wheel, on principle.
    shrug: '"Passengers are asked not to distract the helmsman."'
  crab: { in: pools, description: "It holds a brass key over its head, and watches you, and will not come out while you are here." }
  eel:
    name: conger eel
    in: hold
    aliases: [conger]
    description: It is as thick as a bollard, and is looking at Odo's ankles. Bare hands would make slow work of it.
    health: 8
    attack: 2
    speed: 6
    defeated:
      - say: Odo opens one eye. "I was just about to do that," he says.
      - score: 10
  jelly:
    name: lion's-mane jelly
    in: throat
    aliases: [jellyfish]
    description: >
      It fills the tunnel like a pudding in a basin, and its stings slow you down. It looks as if it
      might come apart. You can always back away, eat something, and return.
    health: 20
    attack: 2
    speed: 5
    speedDamage: 1
    clonable: true
    bars: south
    defeated:
      - say: What is left slides away down the drain. The way south is clear.
      - score: 15
  dragon:
    name: sea dragon
    in: sea_door
    description: Green as a bottle, and wedged in backwards with her claws dug into the rock.
    shrug: She sighs, and your hair stands out behind you.

rules:
  # ---- Light ----
  - command: [fill lantern, fill lantern with oil, put oil in lantern, pour oil in lantern, pour oil into lantern]
    if: has oil_can
    once: true
    id: filled_lantern
    say: You fill the lantern without spilling a drop. It is the one thing that you have been trained for.
    do: [{ remove: oil_can }, { score: 5 }]
    else: You have no oil to fill it with.
  - command: turn on lantern
    if: not done filled_lantern
    say: The wick is dry. You must fill the lantern first, and the best oil is at the lighthouse.

  # ---- Food ----
  - command: [eat bun, eat biscuit]
    if: health = 14
    say: You could not manage another crumb.
  - command: eat bun
    say: Warm right through. You feel much better.
    do: [{ remove: bun }, { add: { health: 5 } }]
  - command: eat biscuit
    say: It takes some time, but it does you good.
    do: [{ remove: biscuit }, { add: { health: 4 } }]
  - { command: eat herring, say: You are not a crab. }
  - command: [talk to baker, ask baker about bun]
    do:
      - if: has bun
        then: { say: '"Eat the one you''ve got, dear, and then come back. There are nine hundred more."' }
        else:
          - say: '"You look peaky," says Mrs Pollock, and gives you a bun. "Come back whenever you want another."'
          - give: bun

  # ---- The crab and the locker ----
  - command: [get crab, attack crab, attack crab with boathook]
    say: The crab is under the ledge before you have finished deciding to. It will have to be trapped.
  - command: pull lever
    if: brass_weight on scales and lead_weight on scales and not iron_weight on scales
    once: true
    id: paid_due
    say: Five pounds exactly. A bell rings, a receipt falls on the floor, and the locker swings open. Inside is a fiddle.
    do: [{ set: { locker: open } }, { score: 10 }]
  - command: pull lever
    do:
      - if: done paid_due
        then: { say: Another receipt falls on the floor. }
        else:
          - say: The scales nod, think it over, and shake their head.
          - { if: not knows_due, then: { say: The harbourmaster would know what the due is. } }

  # ---- The band ----
  - command: [give fiddle to wren, show fiddle to wren]
    if: has fiddle
    say: Wren tucks it under her chin and plays one long note, and her whole face comes back. "Right," she says. "Where to?"
    do: [{ remove: fiddle }, { give: wren }, { score: 10 }]
  - command: [get wren, talk to wren]
    if: not has wren
    say: >
      "I put my fiddle down for one minute, to look at where the sea wasn't," says Wren, "and the
      harbourmaster locked it up as lost property. I'm no use to anybody without it."
  - { command: talk to wren, say: '"Whatever is holding the sea, it can''t have heard us from the quay. We should get closer."' }

  - command: [get odo, talk to odo]
    if: here eel
    say: '"I came to look for the sea," whispers Odo, from the top of a crate. "I am not coming down until THAT has gone."'
  - command: [get odo, talk to odo]
    if: not has odo
    say: Odo climbs down, shoulders his drum, and walks very close behind you.
    do: [{ give: odo }, { score: 5 }]
  - { command: talk to odo, say: '"Hit them, back off, have a bun," says Odo. "That''s all there is to fighting. I''ve watched."' }

  - { command: get pilar, if: not has pilar, do: { menu: pilar } }

  - command: [give bun to tam, show bun to tam]
    if: not has tam
    say: The bun goes in whole. Tam takes hold of your sleeve, and does not mention having been frightened.
    do: [{ remove: bun }, { give: tam }, { score: 10 }]
  - command: [get tam, talk to tam]
    if: not has tam
    say: '"I followed the sea and then it got dark," says Tam. "I missed my tea. I can''t walk without my tea."'
  - { command: talk to tam, say: '"Ting," says Tam, practising.' }

  # ---- The dragon ----
  - command: [play, play music, play tune, play band, wake dragon, wake up dragon]
    if: at sea_door and has all band
    once: true
    id: woke_dragon
    say: >
      Odo counts four. The old tune has never been played indoors, and it fills the cave like
      water filling a jug. Near the end Tam goes "ting", and the dragon opens her eyes.
    do: [{ score: 5 }, { menu: dragon }]
    else: It would take the whole Tide Band, all four of them, standing where the sea can hear.
  - command: talk to dragon
    if: not done woke_dragon
    say: Your voice is too small. To wake her, the whole band would have to play.
  - command: [attack dragon, attack dragon with boathook]
    say: You find a place between two scales and do your worst. One back foot scratches it, gratefully.
  - command: [give egg to dragon, show egg to dragon]
    if: done woke_dragon and has egg
    do:
      - score: 10
      - win: >
          She takes the egg in her mouth as if it were a soap bubble. Then she takes the five of you
          on her back, and lets go of the rock.


          You come up the Throat on the front of the biggest tide in the history of Low Marram,
          with the band playing. The boats stand up one after another. The ferry docks eleven hours
          late. And in the Three Herrings, with the water round their knees, the council resolves
          by six votes to five that the tide is in.
    else: She is asleep, and sees nothing.

everyTurn:
  - if: at throat and here jelly and health <= 4
    say: Your knees have gone. The jelly is not going anywhere, and Mrs Pollock has plenty of buns.

topics:
  - ask: baker
    about: [the band, wren, odo, pilar, tam]
    say: >
      "Wren ran into the chapel and Pilar went to the lighthouse. Odo and little Tam walked straight
      out after the water. And that child has had no tea."
  - { ask: baker, about: [the tide, sea], say: '"My gran used to say that something lives at the bottom and minds the door."' }

  - ask: harbourmaster
    about: [the key, office, door, crab]
    say: >
      "I went down to the rock pools to see if the sea was there, and a crab took the key out of my
      hand. There's a pot in the net loft, and bait in the cellar. I would go myself, but I'm being blamed."
  - ask: harbourmaster
    about: [the harbour due, due, dues, locker, scales, fiddle, lost property]
    say: '"The due is five pounds, by weight, as it has been since the charter. Not four. Not six."'
    do: { set: { knows_due: true } }
  - { ask: harbourmaster, about: [the tide, sea], say: '"It went out at the proper time. I want that minuted."' }

menus:
  ferryman:
    with: ferryman
    say: '"We are being held at a signal," says the ferryman.'
    choices:
      - text: What happened to the sea?
        say: >
          "Dropped out from under me at ten to six, all at once, like a cloth off a table. I looked at
          my watch. The band doesn't even start until six."
        do: { set: { knows_timing: true } }
      - text: Did you see anything strange?
        say: >
          "There was that gale on Tuesday, that threw the big speckled stone up on the quay. And every
          night since, a noise under the keel, like somebody going through all the drawers."
      - text: I'm going after it. Can you help?
        once: true
        id: got_boathook
        say: He looks at you for some time, and hands down his boathook. "Company property," he says. "Sharp end forward."
        do: [{ give: boathook }, { score: 5 }]
      - { text: Goodbye., ends: true, say: '"Mind the gap."' }

  pilar:
    with: pilar
    say: Pilar lowers her pipe an inch.
    choices:
      - text: What's the matter?
        if: not has pilar
        say: '"It was me. I played a wrong note, in the third bar, and the sea left. Unless you can prove that it wasn''t, go away."'
      - text: Everybody makes mistakes.
        if: not has pilar
        say: '"Everybody doesn''t lose an ocean."'
      - text: The sea left at ten to six. Ask the ferryman.
        if: knows_timing and not has pilar
        ends: true
        say: >
          You watch her count backwards. "Before we started," she says. "Then it wasn't— it was
          somebody ELSE." She is down the stairs ahead of you.
        do: [{ give: pilar }, { score: 5 }]
      - { text: Are you ready?, if: has pilar, ends: true, say: '"I have been practising the third bar."' }
      - { text: I'll leave you alone., ends: true, say: The three notes start again. }

  dragon:
    with: dragon
    say: '"That is my getting-up tune," says the dragon. "I am not getting up."'
    choices:
      - text: Why are you holding back the sea?
        say: >
          "The gale took my egg. If I let the water move, it may roll anywhere, so nothing moves until
          it is found. It is speckled. It is about as big as a loaf. I have looked in all the drawers."
        do: { set: { knows_egg: true } }
      - text: What if somebody found it?
        if: knows_egg
        ends: true
        say: '"Then somebody should give it to me. But it will be on land by now, in one of your stone bowls, being dusted."'
      - text: Move, or I'll make you.
        do: { menu: threat }
      - { text: I'll come back., ends: true, say: '"I shall be here."' }

  threat:
    with: dragon
    say: '"I could move," she says. "There are eleven miles of water behind me, and you are standing in front of it. Shall I?"'
    choices:
      - { text: "No. Sorry.", do: { menu: dragon } }
      - text: Yes. Now.
        do: { lose: "She moves. The tide comes in at Low Marram, and so, some days later, does your lantern." }
