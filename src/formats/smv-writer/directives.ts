import { writeName } from '../../language/syntax/lexer.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { groupBy } from '../../model/group-by.ts';
import type { MappedArgument, Mapping, Model } from '../../model/model.ts';
import { idsWhere } from '../../model/queries.ts';
import { everyCode, valueOf } from '../../model/types.ts';
import { quoted } from '../../model/wording.ts';
import { SMV_ROLES, writeDirective } from '../smv/directives.ts';
import { byBase } from './declarations.ts';
import type { Vocabulary } from './vocabulary.ts';

export function roleDirectives(model: Model, vocabulary: Vocabulary): string[] {
  return SMV_ROLES.flatMap((wanted) => {
    const ids = idsWhere(model, ({ role }) => (role === 'bookkeeping' ? 'hidden' : role) === wanted);
    const names = byBase(vocabulary, ids).map(([id]) => vocabulary.entries[id].base);
    return names.length > 0 ? writeDirective(wanted, names.join(', ')) : [];
  });
}

function callOf({ callee, args }: Mapping, indices: readonly number[]): string {
  const written = (argument: MappedArgument): string => {
    if (argument.kind === 'index') return String(indices[argument.dimension]);
    if (argument.kind !== 'literal') return 'value';
    const { value } = argument;
    return typeof value === 'string' ? `"${value.replace(/["\\]/g, '\\$&')}"` : String(value);
  };
  return `${callee.map(writeName).join('.')}(${args.map(written).join(', ')})`;
}

/** Why a directive could not mean what the mapping does. */
function obstacleTo(
  mapping: Mapping,
  ids: readonly number[],
  model: Model,
  { entries }: Vocabulary,
): string | undefined {
  const { subject, callee, args } = mapping;
  const literals = args.flatMap((argument) => (argument.kind === 'literal' ? argument.value : []));
  if (/[\p{Cc}\p{Zl}\p{Zp}]/u.test([...callee, ...literals].join(''))) return 'it would not stay on one line';
  if (literals.some((value) => typeof value === 'number' && String(value).includes('e'))) {
    return 'it has a number that needs an exponent';
  }
  if (subject.kind === 'action') {
    return model.actions.length > 1 || model.actions[0].kind !== 'tick'
      ? 'in SMV a call is only a value of an input'
      : undefined;
  }
  const [{ type }, written] = [model.variables[ids[0]], entries[ids[0]].type];
  if (model.refinements.some(({ variables }) => variables.includes(ids[0]))) return 'SMV has no ‘refine’';
  const isRenamed =
    written.kind === 'enum' && everyCode(type).some((code) => valueOf(type, code) !== written.values[code]);
  return isRenamed ? 'its values have other names in SMV' : undefined;
}

export function mapDirectives(model: Model, vocabulary: Vocabulary, diagnostics: Diagnostic[]): string[] {
  const own = idsWhere(model, ({ role }) => role !== 'bookkeeping');
  const baseOf = (id: number): string => model.variables[id].base;
  const idsOf = new Map(groupBy(own, baseOf).map((ids) => [baseOf(ids[0]), ids]));
  return model.mappings.flatMap((mapping) => {
    const { subject, span } = mapping;
    const ids = idsOf.get(subject.name) ?? [];
    const obstacle = obstacleTo(mapping, ids, model, vocabulary);
    if (obstacle) {
      diagnostics.push(
        warning('left-out', span, `The mapping of ${quoted(subject.name)} is left out: ${obstacle}.`),
      );
      return [];
    }
    if (subject.kind === 'action') return writeDirective('map', 'tick', callOf(mapping, []));
    return ids
      .map((id) => vocabulary.entries[id])
      .map(({ name, indices }) => writeDirective('map', name, callOf(mapping, indices)));
  });
}
