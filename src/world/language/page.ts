/** The labels of the page, and what only a page says. */
import type { Rows } from './row.js';

export const PAGE = {
  'page-no-script': [
    'This page needs JavaScript.',
    'Diese Seite braucht JavaScript.',
    'Esta página necesita JavaScript.',
  ],
  'page-story': ['Story', 'Geschichte', 'Historia'],
  'page-author': ['by {author}', 'von {author}', 'de {author}'],
  'page-command': ['Command', 'Befehl', 'Orden'],
  'page-prompt': ['What do you do?', 'Was tust du?', '¿Qué haces?'],
  'page-enter': ['Enter', 'Los', 'Enviar'],
  'page-tab': ['Tab: {options}', 'Tab: {options}', 'Tab: {options}'],

  // The toolbar.
  'page-undo': ['Undo', 'Rückgängig', 'Deshacer'],
  'page-restart': ['Restart', 'Neustart', 'Reiniciar'],
  'page-save': ['Save', 'Speichern', 'Guardar'],
  'page-load': ['Load', 'Laden', 'Cargar'],
  'page-map': ['Map', 'Karte', 'Mapa'],

  // The buttons.
  'page-actions': ['Actions', 'Aktionen', 'Acciones'],
  'page-say': ['Say', 'Sagen', 'Decir'],
  'page-here': ['Here', 'Hier', 'Aquí'],
  'page-have': ['Have', 'Dabei', 'Llevas'],
  'page-go': ['Go', 'Gehen', 'Ir'],
  'page-more': ['More…', 'Mehr …', 'Más…'],
  'page-end': ['The end', 'Ende', 'Fin'],
  'page-play-again': ['Play again', 'Noch einmal spielen', 'Jugar otra vez'],
  'page-undo-last': ['Undo the last move', 'Letzten Zug zurücknehmen', 'Deshacer la última jugada'],

  // Answers to commands.
  'page-map-shown': [
    'The map shows the rooms that you have seen.',
    'Die Karte zeigt die Räume, die du gesehen hast.',
    'El mapa muestra las salas que has visto.',
  ],
  'page-quit': [
    'To stop playing, just close this page.',
    'Zum Aufhören schließ einfach diese Seite.',
    'Para dejar de jugar, basta con cerrar esta página.',
  ],
  'page-no-hints': [
    'There are no hints on this page.',
    'Auf dieser Seite gibt es keine Tipps.',
    'En esta página no hay pistas.',
  ],
  'page-hint': [
    'There are no hints on this page, but the buttons below show all that you can do here.',
    'Auf dieser Seite gibt es keine Tipps, aber die Knöpfe unten zeigen alles, was du hier tun kannst.',
    'En esta página no hay pistas, pero los botones de abajo muestran todo lo que puedes hacer aquí.',
  ],

  // Saves, and the place that the browser keeps.
  'page-saved': [
    'Saved as "{name}", and as {file}.',
    'Gespeichert als „{name}“ und als {file}.',
    'Partida guardada como «{name}» y como {file}.',
  ],
  'page-saved-over': [
    'The save before is "{name}".',
    'Der Spielstand davor heißt „{name}“.',
    'La anterior se llama «{name}».',
  ],
  'page-save-file': ['{title}-save', '{title}-spielstand', '{title}-partida'],
  'page-load-which': ['Load which save?', 'Welchen Spielstand willst du laden?', '¿Qué partida quieres cargar?'],
  'page-load-file': ['A file…', 'Eine Datei …', 'Un archivo…'],
  'page-load-anyway': ['Load it all the same', 'Trotzdem laden', 'Cargarla de todos modos'],
  'page-old-save': ['old version', 'alte fassung', 'versión antigua'],
  'page-changed': [
    'The game has changed, and some of your place does not fit it. If you get stuck, restart.',
    'Das Spiel hat sich geändert, und dein Stand passt nicht mehr ganz dazu. Wenn du feststeckst, starte neu.',
    'El juego ha cambiado, y parte de tu partida ya no encaja. Si te atascas, reinicia.',
  ],
  'page-not-kept': [
    'This browser is not keeping your place. Play on, and use Save before you leave.',
    'Dieser Browser merkt sich deinen Stand nicht. Spiel weiter, und speichere, bevor du gehst.',
    'Este navegador no conserva tu partida. Sigue jugando, y guarda antes de irte.',
  ],
  'page-other-tab': [
    'You played on in another tab. This is where you got to.',
    'Du hast in einem anderen Tab weitergespielt. So weit bist du gekommen.',
    'Has seguido jugando en otra pestaña. Hasta aquí llegaste.',
  ],
  'page-elsewhere': [
    'You have played this before, at another address. Play on, or restart.',
    'Du hast das schon unter einer anderen Adresse gespielt. Spiel weiter, oder starte neu.',
    'Ya has jugado a esto en otra dirección. Sigue jugando, o reinicia.',
  ],
} as const satisfies Rows;
