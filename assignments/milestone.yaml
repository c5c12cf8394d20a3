# An exercise with nothing to win: move between a few rooms, and leave.
title: Milestone
goal: move
require:
  rooms: { min: 3 }
  canMove: true
  canQuit: true
  noCrash: true
  answersBadInput: true
