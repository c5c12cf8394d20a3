/** Where a program's map differs from its design's. Something is called missing only from a map that was understood whole. */
import type { Draft, DraftRoom } from '../world/draft.js';
import type { Finding } from '../world/finding.js';
import { nearest } from '../world/nearest.js';
import type { Position } from '../world/source.js';
import { unaccented } from '../world/text.js';

const WHY = 'A design is of use only while it says what the program does.';
const FIX = 'change the program or the design, whichever is out of date';

/** The differences as findings, at the lines of the program. */
export function differences(design: Draft, program: Draft): Finding[] {
  if (design.rooms.length === 0 || program.rooms.length === 0) return [];
  const builtAs = pairing(design.rooms, program.rooms);
  const paired = [...builtAs.values()];
  if (builtAs.size * 2 < Math.min(design.rooms.length, program.rooms.length)) {
    return [
      difference(
        'the design and the program have few rooms in common: are they of the same game?',
        program.rooms[0]?.at,
      ),
    ];
  }
  const named = new Map([...builtAs].map(([planned, built]) => [planned.name, built.name]));
  const isBuiltAs = (planned: string | undefined, built: string | undefined): boolean =>
    isSame(named.get(planned ?? '') ?? planned, built);
  // The villain's room need not be defined, since the game ends there.
  const isKnownTo = ({ villain }: Draft, name: string): boolean => isSame(villain?.value, name);

  const facts = (['start', 'villain'] as const).flatMap((fact) => {
    const [planned, built] = [design[fact], program[fact]];
    if (!planned?.sure || !built?.sure || isBuiltAs(planned.value, built.value)) return [];
    const what = fact === 'start' ? 'the player starts' : 'the villain is';
    return difference(`${what} in ${built.value} in the program, but in ${planned.value} in the design`, built.at);
  });
  const missing = design.rooms
    .filter((room) => program.mapIsComplete && !builtAs.has(room) && !isKnownTo(program, room.name))
    .map(({ name }) =>
      difference(`the design has a room called ${name}, and the program does not`, program.rooms[0]?.at),
    );
  const extra = program.rooms
    .filter((room) => design.mapIsComplete && !paired.includes(room) && !isKnownTo(design, room.name))
    .map(({ name, at }) =>
      difference(`the program has a room called ${name}, and the design does not`, at, { room: name }),
    );

  const hasExits = design.rooms.some(({ exits }) => exits.length > 0);
  const hasItems = [design, program].every(({ rooms }) => rooms.some(({ items }) => items.length > 0));
  const inRooms = [...builtAs].flatMap(([planned, built]) => {
    const isLast = isKnownTo(design, planned.name) || isKnownTo(program, built.name);
    const exits = built.exits.flatMap(({ direction, to, at }) => {
      const meant = planned.exits.find((exit) => exit.direction === direction);
      if (to === undefined || isBuiltAs(meant?.to, to) || (!meant && (!design.mapIsComplete || !hasExits))) return [];
      const drawn = planned.exits.find((exit) => isBuiltAs(exit.to, to));
      if ((drawn ?? meant)?.guessed || (isLast && !meant)) return [];
      const instead = meant ? `to ${meant.to}` : drawn ? `nowhere: there, ${to} lies ${drawn.direction}` : 'nowhere';
      const message = `${direction} from ${built.name} leads to ${to} in the program, but in the design it leads ${instead}`;
      return difference(message, at, { room: built.name, exit: { room: built.name, direction } });
    });
    const lost = planned.exits
      .filter(
        ({ direction, to }) => !built.exits.some((exit) => exit.direction === direction || isBuiltAs(to, exit.to)),
      )
      .filter(({ to, guessed }) => program.mapIsComplete && !isLast && !guessed && named.has(to ?? ''))
      .map(({ direction, to }) =>
        difference(`the design goes ${direction} from ${built.name} to ${to}, and the program does not`, built.at, {
          room: built.name,
        }),
      );
    const items = planned.items
      .filter(({ name, guessed }) => hasItems && !guessed && !built.items.some((item) => isAlike(item.name, name)))
      .flatMap(({ name }) => {
        const elsewhere = program.rooms.find((room) => room.items.some((item) => isSame(item.name, name)));
        const [own] = built.items;
        if (!elsewhere && !program.mapIsComplete) return [];
        const instead = elsewhere ? `puts it in ${elsewhere.name}` : `has ${own?.name ?? 'nothing'} there`;
        return difference(`the design puts ${name} in ${built.name}, but the program ${instead}`, own?.at ?? built.at, {
          room: built.name,
        });
      });
    return [...exits, ...lost, ...items];
  });
  const [first, ...rest] = [...missing, ...extra, ...facts, ...inRooms];
  return first ? [{ ...first, consequences: rest }] : [];
}

/** Each room of the design with the program's: by name, and then by a name that is nearly the same. */
function pairing(planned: readonly DraftRoom[], built: readonly DraftRoom[]): Map<DraftRoom, DraftRoom> {
  const pairs = new Map<DraftRoom, DraftRoom>();
  const left = new Set(built);
  for (const isMatch of [isSame, isAlike]) {
    for (const room of planned.filter((each) => !pairs.has(each))) {
      const match = [...left].find(({ name }) => isMatch(name, room.name));
      if (!match) continue;
      pairs.set(room, match);
      left.delete(match);
    }
  }
  return pairs;
}

function keyOf(name: string): string {
  return unaccented(name)
    .replace(/^(?:the|an?) /, '')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

function isSame(a: string | undefined, b: string | undefined): boolean {
  return a !== undefined && b !== undefined && keyOf(a) === keyOf(b);
}

/** "Key" and "Brass Key", or a slip in spelling. */
function isAlike(a: string, b: string): boolean {
  const [one, other] = [keyOf(a), keyOf(b)];
  return one.includes(other) || other.includes(one) || nearest(one, [other]) !== undefined;
}

function difference(message: string, at: Position | undefined, about: Pick<Finding, 'room' | 'exit'> = {}): Finding {
  return {
    code: 'design-differs',
    severity: 'warning',
    message,
    ...at,
    ...about,
    fix: FIX,
    why: WHY,
    consequences: [],
  };
}
