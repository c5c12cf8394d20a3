/** Writes a condition back in the words of a game file. */
import type { Condition } from './rule.js';

/** The condition as an author would write it after `if:`. Reading the text gives the same condition. */
export function conditionText(condition: Condition): string {
  switch (condition.kind) {
    case 'has':
    case 'wearing':
      return `${condition.kind} ${condition.item}`;
    case 'has-all':
      return condition.tag ? `has all ${condition.tag}` : 'has all';
    case 'carrying':
      return `carrying ${condition.tag ? `${condition.tag} ` : ''}${condition.is} ${condition.count}`;
    case 'at':
      return `at ${condition.room}`;
    case 'here':
      return `here ${condition.thing}`;
    case 'in':
      return `${condition.thing} in ${condition.place}`;
    case 'compare':
      if (condition.value === true && condition.is === '=') return condition.variable;
      return `${condition.variable} ${condition.is} ${condition.value}`;
    case 'done':
      return `done ${condition.rule}`;
    case 'dark':
      return 'dark';
    case 'not':
      return `not ${operandText(condition.operand)}`;
    case 'and':
    case 'or':
      return condition.operands.map(operandText).join(` ${condition.kind} `);
  }
}

function operandText(operand: Condition): string {
  return 'operands' in operand ? `(${conditionText(operand)})` : conditionText(operand);
}
