import { quoted } from '../../model/wording.ts';
import { excerpt } from '../excerpt.ts';
import type { Declaration, Declarations } from './declarations.ts';
import { CHAINS, expandChain } from './delays.ts';
import type { Syntax } from './equation.ts';
import { keyOf } from './names.ts';
import { OPERATIONS } from './operations.ts';
import { type Formula, operation, reference, unknown, type Variable } from './system.ts';
import { readTable } from './table.ts';
import { childOf, type Element } from './xml.ts';

/** What the names in one equation can refer to. */
export interface Surroundings {
  declarations: Declarations;
  scope: string;
  variables: ReadonlyMap<Declaration, Variable>;
  /** PI, DT and the like. */
  constants: ReadonlyMap<string, number>;
  macros: ReadonlySet<string>;
  add: (role: string, formula: Formula) => Variable;
  /** Counts terms against the limit. */
  spend: (terms: number) => void;
}

const SYNONYMS = new Map([
  ['if_then_else', 'if'],
  ['initial', 'init'],
]);
const RANDOM = ['random', 'normal', 'lognormal', 'poisson', 'exprnd', 'uniform'];
const ARRAYS = 'arrays are not imported';

export function resolve(syntax: Syntax, around: Surroundings): Formula {
  const { text } = syntax;
  around.spend(1);
  if (syntax.kind === 'number') return { kind: 'number', value: syntax.value, text };
  if (syntax.kind === 'element') return unknown(text, ARRAYS);
  const declared = around.declarations.find(syntax.name, around.scope);
  if (syntax.kind === 'name') {
    if (!declared) return builtIn(syntax.name, [], text, around) ?? unknown(text, 'it is not declared');
    const variable = around.variables.get(declared);
    if (variable) return reference(variable);
    return unknown(
      text,
      isArray(declared.element) ? ARRAYS : 'it is a graphical function without an argument',
    );
  }

  const { name, operands } = syntax;
  const [first, second] = operands;
  const gf = tableIn(declared);
  if (gf && operands.length === 1) return applyTable(gf, resolve(first, around), text, around);
  if (keyOf(name) === 'lookup' && operands.length === 2 && first.kind === 'name') {
    const looked = tableIn(around.declarations.find(first.name, around.scope));
    if (looked) return applyTable(looked, resolve(second, around), text, around);
  }
  const reason = RANDOM.includes(keyOf(name)) ? 'it is random' : `${quoted(excerpt(name))} is not translated`;
  return builtIn(name, operands, text, around) ?? unknown(text, reason);
}

export function isArray(element: Element): boolean {
  return (
    (childOf(element, 'dimensions')?.children.length ?? 0) > 0 || childOf(element, 'element') !== undefined
  );
}

export function applyTable(gf: Element, argument: Formula, text: string, around: Surroundings): Formula {
  const table = readTable(gf);
  around.spend(table?.xs.length ?? 1);
  if (table) return { kind: 'table', table, operands: [argument], text };
  return unknown(text, 'its graphical function lacks a number for each point, in ascending order of x');
}

function tableIn(declared: Declaration | undefined): Element | undefined {
  if (!declared || isArray(declared.element)) return undefined;
  return declared.element.tag === 'gf' ? declared.element : childOf(declared.element, 'gf');
}

function builtIn(
  written: string,
  operands: Syntax[],
  text: string,
  around: Surroundings,
): Formula | undefined {
  const key = keyOf(written).replace(/^std\./, '');
  const name = SYNONYMS.get(key) ?? key;
  if (name !== 'if' && around.macros.has(key)) return unknown(text, 'macros are not imported');
  const value = around.constants.get(name);
  if (value !== undefined && operands.length === 0) return { kind: 'number', value, text };
  const resolved = (): Formula[] => operands.map((operand) => resolve(operand, around));
  if (CHAINS.has(name) && [2, 3].includes(operands.length)) return expandChain(name, resolved(), around.add);
  const fits = OPERATIONS.get(name)?.arities.includes(operands.length);
  return fits ? operation(name, resolved(), text) : undefined;
}
