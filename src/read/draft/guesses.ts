/** Words what was guessed in putting a draft's map together. */
import type { Draft, ExitGuess } from '../../world/draft.js';
import { groupBy } from '../../world/lists.js';
import { listOf } from '../../world/text.js';

const MOST_NAMED = 8;

/** A sentence for each kind of guess. The start, the villain and the count say for themselves when they are guesses. */
export function guessesOf({ rooms }: Draft): string[] {
  const exits = (guess: ExitGuess) =>
    rooms.flatMap(({ name, exits }) =>
      exits.flatMap((exit) => (exit.guessed?.includes(guess) ? { name, ...exit } : [])),
    );
  const pairs = (guess: ExitGuess) => groupBy(exits(guess), ({ name, to }) => `${[name, to].sort()}`).map(([it]) => it);
  const items = rooms.flatMap((room) =>
    room.items.flatMap(({ name, guessed }) => (guessed ? `${name} is in ${room.name}` : [])),
  );
  const kinds: [string, string[]][] = [
    ['From how near they lie, I guessed that', pairs('link').map(({ name, to }) => `${name} joins ${to}`)],
    ['From the layout, I guessed that', pairs('direction').map((it) => `${it.direction} from ${it.name} is ${it.to}`)],
    [
      'Though the arrow points one way, I guessed that',
      exits('way back').map((it) => `${it.name} leads back to ${it.to}`),
    ],
    ['I guessed that', items],
  ];
  return kinds.flatMap(([lead, all]) => {
    const named = all.length > MOST_NAMED + 1 ? [...all.slice(0, MOST_NAMED), `${all.length - MOST_NAMED} more`] : all;
    return all.length > 0 ? `${lead} ${listOf(named)}.` : [];
  });
}
