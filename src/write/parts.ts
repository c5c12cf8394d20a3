/** Writes the parts of a game: rules with their effects, descriptions, things and variables. */
import type { YAMLMap, YAMLSeq } from 'yaml';
import { type Condition, conditionText } from '../world/condition.js';
import type { CommandRule, Description, Effect, Rule } from '../world/rule.js';
import type { AdventureMonster, Menu, Thing, Variable } from '../world/world.js';
import { block, bracketed, type Fields, inline, list, words, type YamlValue } from './nodes.js';

/** What follows `if:`, if there is a condition. */
export function conditionValue(condition: Condition | undefined): string | undefined {
  return condition && conditionText(condition);
}

/** The keys that every rule has. */
export function ruleFields({ id, once, condition, effects }: Rule): Fields {
  return { id, once, if: conditionValue(condition), do: effectsNode(effects) };
}

/** An entry of `rules`, or of `topics` if the rule is one. */
export function commandRuleNode(rule: CommandRule): YAMLMap {
  const { commands, wildcard, topic, refusal } = rule;
  if (topic) {
    const opening = `ask ${topic.character} about `;
    const about = words(commands.map((command) => command.slice(opening.length)));
    return block({ ask: topic.character, about, ...ruleFields(rule) });
  }
  const match = wildcard ? { any: wildcard.verb ?? 'action', except: words(wildcard.except) } : {};
  return block({ command: words(commands), ...match, ...ruleFields(rule), else: refusal });
}

/** An entry of `menus`. */
export function menuNode({ character, greeting, choices }: Menu): YAMLMap {
  return block({
    with: character,
    do: effectsNode(greeting),
    choices: list(choices.map((choice) => block({ text: choice.text, ...ruleFields(choice), ends: choice.ends }))),
  });
}

/** A list of effects. */
function effectsNode(effects: readonly Effect[]): YAMLSeq | undefined {
  return list(effects.map((effect) => block(effectFields(effect))));
}

function effectFields(effect: Effect): Fields {
  switch (effect.kind) {
    case 'give':
      return { give: effect.item };
    case 'remove':
      return { remove: effect.thing };
    case 'move':
      return { move: inline({ [effect.thing]: effect.place }) };
    case 'set':
      return { set: inline({ [effect.variable]: effect.value }) };
    case 'add':
      return { add: inline({ [effect.variable]: effect.amount }) };
    case 'menu':
      return { menu: effect.menu };
    case 'if':
      return {
        if: conditionText(effect.condition),
        // biome-ignore lint/suspicious/noThenProperty: this is a key of the game format, and is never awaited
        then: effectsNode(effect.whenTrue),
        else: effectsNode(effect.whenFalse),
      };
    default:
      return { [effect.kind]: effect.text };
  }
}

/** A plain text, or a list where there are several parts or one with a condition. */
export function descriptionValue(description: Description): YamlValue | undefined {
  const parts = description.map(({ text, condition, otherwise }) =>
    condition ? block({ if: conditionText(condition), text, else: otherwise }) : text,
  );
  return parts.length === 1 && typeof parts[0] === 'string' ? parts[0] : list(parts);
}

/** A thing with no more keys than this is written on one line. */
const MOST_INLINE_KEYS = 3;

/** The `name` of a room or a thing, unless its id already gives that name. */
export function nameValue({ id, name }: { readonly id: string; readonly name: string }): string | undefined {
  return name === id.replaceAll('_', ' ') ? undefined : name;
}

/** An entry of `items`, `characters` or `doors`. */
export function thingNode(thing: Thing): YAMLMap {
  const node = block({
    name: nameValue(thing),
    in: thing.worn ? undefined : thing.place,
    aliases: words(thing.aliases),
    tags: words(thing.tags),
    description: descriptionValue(thing.description),
    absent: thing.absent,
    shrug: thing.shrug,
    ...(thing.kind === 'door' && { starts: thing.closure }),
    ...(thing.kind === 'item' && itemFields(thing)),
    ...(thing.monster && monsterFields(thing.monster)),
  });
  node.flow = node.items.length <= MOST_INLINE_KEYS && thing.description.length === 0;
  return node;
}

function itemFields({ fixed, holds, closure, accepts, unlocks, wearable, worn, light, bonus }: Thing): Fields {
  return {
    fixed,
    container: holds === 'in' || undefined,
    supporter: holds === 'on' || undefined,
    lid: closure,
    accepts: accepts && bracketed(accepts),
    unlocks: words(unlocks),
    wearable,
    worn,
    light: light === 'always' || light,
    bonus:
      bonus &&
      inline({ health: bonus.health || undefined, attack: bonus.attack || undefined, speed: bonus.speed || undefined }),
  };
}

function monsterFields(monster: AdventureMonster): Fields {
  const { health, attack, speed, speedDamage, clonable, loot, bars, defeated } = monster;
  return {
    health,
    attack,
    speed,
    speedDamage: speedDamage || undefined,
    clonable: clonable || undefined,
    loot: words(loot),
    bars: words(bars),
    defeated: defeated && effectsNode(defeated.effects),
  };
}

/** An entry of `vars`. */
export function variableValue(variable: Variable): YamlValue {
  const { start } = variable;
  const show = variable.show || undefined;
  if (variable.kind === 'number') return inline({ start, min: variable.min, max: variable.max, show });
  if (variable.kind === 'word') return inline({ start, values: bracketed(variable.values), show });
  return show ? inline({ start, show }) : start;
}

/** One of the player's figures. Both bounds are always written, as the reader would work out others. */
export function figureValue(figure: Variable | undefined): YamlValue | undefined {
  if (figure?.kind !== 'number') return undefined;
  const { start, min, max, show } = figure;
  return inline({ start, min, max, show: show ? undefined : false });
}
