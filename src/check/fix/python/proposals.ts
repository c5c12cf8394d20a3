/** The edits that might mend a finding, the likeliest first. They are guesses: only a trial tells. */

import type { TreeNode } from '../../../python/syntax/tree.js';
import { everyNode } from '../../../python/syntax/tree.js';
import { directionIn, keyLike, misspeltDirection } from '../../../read/python/words.js';
import { type Finding, flatFindings } from '../../../world/finding.js';
import { nearest } from '../../../world/nearest.js';
import { capitalised } from '../../../world/text.js';
import type { DraftReport } from '../../draft/index.js';
import { type Code, insertAt, type NodeOf, type Proposal, replace, textOf } from './code.js';
import { exitProposals } from './exits.js';
import { keyGuards, lengthGuards } from './guards.js';
import { idleTests, lookalikes, uncalledMethod } from './lookalikes.js';

const CASES = new Map<string, (text: string) => string>([
  ['title', (text) => text.toLowerCase().replace(/\p{L}+/gu, capitalised)],
  ['lower', (text) => text.toLowerCase()],
  ['capitalize', (text) => capitalised(text.toLowerCase())],
  ['upper', (text) => text.toUpperCase()],
]);

/** `failure` is how the finding's lines end, as in "KeyError: 'Hal'". */
export function proposalsFor(code: Code, finding: Finding, failure: string, report: DraftReport): Proposal[] {
  const { line = 0, edit } = finding;
  if (edit) return exitProposals(code, edit, finding);
  if (finding.exception) return forCrash(code, line, failure, finding.typed ?? []);
  switch (finding.code) {
    case 'bad-direction-key': {
      const keys = code.strings().filter((node) => node.line === line);
      const model = code.strings().find((node) => node.line !== line && directionIn(textOf(node)));
      const meant = (key = ''): string | undefined => misspeltDirection(key) ?? directionIn(key);
      const respelt = keys.flatMap((key) =>
        code.respell([key], (old) => (meant(old) ? keyLike(meant(old) ?? '', textOf(model)) : old)),
      );
      return [...respelt, ...letterCase(code)];
    }
    case 'item-cannot-be-typed':
      return [...(finding.item?.includes(' ') ? joinedWords(code) : []), ...letterCase(code, finding.item)];
    case 'count-mismatch':
      return lowerCount(code, report);
    case 'never-starts': {
      const name = /nothing calls (\S+\(\))/.exec(finding.message)?.[1];
      const ending = `${/[\r\n]$/.test(code.text) ? '' : code.newline}${code.newline}${name}${code.newline}`;
      return name ? [{ summary: `add ${name} as the last line`, patch: [insertAt(code.text.length, ending)] }] : [];
    }
    case 'unwinnable':
    case 'room-never-updated':
      return [
        ...declarations(code),
        ...wrongTests(code),
        ...lookalikes(code),
        ...unreadValues(code),
        ...letterCase(code),
      ];
    case 'comparison-as-assignment':
      return idleTests(code, line);
    case 'offer-ignored':
    case 'never-shown':
      return [...miscasedTests(code), ...lookalikes(code), ...declarations(code), ...unreadValues(code)];
    default:
      return [];
  }
}

