/**
 * Getting an item: the steps that do it, and their faults. It may be added unasked, unchecked or
 * again and again, or a bad request may get no answer.
 */

import { type DraftFault, type FaultAccount, fault } from '../../world/draft.js';
import type { FindingCode } from '../../world/finding.js';
import type { Design } from './design.js';
import { isBeside, isReply, mentionsItem, mentionsMoving } from './moving.js';
import { addAfter, indented, showing } from './notation.js';
import {
  ancestors,
  type DesignStep,
  decidingTest,
  doing,
  elseOf,
  isTest,
  isUnknown,
  lastStep,
  lineOf,
  openingSteps,
  testing,
} from './parse/steps.js';
import { someOf } from './parse/words.js';

/** One step that adds an item, with what stands guard over it. */
export interface Pickup {
  readonly add: DesignStep;
  /** The step that reads which item the player wants. */
  readonly input: DesignStep | undefined;
  /** The player has a say in it. */
  readonly isAskedFor: boolean;
  /** The test that the item is there. */
  readonly check: DesignStep | undefined;
  /** The step that answers a request for an item that is not there. */
  readonly refusal: DesignStep | undefined;
  /** The item is offered, and the player says yes or no. Then there is no wrong item to ask for. */
  readonly isOffered: boolean;
  /** Something stops it from being added a second time. */
  readonly isOnce: boolean;
}

/** What has been seen so far in one function, or in one section outside any function. */
interface Scope {
  itemInput?: DesignStep;
  check?: DesignStep;
}

/** `IF command is "get"` says nothing of whether the item is there. */
const ONLY_THE_VERB =
  /^[\w [\]]{0,40}(?:is|==?|with|equals|types|enters) ["']?(?:get|take)(?:["' +]+item(?: name)?)?["']?$/;

/** Every place where a design adds an item to the inventory. */
export function findPickups({ steps }: Design): Pickup[] {
  const scopes = new Map<object, Scope>();
  const removers = new Set(steps.filter(doing('removes')).flatMap((step) => [step.parent, step.parent?.parent]));
  const isEverOnce = removers.size > 0 || steps.some(isRepeatGuard) || steps.some(mayEmptyRoom);
  const complaint = steps.find((step) => isItemComplaint(step) && isReply(step, steps) && !isBeside('adds', step));
  const firstInput = steps.find(doing('reads'));
  const pickups: Pickup[] = [];
  let lastInput: DesignStep | undefined;

  for (const step of steps) {
    const blocks = ancestors(step);
    const routine = blocks.find(({ kind }) => kind === 'function');
    const scope = scopes.get(routine ?? step.section) ?? {};
    scopes.set(routine ?? step.section, scope);
    if (step.does.has('reads')) lastInput = step;
    if (step.does.has('reads') && isItemInput(step)) scope.itemInput = step;
    if (isPresenceTest(step)) scope.check = step;
    if (!step.does.has('adds')) continue;

    const guards = blocks.map(decidingTest).filter(isGuard);
    const isNamed = step.name !== undefined && guards.length + blocks.filter(({ room }) => room).length > 0;
    const isAskedFor = Boolean(scope.itemInput) || guards.some(isRequest) || isCalledWithItem(routine);
    pickups.push({
      add: step,
      input: scope.itemInput ?? (isAskedFor ? (lastInput ?? firstInput) : undefined),
      isAskedFor,
      isOffered: guards.some(({ text }) => /\b(?:yes|y)\b/i.test(text)),
      check: guards.find(isPresenceTest) ?? scope.check ?? (isNamed ? guards[0] : undefined),
      refusal: findRefusal(isNamed ? guards : checksAmong(guards), blocks) ?? complaint,
      isOnce: isNamed ? removers.has(step.parent) || cannotRepeat(step, guards) : isEverOnce,
    });
  }
  return pickups;
}

function isGuard(block: DesignStep): boolean {
  return isTest(block) || (block.kind === 'loop' && testing('item', 'command')(block));
}

