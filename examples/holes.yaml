# yaml-language-server: $schema=../dist/game.schema.json
# A small game with three holes left in on purpose. Try "roomwright map" and "roomwright check" on it.
format: 1
title: The Lighthouse
intro: A ship is coming in, and the light is out.
start: jetty

rooms:
  jetty:
    name: Jetty
    exits: { east: cottage, south: boathouse }
  boathouse:
    name: Boathouse
    exits: { north: jetty }
  cottage:
    name: Cottage
    exits: { west: jetty, east: cliff_path, south: cellar }
  cellar:
    name: Cellar
  cliff_path:
    name: Cliff Path
    exits: { east: lighthouse, south: cove }
  lighthouse:
    name: Lighthouse
    exits: { west: cliff_path }
    enter:
      - if: has all
        do:
          - win: The lamp catches, and the ship turns away from the rocks.

items:
  oil: { in: boathouse }
  matches: { in: cottage }