/** What an exception's message has in quotes last: the name or the key that was missed. */
export function nameIn(failure: string): string {
  return /(['"])((?:(?!\1).)*)\1[^'"]*$/.exec(failure)?.[2] ?? '';
}

function forCrash(code: Code, line: number, failure: string, typed: readonly string[]): Proposal[] {
  const name = nameIn(failure);
  if (/^IndexError|to unpack/.test(failure)) return lengthGuards(code, line);
  if (failure.startsWith('KeyError')) {
    const keys = code.all('dict').flatMap(({ pairs }) => pairs.flatMap(({ key }) => (textOf(key) && key) || []));
    const spellings = keys.map((key) => textOf(key) ?? '');
    const meant = slipFor(name, spellings);
    // Of two spellings, the rarer is the slip.
    const [ours, theirs] = [code.strings(name), code.strings(meant ?? name)];
    const ways = meant ? [code.respell(ours, () => meant), code.respell(theirs, () => name)] : [];
    const isSlip = ours.length > 0 && (!spellings.includes(name) || theirs.length === 1);
    const guards = keyGuards(code, line, /^KeyError: (\w+)$/.exec(failure)?.[1] ?? name, typed);
    return [...(isSlip ? (ways[Number(theirs.length < ours.length)] ?? []) : []), ...guards];
  }
  if (failure.startsWith('UnboundLocalError')) return declarations(code, name, line);
  if (failure.startsWith('NameError')) {
    const first = code.nodes.find((node) => !isDocstring(node)) as TreeNode;
    if (/^(sys|os|time|random|string|math|textwrap|json|copy)$/.test(name))
      return [{ summary: `add "import ${name}" at the top`, patch: [code.above(first, [`import ${name}`])] }];
    const names = [
      ...boundNames(code).map((each) => each.name),
      ...code
        .all('def')
        .flatMap((each) => [each, ...each.parameters])
        .map((each) => each.name),
    ];
    const meant = names.includes(name)
      ? undefined
      : slipFor(name, [...names, 'print', 'input', 'True', 'False', 'None']);
    const uses = code.all('name').filter((node) => node.name === name);
    return meant ? code.change(uses, () => meant) : declarations(code, name);
  }
  return /method/.test(failure) ? uncalledMethod(code) : [];
}

/** The one word that `word` is a slip for. "room7" is no slip for "room1", and two words that fit are as good as none. */
function slipFor(word: string, known: readonly string[]): string | undefined {
  const others = known.filter((each) => each !== word && each.replace(/\D/g, '') === word.replace(/\D/g, ''));
  const [meant, rival] = [nearest(word, others), nearest(word, others.toReversed())];
  return meant === rival && (word.length > 3 || meant?.toLowerCase().startsWith(word.toLowerCase()))
    ? meant
    : undefined;
}

function isDocstring(node: TreeNode): boolean {
  return node.kind === 'expression' && textOf(node.value) !== undefined;
}

/** Each assignment to a variable. */
function boundNames(code: Code): { name: string; by: TreeNode; value: TreeNode }[] {
  return code
    .all('assign', 'augmented')
    .flatMap((by) =>
      (by.kind === 'assign' ? by.targets : [by.target])
        .flatMap((target) => (target.kind === 'tuple' ? target.items : [target]))
        .flatMap((target) => (target.kind === 'name' ? [{ name: target.name, by, value: by.value }] : [])),
    );
}

/** `global` or `nonlocal`, for a function that sets a variable of its own where it means the one outside. */
function declarations(code: Code, only?: string, line?: number): Proposal[] {
  const bound = boundNames(code).map((each) => ({ ...each, scope: code.scopeOf(each.by) }));
  return code.all('def').flatMap((def) => {
    const inside = everyNode(def.body);
    const first = def.body.find((statement) => !isDocstring(statement));
    if (!first || (line !== undefined && !inside.some((node) => node.line === line))) return [];
    const declared = inside.flatMap((node) => (node.kind === 'global' || node.kind === 'nonlocal' ? node.names : []));
    const isFree = (name: string): boolean => ![...declared, ...def.parameters.map((each) => each.name)].includes(name);
    const own = new Set(bound.flatMap(({ name, scope }) => (scope === def && isFree(name) ? [name] : [])));
    return [...own].flatMap((name) => {
      const outer = bound.find((each) => each.name === name && (!each.scope || code.around(def).includes(each.scope)));
      if (only === undefined ? !outer : name !== only) return [];
      const statement = `${outer?.scope ? 'nonlocal' : 'global'} ${name}`;
      return {
        summary: `add "${statement}" as the first line of ${def.name}()`,
        patch: [code.above(first, [statement])],
      };
    });
  });
}

/** Lowers the count to what the rooms hold, in each test and in the instructions. An item that is lost or out of reach is another hole. */
function lowerCount(code: Code, { assumed: { needed }, draft, findings }: DraftReport): Proposal[] {
  const held = draft.rooms.flatMap(({ items }) => items).length;
  if (!needed || held === 0 || held >= needed || flatFindings(findings).some(({ item }) => item)) return [];
  const tests = code.all('compare');
  const counted = tests.filter(({ line }) => line === draft.needed?.at?.line).flatMap(({ operands }) => operands);
  const isAlike = (node: TreeNode): boolean =>
    node.kind !== 'constant' && counted.some((each) => code.quote(each) === code.quote(node));
  const numbers = tests
    .flatMap(({ operands }) => (operands.some(isAlike) ? operands : []))
    .map((node) => boundNames(code).find(({ name }) => name === code.quote(node))?.value ?? node)
    .flatMap((node) =>
      node.kind === 'constant' && (node.value === needed || node.value === needed - 1) ? [node] : [],
    );
  const told = [...code.text.matchAll(new RegExp(`\\b${needed}(?= (?:\\w+ )?items\\b)`, 'gi'))].map(
    ({ index, 0: digits }) => replace({ from: index, to: index + digits.length }, String(held)),
  );
  return code
    .change([...new Set(numbers)], ({ value }) => String(Number(value) - needed + held))
    .map(({ summary, patch }) => ({
      summary: summary + (told.length > 0 ? ', and in what the game says' : ''),
      patch: [...patch, ...told],
    }));
}

/** Tests that can never hold: `len(bag) == '2'`, `verb is 'go'`, and `room == 'Atic'`. */
function wrongTests(code: Code): Proposal[] {
  const tests = code.all('compare');
  const tested = new Set<TreeNode>(tests.flatMap(({ operands }) => operands));
  const data = code
    .all('dict')
    .flatMap(({ pairs }) => pairs.flatMap(({ key, value }) => [textOf(key) ?? [], textOf(value) ?? []].flat()));
  const quoted = tests.flatMap(({ operands }) =>
    operands.some((node) => code.quote(node).startsWith('len('))
      ? operands.filter((node) => /^\d+$/.test(textOf(node) ?? ''))
      : [],
  );
  const identities = tests.filter(
    ({ operators, operands }) => operators[0]?.startsWith('is') && operands.length === 2 && textOf(operands[1]),
  );
  const strays = new Set([...tested].flatMap((node) => textOf(node) ?? []).filter((text) => !data.includes(text)));
  return [
    ...code.change(quoted, (node) => textOf(node) ?? ''),
    ...code.change(identities, (node) => code.quote(node).replace(/\bis( not)?\b/, (_, not) => (not ? '!=' : '=='))),
    ...[...strays].flatMap((text) =>
      code.respell(
        code.strings(text).filter((node) => tested.has(node)),
        (old) => slipFor(old, data) ?? old,
      ),
    ),
  ];
}

/** `has_lamb = True` and `room = 'Atic'`, where the tests look only for a name that is spelt nearly so. */
function unreadValues(code: Code): Proposal[] {
  const assignments = code.all('assign');
  const targets = new Set<TreeNode>(assignments.flatMap((node) => node.targets));
  const names = code.all('name');
  const read = [...new Set(names.flatMap((node) => (targets.has(node) ? [] : node.name)))];
  const sought = code.all('compare').flatMap(({ operands }) => operands.flatMap((node) => textOf(node) ?? []));
  const added = code
    .all('call')
    .flatMap(({ callee, args }) => (/\.(append|add)$/.test(code.quote(callee)) ? args : []));
  const variables = names.filter((node) => targets.has(node) && !read.includes(node.name));
  const texts = [...assignments.map(({ value }) => value), ...added].filter(
    (node) => textOf(node) && !sought.includes(textOf(node) ?? ''),
  );
  return [
    ...variables.flatMap((node) => {
      const meant = slipFor(node.name, read);
      return meant ? code.change([node], () => meant) : [];
    }),
    ...texts.flatMap((node) => code.respell([node], (old) => slipFor(old, sought) ?? old)),
  ];
}

/** `' '.join(words[1:])` for `words[1]`: first only in the branches that collect something, and then everywhere. */
function joinedWords(code: Code): Proposal[] {
  const seconds = code.all('subscript').filter(({ key }) => key.kind === 'constant' && key.value === 1);
  const collecting = code
    .all('if')
    .filter(({ body }) => body.some((each) => /\.(append|add)\(/.test(code.quote(each))));
  const isCollecting = (use: TreeNode): boolean =>
    collecting.some(({ test, body }) => test.from <= use.from && use.to <= (body.at(-1)?.to ?? 0));
  const joined = (use: NodeOf<'subscript'>): string => {
    // Before Python 3.12, an f-string cannot hold its own kind of quote.
    const fString = code.around(use).find(({ kind }) => kind === 'joined');
    const space = fString ? (/^\w*"/.test(code.quote(fString)) ? "' '" : '" "') : code.literal(' ');
    return `${space}.join(${code.quote(use.base)}[1:])`;
  };
  return [...new Set(seconds.map(({ base }) => code.quote(base)))].flatMap((list) => {
    const uses = seconds.filter(({ base }) => code.quote(base) === list);
    const near = uses.filter(isCollecting);
    return [...(near.length < uses.length ? code.change(near, joined) : []), ...code.change(uses, joined)];
  });
}

/** The method that last set the letter case of a value, as far as the text shows. */
function caseOf(code: Code, node: TreeNode, seen: readonly TreeNode[] = []): string | undefined {
  if (node.kind === 'attribute' && CASES.has(node.name)) return node.name;
  const inner = 'base' in node ? node.base : node.kind === 'call' ? node.callee : undefined;
  const sources =
    node.kind === 'name'
      ? boundNames(code)
          .filter(({ name }) => name === node.name)
          .map(({ value }) => value)
      : [];
  const next = inner ? [inner] : sources.filter((each) => seen.length < 4 && !seen.includes(each));
  return next.map((each) => caseOf(code, each, inner ? seen : [...seen, each])).find(Boolean);
}

/** Strings that are compared with a text whose capitals they can never have. */
function miscasedTests(code: Code): Proposal[] {
  const wanted = new Map<TreeNode, string>();
  for (const { operands } of code.all('compare')) {
    const recase = CASES.get(operands.map((node) => caseOf(code, node)).find(Boolean) ?? '');
    for (const node of operands.flatMap((each) => ('items' in each ? each.items : [each]))) {
      const text = textOf(node);
      if (text && recase && recase(text) !== text) wanted.set(node, recase(text));
    }
  }
  return code.change([...wanted.keys()], (node) => code.literal(wanted.get(node) ?? '', node));
}

/** Recases the strings that a command is compared with, or else the command. */
function letterCase(code: Code, item?: string): Proposal[] {
  const methods = code.all('attribute').filter(({ name }) => CASES.has(name));
  const names = code.strings().filter((node) => (item ? textOf(node) === item : directionIn(textOf(node))));
  const others = methods
    .slice(0, 3)
    .flatMap(({ name, to, nameLine: line }) =>
      [...CASES.keys()].flatMap((other) =>
        code.change(other === name ? [] : [{ from: to - name.length, to, line }], () => other),
      ),
    );
  const recased = [...CASES].flatMap(([method, recase]) =>
    methods.some(({ name }) => name === method) ? code.respell(names, recase) : [],
  );
  return [...miscasedTests(code), ...(item ? [...others, ...recased] : [...recased, ...others])];
}
