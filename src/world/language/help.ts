/** The lines of `help`: how to type some commands, then " | ", and then what they do. */
import type { Rows } from './row.js';

export const HELP = {
  'help-go': [
    'go north, north, n | take an exit',
    'geh nach Norden, n | einen Ausgang nehmen',
    've al norte, norte, n | tomar una salida',
  ],
  'help-look': [
    'look, l | describe the room again',
    'schau, l | den Raum noch einmal ansehen',
    'mira, m | volver a describir la sala',
  ],
  'help-examine': [
    'examine THING, x it | look closely',
    'untersuche DING, x es | genau hinsehen',
    'examina COSA, x COSA | mirar de cerca',
  ],
  'help-get': [
    'get THING, get all | take something with you',
    'nimm DING, nimm alles | etwas mitnehmen',
    'coge COSA, coge todo | llevarte algo',
  ],
  'help-drop': ['drop THING | leave something here', 'leg DING ab | etwas hierlassen', 'deja COSA | dejar algo aquí'],
  'help-inventory': [
    'inventory, i | list what you have',
    'inventar, i | zeigen, was du hast',
    'inventario, i | ver lo que llevas',
  ],
  'help-open': [
    'open, close THING | work a door or a lid',
    'öffne, schließ DING | eine Tür oder einen Deckel bewegen',
    'abre, cierra COSA | mover una puerta o una tapa',
  ],
  'help-unlock': [
    'unlock, lock THING | use a key that you hold',
    'schließ DING auf/ab | einen Schlüssel benutzen',
    'abre, cierra COSA con llave | usar una llave que lleves',
  ],
  'help-put': [
    'put THING in/on THING | put something away',
    'leg DING in/auf DING | etwas verstauen',
    'pon COSA en COSA | colocar algo',
  ],
  'help-wear': ['wear, take off THING | dress', 'zieh DING an/aus | dich umziehen', 'ponte, quítate COSA | vestirte'],
  'help-turn-on': [
    'turn on/off THING | work a lamp',
    'mach DING an/aus | eine Lampe schalten',
    'enciende, apaga COSA | usar una lámpara',
  ],
  'help-talk': [
    'talk to, attack WHO | deal with a character',
    'sprich mit WEM, greif WEN an | mit einer Figur umgehen',
    'habla con, ataca a QUIÉN | tratar con un personaje',
  ],
  'help-ask': [
    'ask WHO about TOPIC | find something out',
    'frag WEN nach THEMA | etwas herausfinden',
    'pregunta a QUIÉN por TEMA | averiguar algo',
  ],
  'help-give': [
    'give/show THING to WHO | offer something',
    'gib/zeig WEM DING | etwas anbieten',
    'da/muestra COSA a QUIÉN | ofrecer algo',
  ],
  'help-wait': [
    'wait, z | let a turn pass',
    'warte, z | einen Zug verstreichen lassen',
    'espera, z | dejar pasar un turno',
  ],
  'help-again': [
    'again, g | repeat the last command',
    'nochmal, g | den letzten Befehl wiederholen',
    'repite, g | repetir la última orden',
  ],
  'help-score': [
    'score | see how far you have come',
    'punkte | sehen, wie weit du bist',
    'puntos | ver cuánto has avanzado',
  ],
  'help-hint': [
    'hint | get the next step toward a win',
    'tipp | den nächsten Schritt zum Sieg erfahren',
    'pista | saber el siguiente paso para ganar',
  ],
  'help-map': [
    'map | draw the rooms that you have seen',
    'karte | die Räume zeichnen, die du kennst',
    'mapa | dibujar las salas que has visto',
  ],
  'help-undo': [
    'undo, restart | take back a command, or all',
    'rückgängig, neustart | einen Befehl zurücknehmen, oder alle',
    'deshacer, reiniciar | anular una orden, o todas',
  ],
  'help-save': [
    'save, load [NAME] | keep your place',
    'speichern, laden [NAME] | deinen Spielstand sichern',
    'guardar, cargar [NOMBRE] | conservar tu partida',
  ],
  'help-quit': ['quit | stop playing', 'ende | aufhören', 'terminar | dejar de jugar'],
  'longer-lines': [
    'You can also type "n. e", "get THING and THING" or "go to ROOM".',
    'Du kannst auch „n. o“, „nimm DING und DING“ oder „geh zu RAUM“ eingeben.',
    'También puedes escribir «n. e», «coge COSA y COSA» o «ve a SALA».',
  ],
  'other-verbs': [
    'A game may know other verbs too. Try what the story suggests.',
    'Ein Spiel kann noch mehr Verben kennen. Probiere aus, was die Geschichte nahelegt.',
    'Un juego puede conocer más verbos. Prueba lo que sugiera la historia.',
  ],
} as const satisfies Rows;
