/** Answers the assignment's questions about moving and getting, by watching one move, one pickup, and a mistake in each. */

import { callOf } from '../../../python/machine/interpreter.js';
import { buildChecklist, type ChecklistEvidence, type ChecklistKey } from '../../../read/checklist.js';
import { callsOf } from '../../../read/python/values.js';
import { directionIn, keyLike } from '../../../read/python/words.js';
import type { NodeOf } from '../../../read/python/written.js';
import { type ChecklistAnswer, type DraftFault, fault } from '../../../world/draft.js';
import type { Move } from '../graph.js';
import type { Way } from './exits.js';
import type { Item } from './items.js';
import type { Deed, Survey } from './survey.js';
import { deedIn, type Step, type Trace } from './trace.js';

/** The names to use in suggested lines. */
export interface Identifiers {
  readonly map: string;
  readonly room: string;
  readonly bag: string;
}

type Part = 'move' | 'get';
/** A command that is well formed and cannot be carried out. */
type Mistake = { readonly move: Pick<Move, 'from' | 'line' | 'rolls'>; readonly line: string };

const LONGEST_PROMPT = 60;

/** The checklist of a program, and a fault for each mistake that gets no answer. */
export class Checklist {
  readonly faults: DraftFault[] = [];
  /** The line of the main loop, or of the function that stands for one. */
  readonly loop: number | undefined;
  private readonly found: Partial<Record<ChecklistKey, readonly [line: number | undefined, answer: string]>> = {};

  constructor(
    private readonly survey: Survey,
    ways: readonly Way[],
    items: readonly Item[],
  ) {
    const isSafe = ({ move, ending }: Deed): boolean => move.to !== undefined && !ending;
    const open = ways.filter(({ deeds }) => deeds.some(isSafe));
    const way = open.find((each) => !each.needs && this.wrongDirection(each, ways)) ?? open[0];
    const move = way?.deeds.find(isSafe);
    const item = items.find(({ deeds }) => deeds.some(isSafe));
    const pickup = item?.deeds.find(isSafe);
    this.loop = this.loopAround(move?.move ?? pickup?.move);
    this.found['move-flow'] = [this.loop, 'Each pass of this loop is one turn.'];
    if (way && move) this.examine('move', move, move.to, this.wrongDirection(way, ways));
    else this.skim();
    if (item && pickup) this.examine('get', pickup, item.name, this.wrongItem(pickup, item.name));
  }

  /** A question with no answer gets lines to add. */
  answers({ map, room, bag }: Identifiers): ChecklistAnswer[] {
    const here = `${map}[${room}]`;
    const evidence = (key: ChecklistKey, ...add: string[]): ChecklistEvidence => {
      const [line, answer] = this.found[key] ?? [];
      return line && answer ? { line, answer } : { add };
    };
    return buildChecklist({
      'move-input': evidence('move-input', "verb, _, noun = input('> ').title().partition(' ')"),
      'move-prompt': evidence('move-prompt', "print('Which way? Type go and a direction.')"),
      'move-check': evidence('move-check', `if verb == 'Go' and noun in ${here}:`),
      'move-valid': evidence('move-valid', `${room} = ${here}[noun]`),
      'move-valid-output': evidence('move-valid-output', `print('You are in', ${room})`),
      'move-invalid': evidence('move-invalid', 'else:', "    print('You cannot go that way.')"),
      'move-flow': evidence('move-flow', 'while True:'),
      'get-input': evidence('get-input', "elif verb == 'Get':"),
      'get-prompt': evidence('get-prompt', `if 'item' in ${here}:`, `    print('You see', ${here}['item'])`),
      'get-check': evidence('get-check', `if noun == ${here}.get('item'):`),
      'get-valid': evidence('get-valid', `${bag}.append(${here}.pop('item'))`),
      'get-valid-output': evidence('get-valid-output', `print('You are carrying', ${bag})`),
      'get-invalid': evidence('get-invalid', 'else:', "    print('That is not here.')"),
      'get-flow': evidence('get-flow', `if verb == 'Get' and noun == ${here}.get('item'):`),
    });
  }

