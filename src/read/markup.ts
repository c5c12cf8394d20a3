/** Parses the emphasis and paragraphs of a game with `markup`, into the signs of `world/prose.ts`. */
import MarkdownIt from 'markdown-it';
import { isProse, PARAGRAPH_SIGN, STYLE_SIGNS, unsigned } from '../world/prose.js';
import { CYCLE_MARK, PLACEHOLDER, variantsOf } from '../world/rule.js';
import type { World } from '../world/world.js';

/** With every other rule off, HTML, links and pictures stay the text that they are. */
const MARKDOWN = new MarkdownIt('zero').enable(['emphasis', 'escape']);

/** The world as it is shown to a player. It has the same states, commands and saves. */
export function withMarkupRead(world: World): World {
  if (!world.markup) return world;
  const { intro, rooms, things, variables, rules, everyTurn, menus, player, grid } = world;
  return { ...world, ...converted({ intro, rooms, things, variables, rules, everyTurn, menus, player, grid }, false) };
}

function converted<Part>(part: Part, isInProse: boolean): Part {
  if (typeof part === 'string') {
    const text = unsigned(part);
    return (isInProse ? variantsOf(text).map(inParagraphs).join(CYCLE_MARK) : text) as Part;
  }
  if (Array.isArray(part)) return part.map((each) => converted(each, isInProse)) as Part;
  if (typeof part !== 'object' || part === null) return part;
  const entries = Object.entries(part).map(([key, each]) => [key, converted(each, isInProse || isProse(part, key))]);
  return Object.fromEntries(entries);
}

function inParagraphs(text: string): string {
  return text
    .split(/\n\s*\n/)
    .map(signed)
    .join(PARAGRAPH_SIGN);
}

function signed(paragraph: string): string {
  const source = paragraph.replace(PLACEHOLDER, (name) => name.replaceAll('_', '\\_'));
  const depths = { em: 0, strong: 0 };
  const pieces = (MARKDOWN.parseInline(source, {})[0]?.children ?? []).map(({ tag, nesting, content }) => {
    if (tag !== 'em' && tag !== 'strong') return tag === 'br' ? '\n' : content;
    depths[tag] += nesting;
    return STYLE_SIGNS[Math.sign(depths.em) + 2 * Math.sign(depths.strong)];
  });
  return pieces.join('');
}
