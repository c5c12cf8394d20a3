/** What is said of saves, in a terminal and on a page. A problem and its remedy have no capital and no full stop. */
import type { Rows } from './row.js';

export const SAVES = {
  'save-default': ['default', 'standard', 'partida'],
  'save-made-in': [
    'This save was made in "{title}".',
    'Dieser Spielstand stammt aus „{title}“.',
    'Esta partida se guardó en «{title}».',
  ],
  'save-over': [
    'the game is over, so there is nothing to save',
    'das Spiel ist vorbei, also gibt es nichts zu speichern',
    'la partida ha terminado, así que no hay nada que guardar',
  ],
  'save-over-remedy': [
    'undo or restart first',
    'nimm erst einen Zug zurück, oder starte neu',
    'antes debes deshacer o reiniciar',
  ],
  'save-newer': [
    'the save is in format {format}, from a newer Roomwright',
    'der Spielstand hat Format {format}, aus einem neueren Roomwright',
    'la partida está en el formato {format}, de un Roomwright más reciente',
  ],
  'save-newer-remedy': ['update Roomwright', 'aktualisiere Roomwright', 'actualiza Roomwright'],
  'save-foreign': [
    'the save is from another game, "{title}"',
    'der Spielstand stammt aus einem anderen Spiel, „{title}“',
    'la partida es de otro juego, «{title}»',
  ],
  'save-foreign-remedy': ['load it in that game', 'lade ihn in jenem Spiel', 'cárgala en ese juego'],

  'save-damaged': [
    'the save is damaged: {why}',
    'der Spielstand ist beschädigt: {why}',
    'la partida está dañada: {why}',
  ],
  'save-damaged-remedy': ['load another save', 'lade einen anderen', 'carga otra'],
  'damaged-size': [
    'it holds more than any game can',
    'er enthält mehr, als ein Spiel fassen kann',
    'contiene más de lo que cabe en un juego',
  ],
  'damaged-json': ['it is not complete JSON', 'er ist kein vollständiges JSON', 'no es un JSON completo'],
  'damaged-mark': [
    'it does not say that it is a Roomwright save',
    'er weist sich nicht als Spielstand von Roomwright aus',
    'no dice ser una partida de Roomwright',
  ],
  'damaged-field': [
    'its "{id}" is missing or wrong',
    '„{id}“ fehlt oder ist falsch',
    'el campo «{id}» falta o es incorrecto',
  ],

  'save-misfit': [
    'the save does not fit this game: {why}',
    'der Spielstand passt nicht zu diesem Spiel: {why}',
    'la partida no encaja en este juego: {why}',
  ],
  'save-misfit-remedy': [
    'load it in the game, and the version, that made it',
    'lade ihn in dem Spiel und der Fassung, aus denen er stammt',
    'cárgala en el juego y la versión en que se guardó',
  ],
  'misfit-missing': ['there is no {kind} "{id}"', '„{id}“ gibt es hier nicht', 'aquí no existe «{id}»'],
  'misfit-dead': ['the player is dead in it', 'die Spielfigur ist darin tot', 'en ella, tu personaje ha muerto'],
  'misfit-value': [
    '"{id}" cannot be {value}',
    '„{id}“ kann diesen Wert nicht haben',
    '«{id}» no puede tener ese valor',
  ],
  'misfit-place': [
    '"{id}" cannot be where the save has it ({value})',
    '„{id}“ kann nicht am gespeicherten Ort sein',
    '«{id}» no puede estar en el lugar guardado',
  ],
  'misfit-loop': [
    '"{id}" would be inside itself',
    '„{id}“ läge in sich selbst',
    '«{id}» quedaría en su propio interior',
  ],
  'misfit-monster': ['"{id}" is not a monster', '„{id}“ ist kein Monster', '«{id}» no es un monstruo'],
  'misfit-fighting': [
    '"{id}" is still fighting with no health',
    '„{id}“ kämpft ohne Leben weiter',
    '«{id}» sigue luchando sin vida',
  ],
  'misfit-health': [
    '"{id}" cannot have {value} health',
    '„{id}“ kann nicht {value} Leben haben',
    '«{id}» no puede tener {value} de vida',
  ],
  'misfit-clone': ['"{id}" cannot clone', '„{id}“ kann sich nicht teilen', '«{id}» no puede duplicarse'],
  'misfit-clone-health': [
    'the clone of "{id}" cannot have {value} health',
    'der Klon von „{id}“ kann nicht {value} Leben haben',
    'el clon de «{id}» no puede tener {value} de vida',
  ],
} as const satisfies Rows;
