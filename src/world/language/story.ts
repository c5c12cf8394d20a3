/** What is told of the world, and of what the player did in it. */
import type { Rows } from './row.js';

export const STORY = {
  // How names and lists are written. A name with a capital, or with its own article, stays as it is.
  // A long name is one of several words, in a command that the game shows: quotes spare it a case.
  // Spanish lists avoid a bare "y" and "o", which change before some sounds.
  'the-name': ['the {name}', '{name}', '{name}'],
  'long-name': ['{name}', '"{name}"', '{name}'],
  'list-and': ['{others} and {last}', '{others} und {last}', '{others}, {last}'],
  'list-or': ['{others} or {last}', '{others} oder {last}', '{others} o bien {last}'],

  // Deeds. `withYou` is said of a thing with a proper name.
  'did-get': ['You take {thing}{withYou}.', 'Du nimmst mit: {thing}.', 'Te llevas: {thing}.'],
  'with-you': [' with you', ' mit', ' contigo'],
  'did-drop': ['You drop {thing}.', 'Du legst ab: {thing}.', 'Dejas: {thing}.'],
  'did-wait': ['Time passes.', 'Die Zeit vergeht.', 'Pasa el tiempo.'],
  'did-open': ['You open {thing}.', 'Du öffnest: {thing}.', 'Abres: {thing}.'],
  'did-close': ['You close {thing}.', 'Du machst zu: {thing}.', 'Cierras: {thing}.'],
  'did-lock': [
    'You lock {thing} with {other}.',
    'Du schließt ab: {thing} ({other}).',
    'Echas la llave: {thing} ({other}).',
  ],
  'did-unlock': [
    'You unlock {thing} with {other}.',
    'Du schließt auf: {thing} ({other}).',
    'Abres la cerradura: {thing} ({other}).',
  ],
  'did-put-in': [
    'You put {thing} in {other}.',
    '{Other} – du legst hinein: {thing}.',
    '{Other} – metes dentro: {thing}.',
  ],
  'did-put-on': [
    'You put {thing} on {other}.',
    '{Other} – du legst darauf: {thing}.',
    '{Other} – pones encima: {thing}.',
  ],
  'did-wear': ['You put on {thing}.', 'Du ziehst an: {thing}.', 'Te pones: {thing}.'],
  'did-remove': ['You take off {thing}.', 'Du ziehst aus: {thing}.', 'Te quitas: {thing}.'],
  'did-turn-on': ['You turn on {thing}.', 'Du machst an: {thing}.', 'Enciendes: {thing}.'],
  'did-turn-off': ['You turn off {thing}.', 'Du machst aus: {thing}.', 'Apagas: {thing}.'],

  // A character on a route.
  'walks-in': ['{Thing} comes in.', 'Du siehst kommen: {thing}.', 'Ves llegar: {thing}.'],
  'walks-off': ['{Thing} leaves.', 'Du siehst fortgehen: {thing}.', 'Ves marchar: {thing}.'],
  'walks-off-by': [
    '{Thing} leaves, going {exit}.',
    'Du siehst fortgehen: {thing} (Richtung: {exit}).',
    'Ves marchar: {thing} (dirección: {exit}).',
  ],

  // The states of things.
  'note-open': ['open', 'offen', 'sin cerrar'],
  'note-closed': ['closed', 'geschlossen', 'sin abrir'],
  'note-locked': ['locked', 'abgeschlossen', 'bajo llave'],
  'note-unlocked': ['unlocked', 'aufgeschlossen', 'sin llave'],
  'note-worn': ['worn', 'angezogen', 'en uso'],
  'note-on': ['on', 'an', 'con luz'],
  'note-off': ['off', 'aus', 'sin luz'],
  'note-holding': ['holding {things}', 'Inhalt: {things}', 'contenido: {things}'],

  // A flag in an author's text.
  'value-true': ['true', 'ja', 'sí'],
  'value-false': ['false', 'nein', 'no'],

  // Looking.
  dark: ["It's too dark to see.", 'Es ist zu dunkel, um etwas zu sehen.', 'Está demasiado oscuro para ver.'],
  'examined-state': ['It is {notes}.', 'Zustand: {notes}.', 'Estado: {notes}.'],
  'examined-in': ['In it you see: {things}.', 'Darin siehst du: {things}.', 'Dentro ves: {things}.'],
  'examined-on': ['On it you see: {things}.', 'Darauf siehst du: {things}.', 'Encima ves: {things}.'],
  'examined-empty': ['It is empty.', 'Es liegt nichts darin.', 'No hay nada dentro.'],
  'examined-plain': [
    'You see nothing special about {thing}.',
    '{Thing}: Dir fällt nichts Besonderes auf.',
    '{Thing}: no ves nada especial.',
  ],
  topics: [
    'You could ask {thing} about: {topics}.',
    '{Thing} – mögliche Themen: {topics}.',
    '{Thing}: puedes preguntar por estos temas: {topics}.',
  ],

  // The status.
  'status-things': ['You see: {things}', 'Du siehst: {things}', 'Ves: {things}'],
  'status-exits': ['Exits: {exits}', 'Ausgänge: {exits}', 'Salidas: {exits}'],
  'status-no-exits': ['none', 'keine', 'ninguna'],
  'status-inventory': ['Inventory: {things}', 'Inventar: {things}', 'Inventario: {things}'],
  'status-no-things': ['nothing', 'nichts', 'nada'],
  'status-yes': ['yes', 'ja', 'sí'],
  'status-no': ['no', 'nein', 'no'],
  'status-health': ['Health', 'Leben', 'Vida'],
  'status-attack': ['Attack', 'Angriff', 'Ataque'],
  'status-speed': ['Speed', 'Tempo', 'Velocidad'],
  'status-score': ['Score', 'Punkte', 'Puntos'],

  // Fights. The last four are told when the player has a name.
  'hero-strikes': [
    'You strike {thing}, leaving {health} health.',
    'Du schlägst zu. {Thing}: noch {health} Leben.',
    'Das un golpe. {Thing}: su vida baja a {health}.',
  ],
  'hero-strikes-last': ['You strike {thing}.', '{Thing}: Dein Schlag sitzt.', '{Thing}: tu golpe da de lleno.'],
  'monster-strikes': [
    '{Thing} attacks: {roar}! You have {health} health left.',
    '{Thing}: „{roar}!“ Ein Angriff! Du hast noch {health} Leben.',
    '{Thing}: «¡{roar}!». ¡Un ataque! Tu vida queda en {health}.',
  ],
  'monster-clones': ['{Thing} splits in two!', '{Thing}: Aus eins mach zwei!', '{Thing}: ¡ahora hay el doble!'],
  'monster-dies': ['{Thing} is dead.', 'Besiegt: {thing}.', '{Thing}: fuera de combate.'],
  'clone-name': ['{name} clone', '{name} (Klon)', '{name} (clon)'],
  'named-hero-strikes': ['Hero {hero} fights {name}', '{hero} greift an: {name}', '{hero} ataca: {name}'],
  'named-monster-strikes': [
    'Monster {name} attacks: {roar}',
    'Das Monster „{name}“ greift an: {roar}',
    'El monstruo «{name}» ataca: {roar}',
  ],
  'named-monster-clones': [
    'Monster {name} cloned!',
    'Das Monster „{name}“ hat sich geteilt!',
    '¡El monstruo «{name}» se ha duplicado!',
  ],
  'named-monster-dies': ['Monster {name} is dead', 'Das Monster „{name}“ ist tot', 'El monstruo «{name}» ha muerto'],

  // Endings, and going back.
  won: ['*** You win ***', '*** Du hast gewonnen ***', '*** Has ganado ***'],
  lost: ['*** Game over ***', '*** Das Spiel ist aus ***', '*** Fin de la partida ***'],
  score: [
    'Your score is {score} out of {max}.',
    'Dein Punktestand: {score} von {max}.',
    'Tu puntuación es de {score} sobre {max}.',
  ],
  reset: ['Everything is back as it was.', 'Alles ist wieder wie am Anfang.', 'Todo vuelve a estar como al principio.'],
  undone: ['Undone: {command}', 'Rückgängig gemacht: {command}', 'Deshecho: {command}'],

  // In place of what a game file leaves out.
  untitled: ['Untitled', 'Ohne Titel', 'Sin título'],
  death: ['You died!', 'Du bist gestorben!', '¡Has muerto!'],
  border: ['You are at the border of the map.', 'Du stehst am Rand der Karte.', 'Estás en el borde del mapa.'],

  // The player's map.
  'map-title': ['Map of {title}', 'Karte: {title}', 'Mapa: {title}'],
  'map-here': ['you are here', 'du bist hier', 'estás aquí'],
  'map-darkness': ['Darkness', 'Dunkelheit', 'Oscuridad'],
} as const satisfies Rows;
