/** Verbs that a player may think of alone, and the small words that go with verbs. Any other lone word is magic. */
import { isJoiningWord } from '../../world/command.js';
import { standardDirection } from '../../world/directions.js';
import type { Lexicon } from '../../world/lexicon.js';
import { memoised } from '../../world/lists.js';

const ENGLISH = new Set(
  `accept agree answer apologise apologize applaud approach ascend ask attack awake back bargain bathe beg begin blow
  board bow break breathe build burn buy call cast catch celebrate chant charge chat cheer clap clean climb close continue
  cook cough count crawl cross crouch cry curse cut dance decline defend depart descend dig disembark dismount dive dodge
  doze draw dream dress drink drive drop duck eat embark end enter escape examine exit explore fall feed feel fetch fill
  finish fire fish flee float fly follow forgive get give go greet guess haggle hide hop howl hug hum hunt inventory jump
  kick kiss kneel knock land laugh launch lean leap leave lie light listen look meditate mine mount nap nod offer open
  paddle paint pass pay peek play point pour pray press pull push put quit read refuse relax remember repair reply resign
  rest retreat return ride ring roar roll row rub run sail say scream search sell serve shake shoot shout shrug sigh sing
  sit skip sleep slide smell smile sneak sneeze sniff spin stand start stay steal stop stretch surrender swim swing talk
  taste thank think throw touch trade travel try turn undress unlock use wade wait wake walk wash watch wave weep whisper
  whistle win wish work write yawn yell
  again ahead across along apart around aside away by for forward here home it its me my myself no over past please self
  sorry thanks there together toward towards yes hello hi goodbye bye left right`.split(/\s+/),
);

/** Besides the words that the parser knows in each language. An ending may differ. */
const OTHERS = new Map([
  [
    'de',
    `angle antworte applaudiere atme aufgeben aufstehen aufwachen aussteigen bade baue beginne bete bettle bezahle bitte
    blase bleibe danke denke ducke einsteigen entkomme entschuldige erinnere erkunde fahre falle fange feiere feilsche
    fische fliege fliehe flüchte flüstere fluche fülle gähne gewinne gieße grabe handle heule huste jage jubel jubeln
    kaufe klatsche klingel klingle knie koche krieche lache lächel lächle lande läute mach male meditiere nicke niese
    paddel paddle pfeife puste putze rate reibe reise reite repariere rolle rudere rufe ruhe rutsche schieße schleiche
    schreibe schreie schüttel schüttle schwinge segel segle seufze singe spiele starte stehe stehle stiehl tanze tauche
    tausche träume tritt umarme verbeuge verkaufe verstecke verzeihe wache wasche wecke weine winke zahle zähle zaubere
    ab bei beiseite damit daran darauf dich dort ein entlang fest fort für gegen gut haus heim her herum herüber hier
    hin hinüber ja laut leise links los nein neben nicht nieder ohne rechts sich um vor voran vorbei vorwärts weg weiter
    wieder zurück zusammen zwischen tschüss`,
  ],
  [
    'es',
    `abraza acepta acércate acuéstate adivina agáchate aplaude arregla arrodíllate baila báñate barre bosteza bucea
    cabalga canta cava caza celebra cocina compra conduce construye cruza descansa desembarca despierta dibuja discúlpate
    dispara embarca empieza escapa escóndete escribe espera estornuda explora frota gana grita huye huir juega jugar lava
    levanta levántate limpia llena llora medita monta navega paga patea pesca piensa pensar pinta prueba quédate quema
    rechaza recuerda rema repara respira reza ríe reír ríndete roba silba sonríe sopla sueña suspira susurra tose trabaja
    túmbate vende viaja vierte vuela volar
    adelante adiós ahí allí alrededor ante aquí atrás casa contra derecha desde entre favor gracias izquierda junto
    lado le lo me no para perdón se sí sin te`,
  ],
]);

const stemsOf = memoised(
  ({ language, translator }: Lexicon) =>
    new Set([
      ...(OTHERS.get(language.code)?.split(/\s+/) ?? []).map((word) => translator?.stem(word)),
      ...language.known.flatMap((english) => english.split(' ')).map((word) => translator?.stem(word)),
    ]),
);

/** Whether a player needs no clue to think of a word. In a language with no list here, that cannot be told. */
export function isEveryday(lexicon: Lexicon, word: string): boolean {
  const { language, translator } = lexicon;
  if (ENGLISH.has(word) || isJoiningWord(word) || standardDirection(word) !== undefined) return true;
  if (language.code !== 'en' && !OTHERS.has(language.code)) return true;
  return translator !== undefined && (translator.knows(word) || stemsOf(lexicon).has(translator.stem(word)));
}
