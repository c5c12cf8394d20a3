/** What CPython refuses after parsing: misplaced statements, clashing names and senseless patterns. */
import { TooDeep } from './reader.js';
import {
  type Block,
  type Expression,
  type ExpressionOf,
  type Keyword,
  type Pattern,
  PythonSyntaxError,
  type Span,
  type Statement,
  type StatementOf,
  type TreeNode,
} from './tree.js';

const MAX_DEPTH = 400;
const MAX_BLOCKS = 21;
const FUTURES = new Set(
  `nested_scopes generators division absolute_import with_statement print_function unicode_literals barry_as_FLUFL
  generator_stop annotations`.split(/\s+/),
);

/** CPython's passes over a file. The first fault of the earliest pass is the one reported. */
const [FUTURE, NAMING, RESOLVING, COMPILING] = [0, 1, 2, 3];

/** What a scope has done with a name. */
const [USED, ASSIGNED, IMPORTED, PARAMETER, ANNOTATED, GLOBAL, NONLOCAL, ITERATED] = [1, 2, 4, 8, 16, 32, 64, 128];

/** Something that a statement stands in, and that the compiler must keep track of. */
type Enclosure = 'loop' | 'except*' | 'other';

class Scope {
  readonly names = new Map<string, number>();
  blocks: readonly Enclosure[] = [];
  /** How many iterables of comprehensions are being walked. */
  iterables: number;
  awaits = false;
  yields = false;
  returnsValue?: Span;

  constructor(
    readonly kind: 'module' | 'class' | 'function' | 'comprehension' | 'annotation',
    readonly parent?: Scope,
    readonly isAsync = false,
  ) {
    this.iterables = parent?.iterables ?? 0;
  }

  flags(name: string): number {
    return this.names.get(name) ?? 0;
  }

  mark(name: string, flags: number): void {
    this.names.set(name, this.flags(name) | flags);
  }

  /** Whether a `nonlocal` in a scope inside this one finds the name. */
  offers(name: string): boolean {
    if (this.kind === 'class') return name === '__class__' || Boolean(this.parent?.offers(name));
    if (!this.parent || this.flags(name) & GLOBAL) return false;
    return Boolean(this.flags(name) & (ASSIGNED | IMPORTED | PARAMETER)) || this.parent.offers(name);
  }
}

/** What stands for a statement that nests too deeply. */
export function tooDeep({ from, to, line }: Span): Statement {
  return { kind: 'unsupported', feature: 'code nested this deeply', from, to, line };
}

class Rules {
  private scope = new Scope('module');
  private depth = 0;
  private fault?: { pass: number; error: PythonSyntaxError };
  private readonly declarations: { scope: Scope; name: string; at: Span }[] = [];
  private readonly futures = new Set<Statement>();
  private postponesAnnotations = false;

  file(statements: Block): Block {
    const module = this.scope;
    for (const [index, node] of statements.entries()) {
      if (
        !index &&
        node.kind === 'expression' &&
        node.value.kind === 'constant' &&
        typeof node.value.value === 'string'
      )
        continue;
      if (node.kind !== 'import-from' || node.module !== '__future__') break;
      this.futures.add(node);
      for (const { name } of node.names) {
        if (!FUTURES.has(name))
          this.refuse(name === 'braces' ? 'not a chance' : `future feature ${name} is not defined`, node, FUTURE);
        if (name === 'annotations') this.postponesAnnotations = true;
      }
    }
    const checked = statements.map((statement) => {
      const declared = this.declarations.length;
      try {
        this.visit(statement);
        return statement;
      } catch (error) {
        if (!(error instanceof TooDeep)) throw error;
        this.scope = Object.assign(module, { blocks: [], iterables: 0 });
        this.depth = 0;
        this.declarations.length = declared;
        return tooDeep(statement);
      }
    });
    for (const { scope, name, at } of this.declarations) {
      if (!(scope.flags(name) & NONLOCAL)) continue;
      if (scope.flags(name) & GLOBAL) this.refuse(`name '${name}' is nonlocal and global`, at, RESOLVING);
      if (!scope.parent) this.refuse('nonlocal declaration not allowed at module level', at, RESOLVING);
      else if (!scope.parent.offers(name)) this.refuse(`no binding for nonlocal '${name}' found`, at, RESOLVING);
    }
    if (this.fault) throw this.fault.error;
    return checked;
  }