  private examine(part: Part, { move, from, to }: Deed, subject: string, mistake: Mistake | undefined): void {
    const { found, survey } = this;
    const trace = survey.tracer.trace(move);
    const deed = deedIn(trace, ({ did, room }) => (part === 'get' ? did === 'take' : did === 'move' && room === to));
    if (!deed) return;
    const { line, test = line, after } = deed;
    const asks = this.promptLine(move);
    const prints = (steps: readonly Step[]): Step[] => steps.filter(({ text }) => text.trim() !== '');
    const names = ({ text }: Step): boolean => text.toLowerCase().includes(subject.toLowerCase().replaceAll('_', ' '));
    const before = move.from.via ? prints(survey.tracer.trace(move.from.via).steps) : [];
    const offer = part === 'get' ? before.findLast(names) : undefined;
    const prompt = before.at(-1)?.text.replace(/\s+/g, ' ').trim() ?? '';
    const [command] = survey.proof.graph.vocabulary.plainly([move.line?.text.toLowerCase() ?? '']);
    const isOnEntry = part === 'get' && from !== to;
    found[`${part}-input`] = isOnEntry
      ? [line, 'Nothing: coming into the room collects it.']
      : [asks, `A command such as "${command}".`];
    found[`${part}-prompt`] = offer
      ? [offer.line, 'This line shows the item that can be taken.']
      : [
          before.at(-1)?.line,
          `The prompt is "${prompt.length > LONGEST_PROMPT ? `${prompt.slice(0, LONGEST_PROMPT)}…` : prompt}".`,
        ];
    found[`${part}-valid`] = [
      line,
      part === 'move' ? 'It changes the current room.' : 'It adds the item to the inventory.',
    ];
    const isNew = (step: Step): boolean => !before.some(({ text }) => text === step.text);
    const shown = prints(after).find(names) ?? prints(trace.steps).find(names) ?? prints(trace.steps).find(isNew);
    found[`${part}-valid-output`] = [
      shown?.line,
      part === 'move' ? 'This line shows where the player is now.' : 'This line shows what was collected.',
    ];
    if (part === 'get') found['get-flow'] = [test, 'This test decides.'];

    const wrong = mistake && survey.tracer.trace(mistake.move, { line: mistake.line });
    const isUnchecked =
      part === 'move' ? wrong?.turn.end === 'crashed' : wrong?.steps.some(({ did }) => did === 'take');
    if (!isUnchecked)
      found[`${part}-check`] = [
        test,
        part === 'move' ? 'The move is made only if the room has such an exit.' : "Only the room's own item is taken.",
      ];
    if (!wrong) return;
    const usual = [mistake.move.from.via?.output, trace.turn.output, ...before.map(({ text }) => text)].join('\n');
    const reply = prints(wrong.steps).find(({ text }) => text.split('\n').some((each) => !usual.includes(each.trim())));
    if (reply && wrong.turn.end !== 'crashed') found[`${part}-invalid`] = [reply.line, 'This line answers it.'];
    else if (!isUnchecked || part === 'move') this.unanswered(part, wrong, test);
  }

  private unanswered(part: Part, { turn }: Trace, test: number): void {
    const { written } = this.survey;
    if (turn.end !== 'waiting') return;
    const what = part === 'move' ? 'a direction that has no exit' : 'an item that is not in the room';
    this.faults.push(
      fault(
        part === 'move' ? 'no-invalid-direction-branch' : 'no-invalid-item-branch',
        { at: written.position(written.on(test)) },
        {
          message: `what does the player see after naming ${what}? I found no answer`,
          fix: `print ${part === 'move' ? "'You cannot go that way.'" : "'That is not here.'"} in the else of this test`,
          why: 'Players make mistakes, and need to be told what went wrong before they are asked again.',
        },
      ),
    );
  }

