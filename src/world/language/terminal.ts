/** What only `roomwright play` says. An exported page carries none of it. */
import type { Rows } from './row.js';

export const TERMINAL = {
  welcome: [
    'Type "help" to see the commands.',
    'Mit „hilfe“ siehst du die Befehle.',
    'Escribe «ayuda» para ver las órdenes.',
  ],
  'after-ending': [
    'Type undo to take that back, restart to begin again, or quit.',
    'Mit „rückgängig“ nimmst du das zurück, mit „neustart“ beginnst du von vorn, und mit „ende“ hörst du auf.',
    'Escribe «deshacer» para volver atrás, «reiniciar» para empezar de nuevo o «terminar».',
  ],
  goodbye: ['Goodbye.', 'Auf Wiedersehen.', 'Hasta pronto.'],
  'map-part': [
    'Part {part} of {parts}, west to east',
    'Teil {part} von {parts}, von West nach Ost',
    'Parte {part} de {parts}, de oeste a este',
  ],

  // Hints, and --merciful.
  'hint-step': ['Try: {command}', 'Versuch es mit: {command}', 'Prueba: {command}'],
  'hint-stuck': [
    'No win is left from here, and none was found by going back.',
    'Von hier aus ist kein Sieg mehr möglich, und auch weiter zurück fand sich keiner.',
    'Desde aquí ya no se puede ganar, y volviendo atrás tampoco se ha encontrado el modo.',
  ],
  'hint-undo-once': [
    'No win is left from here. Type "undo" once to get one back.',
    'Von hier aus ist kein Sieg mehr möglich. Tippe einmal „rückgängig“, dann geht es wieder.',
    'Desde aquí ya no se puede ganar. Escribe «deshacer» una vez para remediarlo.',
  ],
  'hint-undo': [
    'No win is left from here. Type "undo" {count} times to get one back.',
    'Von hier aus ist kein Sieg mehr möglich. Tippe {count}-mal „rückgängig“, dann geht es wieder.',
    'Desde aquí ya no se puede ganar. Escribe «deshacer» {count} veces para remediarlo.',
  ],
  'hint-won': ['You have won already.', 'Du hast schon gewonnen.', 'Ya has ganado.'],
  'hint-unknown': [
    'This game is too large to find a hint in the time allowed.',
    'Dieses Spiel ist zu groß, um rechtzeitig einen Tipp zu finden.',
    'Este juego es demasiado grande para encontrar una pista a tiempo.',
  ],
  'hint-unlucky': [
    'A win from here takes luck, and none was found with the luck of this play.',
    'Von hier aus braucht ein Sieg Glück, und mit dem Glück dieser Partie wurde keiner gefunden.',
    'Desde aquí hace falta suerte para ganar, y con la de esta partida no se ha encontrado cómo.',
  ],
  'merciful-unlucky': [
    'That was bad luck, and you can no longer win. Type "undo": another turn has other luck.',
    'Das war Pech, und du kannst nicht mehr gewinnen. Tippe „rückgängig“: Jeder Zug wird neu gewürfelt.',
    'Mala suerte: ya no puedes ganar. Escribe «deshacer»: cada turno tiene su propia suerte.',
  ],
  'merciful-now': [
    'After that, you can no longer win. Type "undo" to take it back.',
    'Damit kannst du nicht mehr gewinnen. Mit „rückgängig“ nimmst du es zurück.',
    'Después de eso ya no puedes ganar. Escribe «deshacer» para anularlo.',
  ],
  'merciful-lately': [
    'You can no longer win. Type "undo" to go back, perhaps more than once.',
    'Du kannst nicht mehr gewinnen. Tippe „rückgängig“, vielleicht mehrmals.',
    'Ya no puedes ganar. Escribe «deshacer» para volver atrás, quizá más de una vez.',
  ],
  'merciful-unsure': [
    'This game is too large to check in full on every turn, so you may get no warning.',
    'Dieses Spiel ist zu groß, um es nach jedem Zug ganz zu prüfen. Eine Warnung kann also ausbleiben.',
    'Este juego es demasiado grande para comprobarlo entero en cada turno, así que quizá no recibas aviso.',
  ],

  // Saving and loading.
  saved: ['Saved as "{name}".', 'Gespeichert als „{name}“.', 'Partida guardada como «{name}».'],
  'saved-where': ['It is in {path}.', 'Der Spielstand liegt in {path}.', 'Está en {path}.'],
  'saved-over': [
    'For the save that it replaces, type "load {name}".',
    'Den ersetzten Spielstand bekommst du mit „laden {name}“.',
    'Para recuperar la que había antes, escribe «cargar {name}».',
  ],
  'saved-aside': [
    'The save that was in "{name}" is not of this game as it stands, and is kept as "{spare}".',
    'Der Spielstand in „{name}“ passt nicht zu dieser Fassung des Spiels und bleibt als „{spare}“ erhalten.',
    'La partida que había en «{name}» no es de esta versión del juego, y se conserva como «{spare}».',
  ],
  loaded: ['Loaded "{name}".', '„{name}“ ist geladen.', 'Partida «{name}» cargada.'],
  'not-saved': [
    'Not saved: {problem}. {Remedy}.',
    'Nicht gespeichert: {Problem}. {Remedy}.',
    'No se ha guardado: {problem}. {Remedy}.',
  ],
  'not-loaded': [
    'Not loaded: {problem}. {Remedy}.',
    'Nicht geladen: {Problem}. {Remedy}.',
    'No se ha cargado: {problem}. {Remedy}.',
  ],
  'save-doomed': [
    'no win is left from here',
    'von hier aus ist kein Sieg mehr möglich',
    'desde aquí ya no se puede ganar',
  ],
  'save-doomed-remedy': [
    'undo first, or repeat the command to save all the same',
    'nimm erst Züge zurück, oder wiederhole den Befehl, um trotzdem zu speichern',
    'deshaz antes, o repite la orden para guardar de todos modos',
  ],
  'save-retitled-remedy': [
    'if that was this game’s title, repeat the command to load it',
    'wenn dieses Spiel früher so hieß, wiederhole den Befehl',
    'si ese era el título de este juego, repite la orden para cargarla',
  ],
  'save-reserved': [
    'a slot with ".previous" is kept for the save that another replaces',
    'ein Name mit „.previous“ ist für ersetzte Spielstände reserviert',
    'un nombre con «.previous» se reserva para las partidas sustituidas',
  ],
  'save-reserved-remedy': ['choose another name', 'wähle einen anderen Namen', 'elige otro nombre'],
  'save-misnamed': [
    'that cannot be the name of a save',
    'so kann ein Spielstand nicht heißen',
    'una partida no puede llamarse así',
  ],
  'save-misnamed-remedy': [
    'use up to 50 letters, digits, spaces and dashes',
    'nimm bis zu 50 Buchstaben, Ziffern, Leerzeichen und Striche',
    'usa hasta 50 letras, cifras, espacios y guiones',
  ],
  'save-missing': [
    'there is no save called "{name}"',
    'es gibt keinen Spielstand namens „{name}“',
    'no hay ninguna partida llamada «{name}»',
  ],
  'save-missing-remedy': [
    'type "save" to make one',
    'mit „speichern“ legst du einen an',
    'escribe «guardar» para crear una',
  ],
  'save-others-remedy': ['load {names}', 'lade {names}', 'carga {names}'],
  'save-unrecorded': [
    'there is no save called "{name}" in this transcript',
    'in dieser Mitschrift gibt es keinen Spielstand namens „{name}“',
    'en esta transcripción no hay ninguna partida llamada «{name}»',
  ],
  'save-unrecorded-remedy': [
    'a transcript can load only what it has saved',
    'eine Mitschrift kann nur laden, was sie selbst gespeichert hat',
    'una transcripción solo puede cargar lo que ella misma ha guardado',
  ],
  'save-occupied': [
    '{name} exists, and is not a save of this game',
    '{name} gibt es schon, und es ist kein Spielstand dieses Spiels',
    '{name} ya existe, y no es una partida de este juego',
  ],
  'save-occupied-remedy': ['choose another name', 'wähle einen anderen Namen', 'elige otro nombre'],
  'save-no-file': ['{path} is not a save', '{path} ist kein Spielstand', '{path} no es una partida'],
  'save-no-file-remedy': ['load another', 'lade einen anderen', 'carga otra'],
  'save-unreachable': [
    'the saves cannot be reached ({code})',
    'die Spielstände sind nicht erreichbar ({code})',
    'no se puede acceder a las partidas ({code})',
  ],
  'save-unreachable-remedy': [
    'check the folder’s permissions, or set ROOMWRIGHT_SAVES to another',
    'prüfe die Rechte des Ordners, oder setze ROOMWRIGHT_SAVES auf einen anderen',
    'revisa los permisos de la carpeta, o indica otra en ROOMWRIGHT_SAVES',
  ],
} as const satisfies Rows;
