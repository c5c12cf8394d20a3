/** Writes rules of every kind, with their effects, and descriptions. */
import type { YAMLMap, YAMLSeq } from 'yaml';
import { type Condition, conditionText } from '../world/condition.js';
import type { CommandRule, Description, Effect, Rule } from '../world/rule.js';
import type { Menu } from '../world/world.js';
import { block, type Fields, inline, list, words, type YamlValue } from './nodes.js';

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
export function effectsNode(effects: readonly Effect[]): YAMLSeq | undefined {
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
