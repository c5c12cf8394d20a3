# The plan for a game: a storyboard, a map, and pseudocode for moving and for getting an item.
title: Design
goal: win
judge: design
require:
  rooms: { min: 8 }
  items: { min: 6 }
  startRoomEmpty: true
  villainRoomEmpty: true
  canWin: true
  noSoftLock: true
  canMove: true
  answersBadInput: true