  private refuse(message: string, { from, to, line }: Span, pass = COMPILING): void {
    if (!this.fault || pass < this.fault.pass)
      this.fault = { pass, error: new PythonSyntaxError(message, { from, to, line }) };
  }

  /** Visits every node in a list or a record. */
  private walk(part: unknown): void {
    if (typeof part !== 'object' || part === null) return;
    if (Array.isArray(part)) for (const each of part) this.walk(each);
    else if ('kind' in part && 'line' in part) this.visit(part as TreeNode);
    else this.walk(Object.values(part));
  }

  private visit(node: TreeNode): void {
    if (++this.depth > MAX_DEPTH) throw new TooDeep();
    this.check(node);
    this.depth--;
  }

  private inScope(scope: Scope, part: unknown): void {
    const outer = this.scope;
    this.scope = scope;
    this.walk(part);
    this.scope = outer;
  }

  private inBlocks(added: readonly Enclosure[], at: Span, part: unknown): void {
    const { blocks } = this.scope;
    this.scope.blocks = [...blocks, ...added];
    if (this.scope.blocks.length > MAX_BLOCKS) this.refuse('too many statically nested blocks', at);
    this.walk(part);
    this.scope.blocks = blocks;
  }

  private check(node: TreeNode): unknown {
    const { scope } = this;
    switch (node.kind) {
      case 'constant':
        return;
      case 'name':
        if (node.name === 'super' && scope.kind === 'function') scope.mark('__class__', USED);
        return scope.mark(node.name, USED);
      case 'list':
      case 'tuple':
      case 'set':
        return this.items(node.items);
      case 'starred':
        this.refuse("can't use starred expression here", node);
        return this.visit(node.value);
      case 'call':
        this.visit(node.callee);
        return this.arguments(node.args, node.keywords, node);
      case 'walrus':
        return this.walrus(node);
      case 'comprehension':
        return this.comprehension(node, false);
      case 'lambda':
      case 'def':
      case 'class':
        return this.definition(node, false);
      case 'yield':
      case 'yield-from':
        scope.yields = true;
        if (scope.kind === 'comprehension' || scope.kind === 'annotation')
          this.refuse(`'yield' inside ${scope.kind}`, node, NAMING);
        if (scope.kind !== 'function') this.refuse("'yield' outside function", node);
        if (node.kind === 'yield-from' && scope.isAsync) this.refuse("'yield from' inside async function", node);
        return this.walk(node.value);
      case 'unsupported':
        return this.unsupported(node);
      case 'assign':
        this.visit(node.value);
        return node.targets.map((target) => this.store(target));
      case 'delete':
        return node.targets.map((target) => this.store(target));
      case 'augmented':
        if (node.target.kind === 'name') this.store(node.target);
        else this.visit(node.target);
        return this.visit(node.value);
      case 'annotated':
        return this.annotated(node);
      case 'global':
      case 'nonlocal':
        return node.names.map((name) => this.declare(node.kind, name, node));
      case 'import':
      case 'import-from':
        if (node.kind === 'import-from' && node.module === '__future__' && !this.futures.has(node))
          this.refuse('from __future__ imports must occur at the beginning of the file', node);
        if (node.names[0]?.name === '*' && scope.parent)
          this.refuse('import * only allowed at module level', node, NAMING);
        return node.names.map((alias) => this.bind(alias.as ?? alias.name.replace(/\..*/, ''), node, IMPORTED));
      case 'return':
      case 'break':
      case 'continue':
        return this.jump(node);
      case 'while':
      case 'for':
        if (node.kind === 'for') this.store(node.target);
        this.visit(node.kind === 'for' ? node.source : node.test);
        this.inBlocks(['loop'], node, node.body);
        return this.walk(node.otherwise);
      case 'with':
        this.visit(node.manager);
        if (node.target) this.store(node.target);
        return this.inBlocks(['other'], node, node.body);
      case 'try':
        return this.try(node, 'other');
      case 'match':
        this.visit(node.subject);
        for (const [index, { pattern, guard, body }] of node.cases.entries()) {
          const names = this.pattern(pattern, guard !== undefined || index === node.cases.length - 1, new Set());
          for (const name of names) this.bind(name, pattern);
          this.walk([guard, body]);
        }
        return;
      default:
        return this.walk(Object.values(node));
    }
  }

