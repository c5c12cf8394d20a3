# A whole game: collect every item before meeting the villain.
title: Project two
goal: win
require:
  rooms: { min: 8 }
  items: { min: 6 }
  startRoomEmpty: true
  villainRoomEmpty: true
  canWin: true
  canLose: true
  noSoftLock: true
  noCrash: true
  answersBadInput: true
