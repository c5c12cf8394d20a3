# yaml-language-server: $schema=../../dist/game.schema.json
# This file holds what belongs to the whole game. Each region has a file of its own, with its rooms,
# things, people and puzzles. They give away the answers, so play first.
format: 1
title: Little Fibbing
intro: >
  Sixty years ago, the engraver of Sheet 88 put in a village that was not there, to catch anyone
  who copied her map. Last week the County Survey had a letter from it, about the drains.


  A new edition goes to press in the morning. You are the Junior Corrector, and you have been sent
  to the end of the bus route with **Form 9**, a rule book and an eraser, to put the matter right.


  *Examine things, and talk to people. You can carry four things at once, and what you drop stays put.*
start: bus_stop
include: [village.yaml, hill.yaml, coast.yaml, overleaf.yaml, margin.yaml]

allowDrop: true
carryLimit: 4

markup: true
buttons: plain
theme:
  background: "#f8f1dc"
  text: "#33291d"
  accent: "#9a2f1f"
  font: serif
  dark: { background: "#1d1810", text: "#eee2c4", accent: "#e9a15c" }

synonyms:
  erase: [rub out, rub off, rub away, delete]

# The tag `loose` is on all that would go down the pinhole, and `paper` on what a bookworm would eat.
items:
  form:
    name: Form 9
    in: player
    tags: [loose, paper]
    description:
      - >
        **Form 9: Doubtful Places.** The Corrector will go to the *Cartouche*, in the south margin,
        and there erase the name of the place. Should it prove to be real, he or she will instead
        stamp this form. A real place has
      - { if: has_height, text: "a height *(ticked)*,", else: "a height," }
      - { if: has_history, text: "a history *(ticked)*,", else: "a history," }
      - { if: done delivered, text: "and a letter delivered *(ticked)*.", else: and a letter delivered. }
  eraser:
    aliases: rubber
    in: player
    tags: loose
    description: Survey issue, pink, and worn to the size of a bean. It is good for about one letter at a time.
  regulations:
    name: rule book
    aliases: [book, rules]
    in: player
    tags: loose
    description:
      cycle:
        - Nine hundred pages. Regulation 1 says, "The map is correct."
        - Regulation 2 says, "Where the map is not correct, see Regulation 1."
        - Regulation 340 says, "A Corrector shall carry no more than four articles." The rest is very filling.

rules:
  # Without this, the eraser could be lost in the dark before there is a lamp to find it by.
  - any: drop
    if: dark
    say: You would never find it again in the dark. You hold on to it.
  - command: stamp form
    if: not at cartouche
    say: Only the Great Stamp will do, and that is kept in the Cartouche.
  - command: [sign form, tick form, fill in form]
    say: Form 9 ticks its own boxes. The Survey has never trusted its staff with that.
  - command: [erase form, erase regulations]
    say: Better Correctors than you have tried.
  - command: erase {thing:person}
    say: Not while they are looking at you.
  - command: xyzzy
    secret: true
    say: That is on another sheet altogether.