  /** Visits expressions that may be starred. */
  private items(items: readonly Expression[]): void {
    for (const item of items) this.visit(item.kind === 'starred' ? item.value : item);
  }

  private arguments(args: readonly Expression[], keywords: readonly Keyword[], at: Span): void {
    const seen = new Set<string>();
    for (const keyword of keywords) {
      if (keyword.name === undefined) continue;
      this.guardDebug(keyword.name, keyword.at ?? at);
      if (seen.has(keyword.name)) this.refuse(`keyword argument repeated: ${keyword.name}`, keyword.at ?? at);
      seen.add(keyword.name);
    }
    this.items(args);
    for (const { value } of keywords) this.visit(value);
  }

  private guardDebug(name: string, at: Span): void {
    if (name === '__debug__') this.refuse('cannot assign to __debug__', at);
  }

  private bind(name: string, at: Span, flags = ASSIGNED, scope = this.scope): void {
    this.guardDebug(name, at);
    if (flags & ITERATED && scope.flags(name) & NONLOCAL)
      this.refuse(`comprehension inner loop cannot rebind assignment expression target '${name}'`, at, NAMING);
    scope.mark(name, flags);
  }

  private store(target: Expression, flags = ASSIGNED): void {
    if (target.kind === 'name') this.bind(target.name, target, flags);
    else if (target.kind === 'tuple' || target.kind === 'list') {
      if (++this.depth > MAX_DEPTH) throw new TooDeep();
      if (target.items.filter((item) => item.kind === 'starred').length > 1)
        this.refuse('multiple starred expressions in assignment', target);
      for (const item of target.items) this.store(item.kind === 'starred' ? item.value : item, flags);
      this.depth--;
    } else {
      if (target.kind === 'starred') this.refuse('starred assignment target must be in a list or tuple', target);
      if (target.kind === 'attribute') this.guardDebug(target.name, target);
      this.visit(target);
    }
  }

  private annotation(node: Expression | undefined): void {
    const value = node?.kind === 'starred' ? node.value : node;
    this.inScope(this.postponesAnnotations ? new Scope('annotation', this.scope) : this.scope, value);
  }

  private annotated(node: StatementOf<'annotated'>): void {
    const { target } = node;
    const isBracketed = target.from !== node.from;
    const declared = target.kind === 'name' && !isBracketed && this.scope.parent && this.scope.flags(target.name);
    if (declared && declared & (GLOBAL | NONLOCAL))
      this.refuse(
        `annotated name '${target.name}' can't be ${declared & GLOBAL ? 'global' : 'nonlocal'}`,
        node,
        NAMING,
      );
    this.store(target, isBracketed ? (node.value ? ASSIGNED : 0) : ASSIGNED | ANNOTATED);
    this.annotation(node.annotation);
    this.walk(node.value);
  }

  private declare(kind: string, name: string, at: Span): void {
    const flags = this.scope.flags(name);
    if (flags & PARAMETER) this.refuse(`name '${name}' is parameter and ${kind}`, at, NAMING);
    if (flags & USED) this.refuse(`name '${name}' is used prior to ${kind} declaration`, at, NAMING);
    if (flags & ANNOTATED) this.refuse(`annotated name '${name}' can't be ${kind}`, at, NAMING);
    if (flags & ASSIGNED) this.refuse(`name '${name}' is assigned to before ${kind} declaration`, at, NAMING);
    this.scope.mark(name, kind === 'global' ? GLOBAL : NONLOCAL);
    this.declarations.push({ scope: this.scope, name, at });
  }

  private jump(node: Statement): void {
    const { scope } = this;
    if (node.kind === 'return' && scope.kind !== 'function') this.refuse("'return' outside function", node);
    const left = scope.blocks.findLast((block) => block === 'except*' || (block === 'loop' && node.kind !== 'return'));
    if (left === 'except*') this.refuse("'break', 'continue' and 'return' cannot appear in an except* block", node);
    if (node.kind === 'return') {
      if (node.value) scope.returnsValue ??= node;
      this.walk(node.value);
    } else if (!left)
      this.refuse(node.kind === 'break' ? "'break' outside loop" : "'continue' not properly in loop", node);
  }

