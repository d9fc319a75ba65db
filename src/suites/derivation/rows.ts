import type { Act } from '../../engines/derivation/acts.ts';
import {
  type Calculation,
  isProved,
  type Law,
  type Line,
  type Written,
} from '../../engines/derivation/calculation.ts';
import { describeExpr, type Notation, PLAIN } from '../../language/printer/expression.ts';
import type { Action } from '../../model/model.ts';
import { describeValue } from '../../model/queries.ts';
import { valueOf } from '../../model/types.ts';
import { listOf } from '../../model/wording.ts';
import type { Derivation } from './derivation.ts';

/** A line in one notation. The law and the failure are always plain text. */
export interface Row {
  /** To the line before. */
  relation: string;
  law: string;
  contract: string;
  obligation: string;
  isProved: boolean;
  failure?: string;
  known?: string;
  weakest?: string;
}

const LAWS: Record<Law, string> = {
  contract: 'the contract',
  unfolding: 'unfolding',
  choice: 'choice of a call',
  inputs: 'choice of inputs',
  case: 'case analysis',
  skip: 'choice of skip',
  assertion: 'the assertion holds',
};

/** Of a longer list, a line shows the first and the last few. */
const MOST_SHOWN = 6;

export function describeWritten({ model }: Derivation, condition: Written, notation = PLAIN): string {
  return condition
    ? describeExpr(model, condition, undefined, notation)
    : notation.name('(too long to write)');
}

export function rowsOf(
  derivation: Derivation,
  { statements, lines }: Calculation,
  notation: Notation = PLAIN,
): Row[] {
  const { model, target } = derivation;
  const { name, symbol } = notation;
  const write = (condition: Written): string => describeWritten(derivation, condition, notation);
  const shortened = (items: string[]): string[] =>
    items.length > MOST_SHOWN ? [items[0], symbol('…'), ...items.slice(2 - MOST_SHOWN)] : items;
  const applied = (action: Action, args: string[]): string =>
    name(action.name) + (args.length > 0 ? `(${args.map(name).join(', ')})` : '');

  const or = ` ${symbol('⊓')} `;
  const anyCall = shortened(
    model.actions.map((action) => applied(action, [...new Set(action.parameters.map(({ base }) => base))])),
  ).join(or);
  const rest = `(I${or}${name('skip')})`;
  const loop = `(${symbol('μ')}I ${symbol('·')} ${anyCall}; ${rest})`;
  const openParts: Record<Line['open'], string[]> = {
    loop: [loop],
    'loop or skip': [`(${loop}${or}${name('skip')})`],
    unfolded: [`(${anyCall})`, rest],
    rest: [rest],
    nothing: [],
  };
  const goal = target.map(({ text }) => name(text.replace(/\s+/g, ' '))).join(` ${symbol('&&')} `);

  const inputSlots = model.variables.filter(({ role }) => role === 'input');
  let inputs: number[] = [];
  function statementOf(act: Act): string {
    if (act.kind === 'observation') return `[${write(act.seen)}]`;
    if (act.kind === 'call') {
      const action = model.actions[act.call.action];
      return applied(
        action,
        action.parameters.map(({ type }, i) => String(valueOf(type, act.call.args[i]))),
      );
    }
    const codes = act.kind === 'setting' ? act.inputs : [];
    const changes = inputSlots.flatMap((slot, i) =>
      codes[i] === inputs[i]
        ? []
        : `${name(slot.name)} ${symbol(':=')} ${name(String(valueOf(slot.type, codes[i])))}`,
    );
    inputs = codes;
    return changes.join(', ');
  }
  const texts = statements.map(statementOf);

  function contractOf({ law, done, open }: Line): string {
    if (law === 'assertion') return texts.join('; ') || name('skip');
    return [
      ...shortened(texts.slice(0, done)),
      ...openParts[open],
      `${symbol('{')}${goal}${symbol('}')}`,
    ].join('; ');
  }

  return lines.map((line, i) => {
    const { law, obligation, counterexample, known, weakest } = line;
    const isEqual = law === 'assertion' || (law === 'unfolding' && lines[i - 1].open === 'loop');
    const values = counterexample?.map(({ variable, code }) =>
      describeValue(model.variables[variable], code),
    );
    return {
      relation: law === 'contract' ? '' : symbol(isEqual ? '=' : '⊑'),
      law: LAWS[law],
      contract: contractOf(line),
      obligation: `${write(obligation.premise)} ${symbol('⇒')} ${write(obligation.conclusion)}`,
      isProved: isProved(line),
      failure: values && (values.length > 0 ? `It fails where ${listOf(values)}.` : 'It fails.'),
      known: known === undefined ? undefined : write(known),
      weakest: weakest === undefined ? undefined : write(weakest),
    };
  });
}