function isItemInput(step: DesignStep): boolean {
  return (
    mentionsItem(step) || /\bget\b./i.test(step.text.slice(1)) || (step.section.part === 'get' && !mentionsMoving(step))
  );
}

function isRequest(guard: DesignStep): boolean {
  return guard.about.has('command') || /\b(?:player|user|they)\b(?! (?:is|are|has|have)\b)/i.test(guard.text);
}

/** A function for getting an item is asked for by whatever calls it. */
function isCalledWithItem(routine: DesignStep | undefined): boolean {
  return routine !== undefined && /\b(?:get|take|add|pick|collect|item|inventory)/.test(routine.words);
}

function isPresenceTest(step: DesignStep): boolean {
  if (step.count || step.about.has('direction') || !(isGuard(step) || step.does.has('checks'))) return false;
  if (ONLY_THE_VERB.test(step.words) || isOnlyRepeatGuard(step)) return false;
  return testing('item', 'exit')(step) || /\b(?:match|valid|correct|here|present)/.test(step.words);
}

/** A test of the inventory that says nothing of the room. */
function isOnlyRepeatGuard({ text }: DesignStep): boolean {
  return /\b(?:inventory|bag|list|already)\b/i.test(text) && !/room| and /i.test(text);
}

function isRepeatGuard(step: DesignStep): boolean {
  return (
    (step.about.has('inventory') && !step.count) ||
    (isTest(step) && isOnlyRepeatGuard(step)) ||
    /\balready\b/i.test(step.text) ||
    (step.kind !== 'action' && /\bstill\b/i.test(step.text))
  );
}

/** A step about the room that was not understood, next to the one that adds the item, is likely to be its removal. */
function mayEmptyRoom(step: DesignStep): boolean {
  return isUnknown(step) && /\broom\b/.test(step.words) && isBeside('adds', step);
}

/** The item is first looked for among those held, or is a flag, which can be set twice and still count once. */
function cannotRepeat(add: DesignStep, guards: readonly DesignStep[]): boolean {
  return guards.some((guard) => isRepeatGuard(guard) || /\bnot in\b/.test(guard.words)) || /\btrue\b/.test(add.words);
}

function isItemComplaint(step: DesignStep): boolean {
  if (step.does.has('prints') && step.parent && isFailedCheck(step.parent)) return true;
  const isOfItem =
    step.section.part === 'get' || mentionsItem(step) || /\bnot\b.*\bget\b/.test(step.parent?.words ?? '');
  // "Invalid command" answers a wrong verb, not a wrong item.
  const isOfVerb = !mentionsItem(step) && /command|input/i.test(step.text);
  return step.does.has('rejects') && isOfItem && !mentionsMoving(step) && !isOfVerb;
}

/** `IF item is not in room` fails a request. `IF item is in room and not in bag`, which goes on to add it, does not. */
function isFailedCheck(block: DesignStep): boolean {
  const grants = openingSteps(block).some((step) => step.does.has('adds') || isTest(step));
  return block.isNegative && block.about.has('item') && isPresenceTest(block) && !block.about.has('villain') && !grants;
}

/** The guards whose failure means that the item is not there. With no test of that, any of them may. */
function checksAmong(guards: readonly DesignStep[]): readonly DesignStep[] {
  const checks = guards.filter(isPresenceTest);
  return checks.length > 0 ? checks : guards;
}

function findRefusal(guards: readonly DesignStep[], blocks: readonly DesignStep[]): DesignStep | undefined {
  const fallbacks = guards.flatMap((guard) => {
    // After a run of separate IFs, a last ELSE is meant for them all.
    const last = guard.parent?.children.at(-1);
    const shared =
      guard.branches.length === 1 && last?.kind === 'else' && last.branches[0]?.about.has('direction') ? last : [];
    return blocks.includes(guard) ? (elseOf(guard) ?? shared) : guard;
  });
  return fallbacks.map(answerIn).find(Boolean);
}

