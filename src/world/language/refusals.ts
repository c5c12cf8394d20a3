/** Why a command did nothing. Each refusal says what stood in the way, so that the player can try something better. */
import type { Rows } from './row.js';

export const REFUSALS = {
  // Words that were not understood, or not enough.
  'unknown-word': [
    'I don\'t know the word "{word}".',
    'Das Wort „{word}“ kenne ich nicht.',
    'No conozco la palabra «{word}».',
  ],
  'not-understood': ["I don't understand that.", 'Das verstehe ich nicht.', 'No entiendo eso.'],
  'try-help': [
    'Type "help" to see some commands.',
    'Mit „hilfe“ siehst du einige Befehle.',
    'Escribe «ayuda» para ver algunas órdenes.',
  ],
  'did-you-mean': ['Did you mean "{command}"?', 'Meintest du „{command}“?', '¿Querías decir «{command}»?'],
  'ask-which': ['Which do you mean, {things}?', 'Was meinst du: {things}?', '¿A qué te refieres: {things}?'],
  'ask-where': ['Go where?', 'Wohin willst du gehen?', '¿Adónde quieres ir?'],
  'ask-whom': ['{Command} whom?', '„{Command}“ – um wen geht es?', '«{Command}»: ¿de quién se trata?'],
  'ask-how': [
    'What do you want to do with {thing}?',
    '{Thing}: Was willst du damit tun?',
    '{Thing}: ¿qué quieres hacer con eso?',
  ],
  'nothing-to-mend': [
    'There is no word to correct.',
    'Es gibt kein Wort zu berichtigen.',
    'No hay ninguna palabra que corregir.',
  ],
  'ask-what': ['{Command} what?', '„{Command}“ – wen oder was?', '«{Command}»: ¿qué o a quién?'],
  'no-pronoun': [
    'I don\'t know what "{word}" means yet. Name the thing.',
    'Ich weiß noch nicht, was du damit meinst. Nenne es beim Namen.',
    'Aún no sé a qué te refieres. Di su nombre.',
  ],

  // Things.
  'not-now': ["You can't do that now.", 'Das geht jetzt nicht.', 'Ahora no puedes hacer eso.'],
  'no-use': ['That would do no good.', 'Das würde nichts nützen.', 'Eso no serviría de nada.'],
  absent: ["You don't see {thing} here.", '{Thing}: Das siehst du hier nicht.', '{Thing}: no ves eso por aquí.'],
  'absent-word': [
    "You don't see any {word} here.",
    'So etwas wie „{word}“ siehst du hier nicht.',
    'No ves por aquí nada que se llame «{word}».',
  ],
  scenery: [
    'That is only scenery. You can leave it be.',
    'Das ist nur Kulisse. Du brauchst es nicht.',
    'Eso es solo parte del decorado. Puedes dejarlo estar.',
  ],
  detail: [
    "You can't get at that by itself. Try {thing}.",
    'Daran kommst du so nicht heran. Es gehört hierzu: {thing}.',
    'Así no llegas a eso. Forma parte de esto: {thing}.',
  ],
  'too-dark': [
    "It's too dark to find that.",
    'Es ist zu dunkel, um das zu finden.',
    'Está demasiado oscuro para encontrar eso.',
  ],
  fixed: ["You can't take {thing}.", '{Thing}: Das kannst du nicht mitnehmen.', '{Thing}: no puedes llevarte eso.'],
  'already-held': ['You already have {thing}.', '{Thing}: Das hast du schon.', '{Thing}: eso ya lo tienes.'],
  'hands-full': ["You can't carry any more.", 'Mehr kannst du nicht tragen.', 'No puedes llevar nada más.'],
  'not-held': ["You aren't holding {thing}.", '{Thing}: Das hast du nicht bei dir.', '{Thing}: no llevas eso.'],
  'not-there': [
    "You don't find {thing} in or on {other}.",
    '{Other} – dort findest du das nicht: {thing}.',
    '{Other}: ahí no encuentras eso ({thing}).',
  ],
  'no-dropping': [
    'You had better keep {thing} with you.',
    '{Thing}: Das behältst du besser.',
    '{Thing}: será mejor que conserves eso.',
  ],
  already: ['{Thing} is already {word}.', '{Thing}: schon {word}.', '{Thing} ({word}): no hace falta.'],
  closed: ['{Thing} is closed.', '{Thing}: geschlossen.', '{Thing}: antes hay que abrir.'],
  locked: ['{Thing} is locked.', '{Thing}: abgeschlossen.', '{Thing}: la llave está echada.'],
  'no-key': [
    'You have no key that fits {thing}.',
    '{Thing}: Du hast keinen passenden Schlüssel.',
    '{Thing}: no tienes ninguna llave que sirva.',
  ],
  'wrong-key': [
    "{Other} doesn't fit {thing}.",
    'Das passt nicht zusammen: {other} und {thing}.',
    '{Other}: eso no encaja ahí ({thing}).',
  ],
  'will-not-go': [
    "You can't put {thing} there.",
    '{Thing}: Das kannst du dort nicht ablegen.',
    '{Thing}: no puedes poner eso ahí.',
  ],
  'not-worn': ["You aren't wearing {thing}.", '{Thing}: Das hast du nicht an.', '{Thing}: no llevas eso puesto.'],
  'nothing-to-get': ['There is nothing to {word}.', 'Dafür ist nichts da.', 'No hay nada con lo que hacer eso.'],

  // Stock verbs.
  'nothing-felt': ['You feel nothing unexpected.', 'Du fühlst nichts Besonderes.', 'No notas nada especial.'],
  'nothing-smelt': ['You smell nothing unexpected.', 'Du riechst nichts Besonderes.', 'No hueles nada especial.'],
  'nothing-heard': ['You hear nothing unexpected.', 'Du hörst nichts Besonderes.', 'No oyes nada especial.'],
  'nothing-found': ['You find nothing of interest.', 'Du findest nichts von Belang.', 'No encuentras nada de interés.'],
  'no-effect': [
    'That has no effect on {thing}.',
    '{Thing}: Das bewirkt nichts.',
    '{Thing}: eso no tiene ningún efecto.',
  ],
  unwelcome: ['{Thing} would not care for that.', '{Thing}: Das käme nicht gut an.', '{Thing}: eso no sentaría bien.'],
  'not-food': ['You think better of tasting that.', 'Das kostest du lieber nicht.', 'Mejor no probar eso.'],
  'no-rest': ['This is no time to rest.', 'Zum Ausruhen ist jetzt keine Zeit.', 'No es momento de descansar.'],
  'no-reply': ['Nobody answers.', 'Niemand antwortet.', 'Nadie responde.'],

  // Going.
  'no-route': [
    "You don't know the way there from here.",
    'Du kennst von hier keinen Weg dorthin.',
    'No sabes llegar allí desde aquí.',
  ],
  'right-here': ['{Thing} is right here.', '{Thing}: gleich hier.', '{Thing}: aquí mismo.'],
  'no-exit': [
    "You can't go {word} from here.",
    '„{Word}“: Dorthin führt von hier kein Weg.',
    '«{Word}»: desde aquí no hay camino.',
  ],
  'exits-are': ['You can go {exits}.', 'Mögliche Wege: {exits}.', 'Caminos posibles: {exits}.'],
  'exits-none': ['There are no exits.', 'Es gibt keine Ausgänge.', 'No hay salidas.'],
  'way-blocked': ["You can't go that way now.", 'Dort kommst du jetzt nicht weiter.', 'Ahora no puedes ir por ahí.'],
  'way-barred': ['{Thing} bars the way.', 'Der Weg ist versperrt: {thing}.', 'El paso está cortado: {thing}.'],

  // Characters.
  'no-fighting': [
    'Attacking {thing} would do no good.',
    '{Thing}: Ein Angriff würde nichts nützen.',
    '{Thing}: atacar no serviría de nada.',
  ],
  stalemate: [
    'You and {thing} cannot hurt each other.',
    '{Thing}: Ihr könnt einander nichts anhaben.',
    '{Thing}: ningún bando puede herir al otro.',
  ],
  'no-answer': [
    'You get no answer from {thing}.',
    '{Thing}: Du bekommst keine Antwort.',
    '{Thing}: no obtienes respuesta.',
  ],
  'not-wanted': [
    '{Other} shows no interest in {thing}.',
    '{Other}: kein Interesse daran ({thing}).',
    '{Other}: eso no despierta su interés ({thing}).',
  ],
  'no-choice': [
    "That isn't one of the things that you can say now.",
    'Das kannst du jetzt nicht sagen.',
    'Eso no es algo que puedas decir ahora.',
  ],

  // The sitting.
  'nothing-to-undo': ['There is nothing to undo.', 'Es gibt nichts rückgängig zu machen.', 'No hay nada que deshacer.'],
  'nothing-to-repeat': [
    'There is no command to repeat yet.',
    'Es gibt noch keinen Befehl zum Wiederholen.',
    'Aún no hay ninguna orden que repetir.',
  ],
  'no-score': ['This game keeps no score.', 'In diesem Spiel gibt es keine Punkte.', 'Este juego no lleva puntuación.'],
  'game-over': [
    'The game is over. You can undo, restart, load or quit.',
    'Das Spiel ist vorbei. Es bleiben „rückgängig“, „neustart“, „laden“ und „ende“.',
    'La partida ha terminado. Puedes deshacer, reiniciar, cargar o terminar.',
  ],
  endless: [
    'That would send you from room to room for ever, so nothing happens. The game has a fault in its "enter" rules.',
    'Das würde dich endlos von Raum zu Raum schicken, darum geschieht nichts. Das Spiel hat einen Fehler in seinen Regeln für das Betreten von Räumen.',
    'Eso te enviaría de sala en sala sin fin, así que no pasa nada. El juego tiene un fallo en sus reglas de entrada a las salas.',
  ],
} as const satisfies Rows;
