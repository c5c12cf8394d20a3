/** What the parts of a walk share: scopes, and the way back to each other. */
import type { Expression, Span, Statement } from '../syntax/tree.js';
import type { Budget } from './budget.js';
import type { CallGraph } from './call-graph.js';
import type { Flow, Landing } from './flow.js';
import type { Cell, Term } from './terms.js';
import type { Box, Routine } from './values.js';

/** The variables of the module, of a class body or of one call. */
export class Scope {
  readonly cells = new Map<string, Cell>();
  readonly outer: Scope | undefined;

  constructor(outer?: Scope) {
    this.outer = outer;
  }

  /** The variable that reading a name means. */
  find(name: string): Cell | undefined {
    return this.cells.get(name) ?? this.outer?.find(name);
  }

  /** The variable that assigning to a name means. */
  own(name: string): Cell {
    const cell = this.cells.get(name) ?? { name };
    this.cells.set(name, cell);
    return cell;
  }

  /** The module's scope. */
  get module(): Scope {
    return this.outer?.module ?? this;
  }
}

/** Where a line stands: in which scope, and where its `return`, `break` and `continue` lead. */
export interface Frame {
  readonly scope: Scope;
  readonly returns?: { readonly landing: Landing; readonly values: Term[] };
  readonly loop?: { readonly breaks: Landing; readonly continues: Landing };
}

/** Functions that call each other in place of a loop. Calling one begins the next turn. */
export interface Stations {
  readonly routines: ReadonlySet<Routine>;
  /** Holds the name of the function whose turn it is. */
  readonly cell: Cell;
  /** Their parameters, which carry the game's state from call to call. */
  readonly parameters: Scope;
}

/** One walk through a file. */
export interface Walker {
  readonly flow: Flow;
  readonly budget: Budget;
  readonly graph: CallGraph;
  /** The scope in which each function was defined, and its class if it is a method. */
  readonly routines: Map<Routine, { readonly scope: Scope; owner?: Box }>;
  /** For each value such as `self.move`, the method and its object. */
  readonly boundMethods: Map<Routine, { readonly routine: Routine; readonly self: Term }>;
  /** The fields of each class, in order, for a class with no `__init__`. */
  readonly fields: Map<Box, readonly string[]>;
  /** The functions being walked, outermost first. */
  readonly calls: Routine[];
  /** The functions that were being walked when the turn began. Calling one again starts a new game. */
  enclosing: readonly Routine[];
  stations?: Stations;
  /** The paths that lead to another turn. */
  readonly nextTurn: Landing;
  /** Offers a loop as the game's main loop. True when it is the one that this walk is to summarise. */
  offerLoop(): boolean;
  /** Marks the end of the main loop. */
  endTurn(at: Span): void;
  block(statements: readonly Statement[], frame: Frame): void;
  term(expression: Expression, frame: Frame): Term;
}
