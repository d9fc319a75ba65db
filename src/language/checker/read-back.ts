import type { Variable } from '../../model/model.ts';
import { quoted } from '../../model/wording.ts';
import { problem } from '../problem.ts';
import type { DeclarationOf, Name } from '../syntax/tree.ts';
import type { Env } from './env.ts';
import { checkPath } from './paths.ts';
import { describeType } from '../../model/types.ts';

/** `output y: T reads x` */
export function checkReadBack(env: Env, { keyword, names, pin }: DeclarationOf<'variables'>): void {
  if (!pin) return;
  const output = singleVariable(env, names[0]);
  if (keyword !== 'output' || names.length > 1 || !output) {
    throw problem(
      'type',
      pin.span,
      'Only a single output, and no array or quantity, can read an input back.',
    );
  }
  const input = singleVariable(env, pin);
  const type = describeType(output.type);
  if (input?.role !== 'input' || describeType(input.type) !== type) {
    throw problem('type', pin.span, `${quoted(pin.text)} must be an input of the type ${type}.`);
  }
  if (env.context.variables.some(({ readsBack }) => readsBack === input.name)) {
    throw problem('duplicate', pin.span, `Another output already reads ${quoted(pin.text)} back.`);
  }
  output.readsBack = input.name;
}

function singleVariable(env: Env, name: Name): Variable | undefined {
  const value = checkPath(env, [name]);
  if (value.kind !== 'scalar' || value.expr.kind !== 'variable') return undefined;
  const variable = env.context.variables[value.expr.id];
  return variable.indices.length === 0 ? variable : undefined;
}
