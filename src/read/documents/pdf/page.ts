/**
 * Follows the drawing operations of one page, to learn where its words and lines are. The library's own
 * account of the text leaves out what tells a wrap from a new line, or one cell from the next: the spaces
 * at the ends of lines, and the borders.
 */

/** A word with the spaces after it, or spaces alone. Measures are in points, from the top left of the page. */
export interface Word {
  text: string;
  readonly left: number;
  /** Where its last letter ends. */
  right: number;
  /** Where its spaces end. */
  end: number;
  /** The baseline. */
  readonly y: number;
  readonly size: number;
  /** In a tagged PDF, the number of its paragraph on the page, or -1 if it is marked as no part of the text. */
  readonly paragraph: number | undefined;
}

/** A rectangle on the page. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** What a page shows, each kind in the order in which it is drawn. */
export interface Page {
  readonly width: number;
  readonly height: number;
  readonly words: Word[];
  /** Level and upright lines. */
  readonly rules: Box[];
  /** The bounds of outlines that curve or slant. */
  readonly shapes: Box[];
  readonly pictures: Box[];
  /** Its text does not show: a program read it from a picture of the page. */
  isScanned: boolean;
}

type Matrix = readonly [number, number, number, number, number, number];
type Glyph = { readonly unicode: string; readonly width: number; readonly isSpace: boolean };
type Tag = { readonly role?: string; readonly id?: string; readonly children?: readonly Tag[] };

/** As much of the library's page as is used here. */
export interface LibraryPage {
  getViewport(options: { scale: number }): { width: number; height: number; transform: Matrix };
  getOperatorList(options: object): Promise<{ fnArray: number[]; argsArray: (unknown[] | null)[] }>;
  getStructTree(): Promise<Tag | null>;
  readonly commonObjs: { get(name: unknown, use: (font?: { fontMatrix?: Matrix }) => void): void };
  cleanup(): void;
}