  /** A good command, with a direction in which its room has no exit. */
  private wrongDirection({ from, deeds: [deed], direction }: Way, ways: readonly Way[]): Mistake | undefined {
    const own = [...ways.filter((way) => way.from === from), ...(this.survey.table?.rooms.get(from)?.exits ?? [])];
    const missing = ways.find((way) => own.every((each) => each.direction !== way.direction))?.direction;
    const typed = deed?.move.line?.text;
    return deed && typed && missing && directionIn(typed.split(' ').at(-1)) === direction
      ? { move: deed.move, line: keyLike(missing, typed) }
      : undefined;
  }

  /** An item that is not in the room. Where no name is typed, it is one that has just been taken, unless that only sets a flag again. */
  private wrongItem({ move, from, to }: Deed, name: string): Mistake | undefined {
    const typed = move.line?.text ?? '';
    const at = typed.toLowerCase().indexOf(name.toLowerCase());
    if (from !== to) return undefined;
    if (at !== -1) return { move, line: `${typed.slice(0, at)}xyzzy` };
    return this.survey.bag?.kind !== 'flags' && move.to && move.to.state?.site === move.from.state?.site
      ? { move: { ...move, from: move.to }, line: typed }
      : undefined;
  }

  private promptLine({ from: { state } }: Move): number | undefined {
    return this.linesAt(state)[0];
  }

  /** The lines of the main file at which a state's calls wait, the innermost first. */
  private linesAt(state: Move['from']['state']): number[] {
    const { graph, program } = this.survey.proof;
    const calls = state ? callsOf(graph.machine.visit(state)).map(callOf) : [];
    return calls.flatMap((call) => (call?.code.file === program.file ? call.line : []));
  }

  private loopAround(move: Move | undefined): number | undefined {
    const { written, visits } = this.survey;
    const lines = this.linesAt((move?.from ?? [...visits.keys()].at(-1))?.state);
    const holds = (line: number) => (node: { from: number; to: number }) =>
      node.from <= written.spanOf(line).from && written.spanOf(line).from < node.to;
    // A loop that only asks until the answer is good is passed over for the one around it.
    const loops = lines.flatMap((line) => written.all('while').filter(holds(line)).reverse());
    const loop = loops.find(({ from, to }) => written.text.slice(from, to).split('\n').length > 8) ?? loops.at(-1);
    if (loop || !move) return (loop ?? this.inMain('while').at(-1))?.line;
    return lines.flatMap((line) => written.all('def').filter(holds(line))).at(-1)?.line;
  }

  /** Every answer is a line of the main file. */
  private inMain<Kind extends 'while' | 'call' | 'assign'>(kind: Kind): NodeOf<Kind>[] {
    const { written } = this.survey;
    return written.all(kind).filter((node) => !written.position(node).file);
  }

  /** Where no play moves, the lines that seem meant to. */
  private skim(): void {
    const { written } = this.survey;
    const input = this.inMain('call').findLast(({ callee }) => written.quote(callee) === 'input');
    const move = this.inMain('assign').find(
      ({ value }) => value.kind === 'subscript' && value.base.kind === 'subscript' && value.key.kind !== 'constant',
    );
    const pickup = this.inMain('call').find((call) => /^\S*(?:inv|item|bag)\S*\.append\(/i.test(written.quote(call)));
    Object.assign(this.found, {
      'move-input': [input?.line, 'This line reads a command.'],
      'move-prompt': [input?.args[0]?.line, 'This line asks for it.'],
      'move-valid': [move?.line, 'This line seems to make the move.'],
      'get-input': [pickup && input?.line, 'This line reads a command.'],
      'get-valid': [pickup?.line, 'This line seems to add the item to the inventory.'],
    });
  }
}