  private try(node: StatementOf<'try'>, handling: Enclosure): void {
    const outer: Enclosure[] = node.cleanup.length ? ['other'] : [];
    this.inBlocks(node.handlers.length ? [...outer, 'other'] : outer, node, node.body);
    this.inBlocks(outer, node, node.otherwise);
    for (const handler of node.handlers) {
      if (!handler.type && handler !== node.handlers.at(-1)) this.refuse("default 'except:' must be last", handler);
      this.walk(handler.type);
      if (handler.name) this.bind(handler.name, handler);
      this.inBlocks([...outer, handling, 'other'], handler, handler.body);
    }
    this.inBlocks(outer, node, node.cleanup);
  }

  /** `types` is the scope of any type parameters. */
  private definition(
    node: TreeNode & { kind: 'lambda' | 'def' | 'class' },
    isAsync: boolean,
    types = this.scope,
  ): void {
    const outer = this.scope;
    const inner = new Scope(node.kind === 'class' ? 'class' : 'function', types, isAsync);
    if (node.kind !== 'lambda') {
      this.bind(node.name, node);
      this.walk(node.decorators);
    }
    if (node.kind !== 'class') for (const { fallback } of node.parameters) this.walk(fallback);
    this.scope = types;
    if (node.kind === 'class') this.arguments(node.bases, node.keywords, node);
    else {
      for (const { name, annotation, at = node } of node.parameters) {
        if (inner.flags(name)) this.refuse(`duplicate argument '${name}' in function definition`, at, NAMING);
        this.bind(name, at, PARAMETER, inner);
        this.annotation(annotation);
      }
      if (node.kind === 'def') this.annotation(node.returns);
    }
    this.scope = outer;
    this.inScope(inner, node.body);
    if (isAsync && inner.yields && inner.returnsValue)
      this.refuse("'return' with value in async generator", inner.returnsValue);
  }

  private comprehension(node: ExpressionOf<'comprehension'>, isAsync: boolean): void {
    const outer = this.scope;
    const inner = new Scope('comprehension', outer);
    for (const [index, { target, source, tests }] of node.clauses.entries()) {
      this.scope = index ? inner : outer;
      this.scope.iterables++;
      this.visit(source);
      this.scope.iterables--;
      this.scope = inner;
      this.store(target, ASSIGNED | ITERATED);
      this.walk(tests);
    }
    this.visit(node.element);
    this.scope = outer;
    if ((isAsync || inner.awaits) && node.makes !== 'generator')
      this.awaits('asynchronous comprehension outside of an asynchronous function', node);
  }

  private awaits(complaint: string, at: Span): void {
    this.scope.awaits = true;
    if (!this.scope.isAsync && this.scope.kind !== 'comprehension') this.refuse(complaint, at);
  }

  private walrus(node: ExpressionOf<'walrus'>): void {
    const refuse = (why: string) => this.refuse(`assignment expression ${why}`, node, NAMING);
    let { scope } = this;
    if (scope.iterables) refuse('cannot be used in a comprehension iterable expression');
    for (; scope.kind === 'comprehension' && scope.parent; scope = scope.parent)
      if (scope.flags(node.name) & ITERATED) refuse(`cannot rebind comprehension iteration variable '${node.name}'`);
    if (scope.kind === 'annotation') refuse('cannot be used within an annotation');
    if (scope !== this.scope) {
      if (scope.kind === 'class') refuse('within a comprehension cannot be used in a class body');
      this.scope.mark(node.name, NONLOCAL);
    }
    this.visit(node.value);
    this.bind(node.name, node, scope === this.scope || scope.parent ? ASSIGNED : GLOBAL, scope);
  }

