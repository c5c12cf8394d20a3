/**
 * The German and the Spanish for the words that the parser knows. The first form of each is the one
 * that is shown. A form opens a command, unless `_` says where the rest goes: "heb _ auf".
 *
 * Only forms that mean the same belong together, since rules written with either answer both.
 */

type Forms = readonly [german: string, spanish: string];

export const WORDS: Readonly<Record<string, Forms>> = {
  // Words that are passed over, and endings in which two words may differ and still be the same.
  articles: [
    'der, die, das, den, dem, des, ein, eine, einen, einem, einer, an, am, ans, mein, meine, meinen, meinem, meiner, diesen, diese, dieses, jetzt, dir, bitte, mal, ich',
    'el, la, los, las, un, una, unos, unas, a, al, mi, mis, tu, tus, esta, ese, esa, ahora',
  ],
  endings: ['e, em, en, er, es', 'r, le'],

  // What leads up or down, and scenery that no description needs to mention.
  stairs: ['Treppe, Stufen, Leiter', 'escalera, escaleras, peldaños'],
  surroundings: ['Boden, Wand, Wände, Decke, Himmel, Luft', 'suelo, pared, techo, cielo, aire'],

  // Directions. A second form that ends with the first is shown after "go".
  north: ['Norden, nach Norden, nördlich, Nord, n', 'norte, al norte, n'],
  south: ['Süden, nach Süden, südlich, Süd, s', 'sur, al sur, s'],
  east: ['Osten, nach Osten, östlich, Ost, o', 'este, al este, e'],
  west: ['Westen, nach Westen, westlich, West, w', 'oeste, al oeste, o'],
  northeast: ['Nordosten, nach Nordosten, Nordost, no', 'noreste, al noreste, nordeste, ne'],
  northwest: ['Nordwesten, nach Nordwesten, Nordwest, nw', 'noroeste, al noroeste, no'],
  southeast: ['Südosten, nach Südosten, Südost, so', 'sureste, al sureste, sudeste, se'],
  southwest: ['Südwesten, nach Südwesten, Südwest, sw', 'suroeste, al suroeste, sudoeste, so'],
  up: ['oben, nach oben, hoch, rauf, hinauf, aufwärts, h', 'arriba, sube, subir'],
  down: ['unten, nach unten, runter, hinunter, hinab, abwärts, r', 'abajo, baja, bajar'],
  inside: ['drinnen, nach drinnen, rein, hinein', 'adentro, dentro, entra, entrar'],
  outside: ['draußen, nach draußen, raus, hinaus', 'afuera, fuera, sal, salir'],

  // Small words, which may stand anywhere. One with a dash is joined to the verb: "cógela".
  to: ['zu, zum, zur, nach', 'hacia, hasta'],
  with: ['mit', 'con'],
  in: ['in, im, ins', 'en, dentro de, dentro del'],
  on: ['auf, aufs', 'sobre, en, encima de, encima del'],
  from: ['aus, von, vom', 'de, del'],
  about: ['über', 'acerca de, acerca del'],
  under: ['unter, unterm, unters', 'debajo de, debajo del, bajo'],
  behind: ['hinter, hinterm, hinters', 'detrás de, detrás del, tras'],
  through: ['durch, durchs', 'a través de, a través del, por'],
  and: ['und', 'y, e'],
  // biome-ignore lint/suspicious/noThenProperty: it is a word, and this object is never awaited
  then: ['dann, danach', 'luego, después'],
  all: ['alles, alle, beide', 'todo, todos, todas, ambos, ambas'],
  except: ['außer, bis auf', 'menos, excepto, salvo'],
  it: ['es, ihn', 'eso, esto, -lo, -la'],
  him: ['ihm', 'él'],
  her: ['ihr', 'ella'],
  them: ['sie, ihnen', 'ellos, ellas, -los, -las'],
  me: ['mich', 'mí'],
  clone: ['Klon', 'clon'],

  // Going and looking.
  go: ['geh, lauf, renn, _ gehen', 've, ir, vete, anda, camina, corre, vamos'],
  'go back': ['geh zurück, zurück, kehr um', 'vuelve, volver, atrás, regresa, vuelve atrás, ve atrás'],
  'go to': [
    'geh zu, geh zurück zu, geh zurück zur, geh zurück zum, geh zurück in',
    've a, vuelve a, vuelve al, volver a, regresa a',
  ],
  enter: ['betritt, betrete, geh in, geh ins', 'entra en, entra'],
  leave: ['verlass', 'sal de, sal del, salir de, salir del'],
  climb: [
    'kletter, klettere, steig, erklimm, steig _ hoch, steig _ hinauf, geh _ hoch, geh _ hinauf',
    'sube, subir, trepa, escala',
  ],
  'climb down': ['steig _ hinunter, steig _ hinab, steig _ runter, geh _ hinunter, geh _ runter', 'baja'],
  exits: ['ausgänge', 'salidas'],
  look: ['schau, sieh, guck, schau dich um, sieh dich um, umsehen, umschauen', 'mira, m, mira alrededor'],
  examine: [
    'untersuche, betrachte, schau _ an, sieh _ an, guck _ an, _ untersuchen, _ ansehen',
    'examina, ex, inspecciona, observa',
  ],
  read: ['lies, lese, _ lesen', 'lee'],
  search: ['durchsuche, such', 'registra, busca'],

  // Things.
  get: [
    'nimm, nehm, hol, nimm _ mit, heb _ auf, steck _ ein, _ nehmen, _ aufheben',
    'coge, toma, agarra, recoge, saca',
  ],
  drop: ['leg _ ab, leg _ hin, leg _ weg, stell _ ab, lass _ fallen, lass _ liegen, _ ablegen', 'deja, suelta, soltar'],
  put: ['leg, stell, steck, tu', 'pon, poner, mete, coloca'],
  'hang _ on _': ['häng _ an _, häng _ auf _', 'cuelga _ en _, cuelga _ de _, cuelga _ del _'],
  open: ['öffne, mach _ auf, _ öffnen, _ aufmachen', 'abre, abrir'],
  close: ['schließ, mach _ zu, _ schließen, _ zumachen', 'cierra, cerrar'],
  unlock: ['schließ _ auf, sperr _ auf, entriegle, _ aufschließen', 'desbloquea, abre _ con llave, abre con llave'],
  lock: [
    'schließ _ ab, schließ _ zu, sperr _ ab, sperr _ zu, verschließ, _ abschließen',
    'bloquea, cierra _ con llave, cierra con llave',
  ],
  'unlock _ with _': ['schließ _ mit _ auf', 'abre _ con _'],
  'lock _ with _': ['schließ _ mit _ ab, schließ _ mit _', 'cierra _ con _'],
  wear: ['zieh _ an, setz _ auf, leg _ an, trag, _ anziehen', 'ponte, ponerse, vístete con'],
  remove: ['zieh _ aus, nimm _ ab, setz _ ab, _ ausziehen', 'quítate, quitarse, quita'],
  'turn on': ['mach _ an, schalte _ ein, schalte _ an, _ anmachen, _ einschalten', 'enciende, encender'],
  light: ['zünde _ an, entzünde, _ anzünden', 'prende'],
  'turn off': ['mach _ aus, schalte _ aus, lösch, _ ausmachen, _ ausschalten', 'apaga'],
  use: ['benutze, verwende, nutze, _ benutzen', 'usa, utiliza'],
  inventory: ['inventar', 'inventario'],

  // Characters.
  'talk to': ['sprich mit, rede mit, sprech mit, sprich _ an, sprich, rede', 'habla con, habla'],
  ask: ['frag', 'pregunta a, pregunta'],
  'ask _ about _': [
    'frag _ nach _',
    'pregunta a _ por _, pregunta _ por _, pregunta _ sobre _, habla con _ de _, habla con _ del _, habla con _ sobre _',
  ],
  give: ['gib, geb, reich', 'da, dar, dale, entrega'],
  'give _ to _': ['gib _ an _', 'da _ a _, da _ al _'],
  offer: ['biete _ an', 'ofrece'],
  feed: ['füttere, fütter', 'alimenta'],
  show: ['zeig', 'muestra, mostrar, enseña'],
  'show _ to _': ['zeig _ _', 'muestra _ a _, muestra _ al _'],
  attack: [
    'greif _ an, töte, bekämpfe, kämpfe mit, kämpfe gegen, schlag, _ angreifen',
    'ataca a, ataca, mata, golpea, lucha con, lucha contra',
  ],
  reply: ['antworte', 'responde, contesta'],
  say: ['sag', 'di, decir'],
  tell: ['erzähl', 'cuenta, contar, dile'],
  hello: ['hallo, grüß', 'hola, saluda'],
  where: ['wo ist, wo sind', 'dónde está, dónde están'],
  follow: ['folge', 'sigue, seguir'],
  kiss: ['küss', 'besa'],

  // Verbs that mean something only where a rule says so.
  touch: ['berühre, fass _ an, fühl', 'toca'],
  smell: ['riech, schnupper', 'huele, oler'],
  listen: ['horch, hör, lausch, hör _ zu', 'escucha'],
  push: ['schieb', 'empuja'],
  press: ['drück', 'pulsa, aprieta, presiona'],
  pull: ['zieh', 'tira de, tira del, jala'],
  turn: ['dreh', 'gira'],
  move: ['beweg, verschieb', 'mueve, mover'],
  sit: ['setz dich, setz dich hin, sitz', 'siéntate, sentarse'],
  sleep: ['schlaf', 'duerme, dormir'],
  knock: ['klopf, klopf an', 'llama a, llama'],
  eat: ['iss, esse, _ essen', 'come'],
  drink: ['trink, _ trinken', 'bebe'],
  swim: ['schwimm', 'nada'],
  jump: ['spring, hüpf', 'salta'],
  throw: ['wirf, werf', 'lanza, tira, arroja'],
  break: ['zerbrich, zerbrech, zerschlag, mach _ kaputt', 'rompe'],
  cut: ['schneide, zerschneide, schneide _ durch', 'corta'],
  rub: ['reib, poliere, polier', 'frota'],
  shake: ['schüttel, schüttle', 'sacude, agita'],
  kick: ['tritt', 'patea'],
  hug: ['umarme', 'abraza'],
  wake: ['weck, weck _ auf', 'despierta'],
  blow: ['blas, puste', 'sopla'],
  ring: ['läute, klingel, klingle', 'haz sonar'],
  taste: ['koste, probiere, probier', 'prueba, probar'],
  sing: ['sing', 'canta'],
  pray: ['bete', 'reza'],
  dance: ['tanz', 'baila'],
  wave: ['wink', 'ondea'],
  find: ['finde', 'encuentra, encontrar'],
  cross: ['überquere', 'cruza, atraviesa'],
  stand: ['steh auf', 'levántate'],
  hide: ['versteck dich', 'escóndete'],
  dig: ['buddel, buddle', 'cava, excava'],
  play: ['spiel', 'juega, jugar'],
  burn: ['verbrenn', 'quema'],
  tie: ['binde, binde _ fest', 'ata'],
  untie: ['binde _ los', 'desata'],
  fix: ['repariere, reparier', 'repara, arregla'],
  pour: ['gieß', 'vierte, verter'],
  fill: ['füll', 'llena'],
  buy: ['kauf', 'compra'],

  // The sitting.
  wait: ['warte', 'espera'],
  again: ['nochmal, noch einmal, wiederhole', 'repite, repetir, otra vez'],
  oops: ['ups, hoppla', 'ups, uy'],
  score: ['punkte, punktestand', 'puntos, puntuación'],
  hint: ['tipp, hinweis', 'pista'],
  map: ['karte', 'mapa'],
  help: ['hilfe', 'ayuda'],
  undo: ['rückgängig', 'deshacer, deshaz'],
  restart: ['neustart, neu starten', 'reiniciar'],
  save: ['speichern, speichere', 'guardar'],
  load: ['laden', 'cargar'],
  quit: ['ende, beenden', 'terminar, fin'],
};
