/** Finds the steps that answer the assignment's questions about getting an item, for the checklist and for the faults. */
import type { Design } from './design.js';
import { isBeside, isReply, mentionsItem, mentionsMoving } from './moving.js';
import {
  ancestors,
  type DesignStep,
  decidingTest,
  doing,
  elseOf,
  isTest,
  isUnknown,
  openingSteps,
  testing,
} from './parse/steps.js';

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