/** A thread is sent this function as text, so it uses nothing from outside itself. `codes` numbers the operations. */
export async function readPage(source: LibraryPage, codes: Readonly<Record<string, number>>): Promise<Page> {
  const { width, height, transform } = source.getViewport({ scale: 1 });
  const page: Page = { width, height, words: [], rules: [], shapes: [], pictures: [], isScanned: false };
  const { fnArray, argsArray } = await source.getOperatorList({ annotationMode: 0 });
  const names = new Map(Object.entries(codes).map(([name, code]) => [code, name]));
  const [identity, thickestRule, mostDrawn] = [[1, 0, 0, 1, 0, 0] as Matrix, 3.5, 20_000];
  const paragraphs = new Map<number, number>();
  const marks: (number | undefined)[] = [];
  const saved: (typeof state)[] = [];
  let state = { matrix: transform, size: 0, unit: 0.001, letterGap: 0, wordGap: 0, stretch: 1, leading: 0 };
  let [lineStart, along, tagCount] = [identity, 0, 0];

  const pen = {
    times([a, b, c, d, e, f]: Matrix, [g, h, i, j, k, l]: Matrix): Matrix {
      return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
    },
    bounds(points: readonly (readonly number[])[]): Box {
      const [a, b, c, d, e, f] = state.matrix;
      const xs = points.map(([x = 0, y = 0]) => a * x + c * y + e).sort((p, q) => p - q);
      const ys = points.map(([x = 0, y = 0]) => b * x + d * y + f).sort((p, q) => p - q);
      return { left: xs[0] ?? 0, top: ys[0] ?? 0, right: xs.at(-1) ?? 0, bottom: ys.at(-1) ?? 0 };
    },
    number({ role = '', id, children = [] }: Tag, outer: number): void {
      const own = /^(?:P|H\d?|LI|T[DH]|Div|Title|Caption)$/.test(role) ? ++tagCount : outer;
      if (id) paragraphs.set(Number(id.split('_mc')[1]), own);
      for (const child of children) this.number(child, own);
    },
    move(x: number, y: number): void {
      [lineStart, along] = [this.times(lineStart, [1, 0, 0, 1, x, y]), 0];
    },
    write(glyphs: readonly (Glyph | number)[]): void {
      const [a, b, c, d, x, y] = this.times(state.matrix, lineStart);
      const size = Math.max(1, Math.abs(state.size) * Math.hypot(c, d));
      for (const glyph of glyphs) {
        const left = x + a * along;
        if (typeof glyph === 'number') along -= (glyph / 1000) * state.size * state.stretch;
        else {
          const gap = state.letterGap + (glyph.isSpace ? state.wordGap : 0);
          along += (glyph.width * state.unit * state.size + gap) * state.stretch;
          // Slanting text is a watermark or a label.
          if (Math.abs(b) <= Math.abs(a) / 10) this.add(glyph.unicode, left, x + a * along, y, size);
        }
      }
    },
    add(letters: string, left: number, end: number, y: number, size: number): void {
      const isSpace = /^\s+$/.test(letters);
      const last = page.words.at(-1);
      const touches = last && Math.abs(last.y - y) < size / 4 && Math.abs(left - last.end) < size * 0.15;
      if (touches && (isSpace || !last.text.endsWith(' '))) {
        last.text += isSpace ? ' ' : letters;
        last.end = end;
        if (!isSpace) last.right = end;
      } else {
        const [text, right] = isSpace ? [' ', left] : [letters, end];
        page.words.push({ text, left, right, end, y, size, paragraph: marks.at(-1) });
      }
    },
    /** A path is a run of steps: 0 moves, 1 draws a line, 2 and 3 draw curves, and 4 closes an outline. */
    draw(paint: string, path: ArrayLike<number>): void {
      const outlines: number[][][] = [];
      for (let at = 0; at < Math.min(path.length, mostDrawn); at++) {
        const step = path[at] ?? 0;
        at += [2, 2, 6, 4][step] ?? 0;
        if (step === 0) outlines.push([]);
        const outline = outlines.at(-1);
        outline?.push(step === 4 ? (outline[0] ?? []) : [path[at - 1] ?? 0, path[at] ?? 0]);
      }
      for (const outline of outlines) {
        const whole = this.bounds(outline);
        const sides = outline.slice(1).map((point, at) => this.bounds([outline[at] ?? [], point]));
        if (this.isThin(whole)) page.rules.push(whole);
        else if (!sides.every((side) => this.isThin(side, 0.5))) page.shapes.push(whole);
        else if (/stroke/i.test(paint)) page.rules.push(...sides);
      }
    },
    isThin({ left, top, right, bottom }: Box, limit = thickestRule): boolean {
      return Math.min(right - left, bottom - top) <= limit;
    },
  };

  pen.number((await source.getStructTree().catch(() => null)) ?? {}, 0);
  for (const [at, code] of fnArray.entries()) {
    const args = argsArray[at] ?? [];
    const [first = 0, second = 0] = args as number[];
    const name = names.get(code);
    if (name === 'save' || name === 'paintFormXObjectBegin') saved.push({ ...state });
    if (name === 'restore' || name === 'paintFormXObjectEnd') {
      // The library is told to pass over pictures. That leaves a space that is made ready, and not drawn in.
      if (fnArray[at - 1] === codes.transform) page.pictures.push(pen.bounds([[], [1, 1]]));
      state = saved.pop() ?? state;
    } else if (name === 'transform') state.matrix = pen.times(state.matrix, args as unknown as Matrix);
    else if (name === 'paintFormXObjectBegin') state.matrix = pen.times(state.matrix, (args[0] as Matrix) ?? identity);
    else if (name === 'beginText') [lineStart, along] = [identity, 0];
    else if (name === 'setTextMatrix') [lineStart, along] = [args[0] as Matrix, 0];
    else if (name === 'moveText' || name === 'setLeadingMoveText') {
      if (name === 'setLeadingMoveText') state.leading = -second;
      pen.move(first, second);
    } else if (name === 'nextLine') pen.move(0, -state.leading);
    else if (name === 'setTextRenderingMode') page.isScanned ||= first === 3;
    else if (name === 'setLeading') state.leading = first;
    else if (name === 'setCharSpacing') state.letterGap = first;
    else if (name === 'setWordSpacing') state.wordGap = first;
    else if (name === 'setHScale') state.stretch = first / 100;
    else if (name === 'setFont') {
      state.size = second;
      state.unit = await new Promise((use) =>
        source.commonObjs.get(first, (font) => use(font?.fontMatrix?.[0] ?? 0.001)),
      );
    } else if (name === 'showText') pen.write(args[0] as Glyph[]);
    else if (name === 'endMarkedContent') marks.pop();
    else if (name === 'beginMarkedContent' || name === 'beginMarkedContentProps') {
      const tag = args[0] as string | { name?: string } | null;
      const isArtifact = (typeof tag === 'string' ? tag : tag?.name) === 'Artifact';
      marks.push(isArtifact ? -1 : (typeof args[1] === 'number' && paragraphs.get(second)) || marks.at(-1));
    } else if (
      name === 'constructPath' &&
      first !== codes.endPath &&
      page.rules.length + page.shapes.length < mostDrawn
    ) {
      pen.draw(names.get(first) ?? '', (args[1] as (Float32Array | null)[])[0] ?? []);
    }
  }
  source.cleanup();
  return page;
}