function answerIn(branch: DesignStep): DesignStep | undefined {
  return openingSteps(branch).find(doing('prints', 'asks', 'rejects')) ?? branch.children[0];
}

/** The faults in how a design gets items. Each is reported once, at the first line that has it. */
export function gettingFaults({ notation, isDrawn }: Design, pickups: readonly Pickup[]): DraftFault[] {
  if (isDrawn('get')) return [];
  const { keyword, command, inventory, read, room, say } = notation;
  const refusal = [keyword('else'), indented(say('"That item is not here."'))];
  const asked = pickups.filter(({ isAskedFor }) => isAskedFor);
  const behind = (test: string, { add }: Pickup): string =>
    showing(`Change line ${lineOf(add)} to`, [`${keyword('if')} ${test}`, indented(add.text)]);
  return [
    ...lacking('no-get-command', pickups, 'isAskedFor', ({ add }) => {
      const test = `${keyword('if')} ${command} is "get ${add.name ?? 'item'}"`;
      return {
        message: `${add.name ?? 'the item'} is added without the player asking for it`,
        label: 'no command leads to this',
        fix: showing(`Change line ${lineOf(add)} to`, [read(command), test, indented(add.text), ...refusal]),
        why: 'The player should type a command to get an item, so that there is input to check and to answer.',
      };
    }),
    ...lacking('item-not-checked', asked, 'check', (pickup) => ({
      message: 'the item is added with no check that it is in the room',
      label: 'whatever was typed is added',
      fix: behind(`that item is in ${room}`, pickup),
      why: 'Without that check, a player can type the name of every item in the first room and win.',
    })),
    ...lacking('no-invalid-item-branch', asked, 'refusal', ({ add, check }) => ({
      message: 'nothing answers a request for an item that is not in the room',
      label: check ? 'this test has no branch for when it fails' : 'every request ends here',
      fix: addAfter(lineOf(later(add, lastStep(check?.branches.at(-1) ?? add))), refusal),
      why: 'A player who mistypes the name of an item needs to be told that they did not get it.',
    })),
    ...lacking('item-counted-twice', pickups, 'isOnce', (pickup) => ({
      message: `${pickup.add.name ?? 'the same item'} can be added again and again`,
      label: 'it is still in the room afterwards',
      fix: pickup.add.name
        ? behind(`${pickup.add.name} is not in ${inventory}`, pickup)
        : addAfter(lineOf(pickup.add), [`${keyword('remove')} the item from ${room}`]),
      why: 'An item that stays in its room can be collected on every pass, and each copy counts towards the win.',
    })),
  ];
}

function later(step: DesignStep, other: DesignStep): DesignStep {
  return step.index > other.index ? step : other;
}

/** The fault of the first pickup that lacks a `part`, if any does. It names the lines of the others. */
function lacking(
  code: FindingCode,
  pickups: readonly Pickup[],
  part: 'isAskedFor' | 'check' | 'refusal' | 'isOnce',
  accountOf: (pickup: Pickup) => FaultAccount,
): DraftFault[] {
  // An item that is offered by name needs neither a check nor a refusal.
  const has = (pickup: Pickup): unknown => pickup[part] ?? pickup.isOffered;
  // A design often says a thing twice, once in outline and once in detail. The outline is not a fault.
  const isCovered = pickups.some(has);
  const [first, ...others] = pickups.filter((pickup) => !has(pickup) && (pickup.add.name !== undefined || !isCovered));
  if (!first) return [];
  const lines = others.map(({ add }) => lineOf(add));
  const also = lines.length === 0 ? '' : ` (also on line${lines.length > 1 ? 's' : ''} ${someOf(lines)})`;
  const account = accountOf(first);
  const { line } = (part === 'refusal' && first.check) || first.add;
  return [fault(code, line, { ...account, message: account.message + also })];
}
