/** Shrinks the player's script, and marks the stretches that only some of `FEATURES` need. */
import { type Node, type Program, parse, tokenizer } from 'acorn';
import { minify } from 'terser';
import { FEATURES, marked } from '../src/web/features.js';

/** These options gave the smallest gzipped script of those tried. */
const COMPRESS = { ecma: 2020, passes: 2, join_vars: false, lhs_constants: false, keep_fargs: false } as const;

type Statement = Program['body'][number];

/** `bundle` still has its names. `properties` are those that may be renamed. */
export async function shrunkAndMarked(bundle: string, properties: readonly string[]): Promise<string> {
  const code = withVariablesApart(bundle);
  const featureOf = entriesIn(code);
  const compress = { ...COMPRESS, top_retain: [...featureOf.keys()] };
  const named = (await minify(code, { compress, mangle: false, toplevel: true })).code ?? '';
  const mangle = { properties: { regex: new RegExp(`^(?:${properties.join('|')})$`) } };
  // Renaming alone leaves each statement in its place, so what is learnt from the names holds for the short script.
  const short =
    (await minify(named, { compress: false, mangle, toplevel: true, format: { ascii_only: true } })).code ?? '';
  const statements = statementsOf(named);
  const needs = featuresNeeding(named, statements, featureOf);
  const pieces = statementsOf(short).map((statement, at) => {
    const feature = featureOf.get(nameOf(statements[at] as Statement) ?? '');
    const [from, to] = feature ? insideOf(statement) : [statement.start, statement.end];
    const features = feature ? [feature] : needs[at];
    const text = short.slice(from, to);
    return (
      short.slice(statement.start, from) + (features ? marked(features, text) : text) + short.slice(to, statement.end)
    );
  });
  return `(()=>{${pieces.join('')}})()`;
}

/** Gives each top-level variable a statement of its own, so that it can be left out alone. */
function withVariablesApart(code: string): string {
  const textOf = ({ start, end }: Node): string => code.slice(start, end);
  return statementsOf(code)
    .flatMap((own) =>
      own.type === 'VariableDeclaration' ? own.declarations.map((each) => `var ${textOf(each)};`) : textOf(own),
    )
    .join('\n');
}

/** The feature of each entry. One that has been renamed, or shares its name, is left whole: that only costs bytes. */
function entriesIn(code: string): Map<string, string> {
  const names = statementsOf(code).map(nameOf);
  const isFound = (entry: string): boolean => names.includes(entry) && !names.includes(`${entry}2`);
  const pairs = Object.entries(FEATURES).flatMap(([feature, { entries = [] }]) =>
    entries.map((entry) => [entry, feature] as const),
  );
  for (const [entry] of pairs.filter(([each]) => !isFound(each)))
    console.warn(`src/web/features.ts names ${entry}, which is not one function of the player`);
  return new Map(pairs.filter(([entry]) => isFound(entry)));
}

/** For each statement, the features through whose entries it is reached, or undefined if every game needs it. */
function featuresNeeding(
  code: string,
  statements: readonly Statement[],
  featureOf: ReadonlyMap<string, string>,
): (string[] | undefined)[] {
  const byName = new Map(statements.map((statement) => [nameOf(statement), statement]));
  const uses = new Map(statements.map((own) => [own, namesIn(code, own).flatMap((name) => byName.get(name) ?? [])]));
  const featureAt = (statement: Statement): string | undefined => featureOf.get(nameOf(statement) ?? '');
  const reachedFrom = (roots: readonly Statement[]): Set<Statement> => {
    const reached = new Set(roots);
    for (const own of reached) for (const used of uses.get(own) ?? []) if (!featureAt(used)) reached.add(used);
    return reached;
  };
  const byFeature = Object.keys(FEATURES).map(
    (feature) => [feature, reachedFrom(statements.filter((each) => featureAt(each) === feature))] as const,
  );
  const featuresOf = (statement: Statement): string[] =>
    byFeature.flatMap(([feature, reached]) => (reached.has(statement) ? feature : []));
  const always = reachedFrom(statements.filter((each) => featuresOf(each).length === 0));
  return statements.map((statement) => (always.has(statement) ? undefined : featuresOf(statement)));
}

function statementsOf(code: string): Statement[] {
  return parse(code, { ecmaVersion: 'latest' }).body;
}

/** What a statement declares, if that is one thing. */
function nameOf(statement: Statement): string | undefined {
  if (statement.type === 'FunctionDeclaration') return statement.id.name;
  const [only, other] = statement.type === 'VariableDeclaration' ? statement.declarations : [];
  return only?.id.type === 'Identifier' && !other ? only.id.name : undefined;
}

/** Every name in a statement but those of properties. A local that is taken for a top-level name only keeps more. */
function namesIn(code: string, { start, end }: Node): string[] {
  const text = code.slice(start, end);
  const tokens = [...tokenizer(text, { ecmaVersion: 'latest' })];
  return tokens.flatMap((token, at) =>
    token.type.label === 'name' && !['.', '?.'].includes(tokens[at - 1]?.type.label ?? '')
      ? text.slice(token.start, token.end)
      : [],
  );
}

/** What can be cut from a declaration and leave its name: a function's body, or a variable's value. */
function insideOf(statement: Statement): [from: number, to: number] {
  if (statement.type === 'FunctionDeclaration') return [statement.body.start + 1, statement.body.end - 1];
  const [{ id, end }] = (statement as Statement & { type: 'VariableDeclaration' }).declarations as unknown as [
    Node & { id: Node },
  ];
  return [id.end, end];
}
