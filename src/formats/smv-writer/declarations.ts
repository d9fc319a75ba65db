import type { Model } from '../../model/model.ts';
import { boundsOf, describeType } from '../../model/types.ts';
import { quoted } from '../../model/wording.ts';
import { comment, isRenamed } from './namer.ts';
import { checkFits } from './total.ts';
import type { Entry, Vocabulary } from './vocabulary.ts';

/** The entries that are declared together: a variable, or the elements of an array. */
export function byBase({ entries }: Vocabulary, ids: readonly number[]): number[][] {
  const groups = new Map<string, number[]>();
  for (const id of ids) {
    if (!groups.has(entries[id].base)) groups.set(entries[id].base, []);
    groups.get(entries[id].base)!.push(id);
  }
  return [...groups.values()];
}

/** The call is left out where there is no choice of it. */
export function inputIds({ actions }: Model, { call, parameters }: Vocabulary): number[] {
  return [...(actions.length > 1 ? [call] : []), ...parameters.flat()];
}

function declarationOf({ base, original, indices, type, span }: Entry): string {
  checkFits(boundsOf(type), span);
  const arrays = indices.map((last) => `array 0..${last} of `).join('');
  const line = `  ${base} : ${arrays}${type.kind === 'bool' ? 'boolean' : describeType(type)};`;
  return isRenamed(base, original) ? `${line} ${comment(quoted(original))}` : line;
}

export function section(keyword: string, { entries }: Vocabulary, groups: readonly number[][]): string[] {
  return groups.length > 0 ? [keyword, ...groups.map((ids) => declarationOf(entries[ids.at(-1)!]))] : [];
}

export function renamedValues({ symbols }: Vocabulary): string[] {
  return [...symbols].flatMap(([original, name]) =>
    isRenamed(name, original) ? comment(`${name} stands for ${quoted(original)}.`) : [],
  );
}
