/** What `roomwright` does with no arguments: a menu on a terminal, and elsewhere a demonstration and the commands. */
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { bundledGames } from './bundled.js';
import { paintFor } from './colour.js';

/** Slow enough to follow the battle. */
const MENU_BATTLE_DELAY = 250;

/** A bundled game, as the menu lists it. */
interface Dish {
  readonly name: string;
  readonly title: string;
  readonly isMaze: boolean;
}

/** `help` is the program's list of commands. */
export async function welcome(help: string): Promise<void> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    await (await import('./battle/run.js')).runBattleCommand('maze');
    process.stdout.write(`\n${help}`);
    return;
  }
  const dish = await choose(menu());
  if (dish?.isMaze) await (await import('./battle/run.js')).runBattleCommand(dish.name, { delay: MENU_BATTLE_DELAY });
  else if (dish) await (await import('./play/run.js')).runPlay(dish.name);
}

/** The adventures, and then the mazes. */
function menu(): Dish[] {
  return [...bundledGames()]
    .map(([name, path]) => ({ name, text: readFileSync(path, 'utf8'), isMaze: path.endsWith('.txt') }))
    .sort((a, b) => Number(a.isMaze) - Number(b.isMaze))
    .map(({ name, text, isMaze }) => ({
      name,
      isMaze,
      title: /^title: (.*)$/m.exec(text)?.[1] ?? 'A televised battle',
    }));
}

async function choose(dishes: readonly Dish[]): Promise<Dish | undefined> {
  const paint = paintFor(process.stdout);
  const lines = dishes.map(({ name, title }, index) => `  ${index + 1}. ${paint('bold', name.padEnd(10))}${title}`);
  const footer = paint('dim', 'To write or check a game: roomwright --help');
  process.stdout.write(`${paint('magenta', 'Roomwright')}\n\n${lines.join('\n')}\n\n${footer}\n\n`);

  const question = `Choose a game (1-${dishes.length}), or q to quit: `;
  const prompt = createInterface({ input: process.stdin, output: process.stdout, prompt: question });
  prompt.on('SIGINT', () => prompt.close()).prompt();
  let chosen: Dish | undefined;
  for await (const line of prompt) {
    const answer = line.trim().toLowerCase();
    chosen = dishes.find(({ name }, index) => answer === name || answer === String(index + 1));
    if (chosen || answer === 'q' || answer === 'quit') break;
    prompt.prompt();
  }
  prompt.close();
  process.stdout.write('\n');
  return chosen;
}
