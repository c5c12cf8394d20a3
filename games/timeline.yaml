# yaml-language-server: $schema=../dist/game.schema.json
format: 1
title: The Better Timeline
intro: >
  You wake on a cold floor in a world that has come out slightly wrong. Five friends woke up
  somewhere else in it. There is a way through to a safer timeline, but it takes all of you to
  hold it open, and the universe is waiting for you to try with fewer.
start: cellar

rooms:
  cellar:
    name: Cellar
    description: The bottles are labelled with years that have not happened. Stairs start to the west.
    exits: { west: stairwell }
  stairwell:
    name: Stairwell
    description: There is one more step going up than coming down. Music leaks from the north.
    exits: { east: cellar, north: bar }
  bar:
    name: Bar
    description: >
      The jukebox plays songs that you almost know. Where the west wall should be, a bright crack
      opens on the new timeline.
    exits: { south: stairwell, east: street, north: gaming_center, west: new_timeline }
  street:
    name: Street
    description: The rain stops a foot above the pavement and thinks better of it.
    exits: { west: bar, north: bus_shelter }
  bus_shelter:
    name: Bus Shelter
    description: The timetable says that the next bus left yesterday.
    exits: { south: street }
  gaming_center:
    name: Gaming Center
    description: Every machine shows your high score, and you have never been here.
    exits: { south: bar, east: tower }
  tower:
    name: Tower
    description: From up here you can see where the sky has been patched.
    exits: { west: gaming_center }
  new_timeline:
    name: New Timeline
    description: You step into the crack, and the universe counts heads.
    enter:
      - if: has all friends
        do:
          - win: All six of you hold the gap and tumble through, into an ordinary morning that stays put.
      - do:
          - reset: Somebody is missing. The universe folds the day shut, and you all wake where you woke before.

items:
  mara:
    name: Mara
    in: stairwell
    aliases: [person1, person 1]
    tags: [friends]
    description: She can find the seam in anything, and has been counting the steps.
  theo:
    name: Theo
    in: bar
    aliases: [person2, person 2]
    tags: [friends]
    description: He remembers how every song should go, which makes him a kind of compass.
  ines:
    name: Ines
    in: street
    aliases: [person3, person 3]
    tags: [friends]
    description: She has never lost an argument, and is ready to start on the universe.
  kofi:
    name: Kofi
    in: gaming_center
    aliases: [person4, person 4]
    tags: [friends]
    description: His timing is perfect. He will know when to jump.
  yuna:
    name: Yuna
    in: tower
    aliases: [person5, person 5]
    tags: [friends]
    description: She has drawn the way home on the back of her hand.