  /** What the machine cannot run must still be valid. */
  private unsupported(node: TreeNode & { kind: 'unsupported' }, isAsync = false): void {
    const [inner, ...generics] = node.inside ?? [];
    if (node.feature === 'async') {
      if (inner?.kind === 'def') this.definition(inner, true);
      else if (inner?.kind === 'comprehension') this.comprehension(inner, true);
      else if (inner?.kind === 'unsupported') this.unsupported(inner, true);
      else {
        this.awaits(`'async ${inner?.kind}' outside async function`, node);
        this.walk(inner);
      }
    } else if (node.feature === 'type parameters') {
      const types = new Scope('annotation', this.scope);
      for (const parameter of generics) {
        const [name, bound] = parameter.kind === 'tuple' ? parameter.items : [];
        if (name?.kind !== 'name') continue;
        if (types.flags(name.name) & ITERATED) this.refuse(`duplicate type parameter '${name.name}'`, name, NAMING);
        this.bind(name.name, name, ITERATED, types);
        this.inScope(types, bound);
      }
      if (inner?.kind === 'def' || inner?.kind === 'class') this.definition(inner, isAsync, types);
      if (inner?.kind === 'assign') {
        for (const target of inner.targets) this.store(target);
        this.inScope(types, inner.value);
      }
    } else if (inner?.kind === 'try') this.try(inner, 'except*');
    else {
      if (node.feature === 'await')
        this.awaits(`'await' outside ${this.scope.kind === 'function' ? 'async ' : ''}function`, node);
      this.walk(inner);
    }
  }

  /** Checks a pattern, which `mayCatchAll` only where nothing is tried after it, and adds the names that it binds. */
  private pattern(node: Pattern, mayCatchAll: boolean, names: Set<string>): Set<string> {
    if (++this.depth > MAX_DEPTH) throw new TooDeep();
    const capture = (name: string | undefined) => {
      if (name && names.has(name)) this.refuse(`multiple assignments to name '${name}' in pattern`, node);
      if (name) names.add(name);
    };
    const values = node.kind === 'value' ? [node.value] : node.kind === 'mapping' ? node.keys : [];
    if (values.some((value) => value.kind === 'joined'))
      this.refuse('patterns may only match literals and attribute lookups', node);
    this.walk(node.kind === 'instance' ? node.type : values);
    if (node.kind === 'mapping' && hasRepeat(node.keys.map(keyOf)))
      this.refuse('mapping pattern checks duplicate key', node);
    if (node.kind === 'sequence' && node.patterns.filter(({ kind }) => kind === 'star').length > 1)
      this.refuse('multiple starred names in sequence pattern', node);
    if (node.kind === 'instance') {
      if (hasRepeat(node.names)) this.refuse('attribute name repeated in class pattern', node);
      for (const name of node.names) this.guardDebug(name, node);
    }
    if (node.kind === 'alternatives') {
      const bound = node.patterns.map((each) =>
        [...this.pattern(each, mayCatchAll && each === node.patterns.at(-1), new Set())].sort(),
      );
      if (new Set(bound.map(String)).size > 1) this.refuse('alternative patterns bind different names', node);
      bound[0]?.forEach(capture);
    } else if ('patterns' in node) for (const each of node.patterns) this.pattern(each, true, names);
    else if (node.kind === 'capture' && node.pattern) this.pattern(node.pattern, mayCatchAll, names);
    else if (node.kind === 'capture' && !mayCatchAll)
      this.refuse(
        `${node.name ? `name capture '${node.name}'` : 'wildcard'} makes remaining patterns unreachable`,
        node,
      );
    capture(node.kind === 'mapping' ? node.rest : 'name' in node ? node.name : undefined);
    this.depth--;
    return names;
  }
}

function hasRepeat(values: readonly unknown[]): boolean {
  return new Set(values).size < values.length;
}

/** A value that is the same for literals that Python finds equal. */
function keyOf(node: Expression): unknown {
  if (node.kind === 'unary' && (node.operand.kind === 'constant' || node.operand.kind === 'float')) {
    const { value } = node.operand;
    return typeof value === 'bigint' ? -value : -Number(value);
  }
  if (node.kind !== 'constant' && node.kind !== 'float') return node;
  return typeof node.value === 'boolean' ? Number(node.value) : node.value;
}

/** Throws what CPython's compiler would. Returns the statements, with any that nests too deeply replaced. */
export function enforceRules(statements: Block): Block {
  return new Rules().file(statements);
}
