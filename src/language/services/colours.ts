import type { Span } from '../../model/diagnostic.ts';
import type { Analysis } from '../analyse.ts';

export const COLOURS = ['keyword', 'variable', 'call', 'value', 'type', 'label'] as const;

export type Colour = (typeof COLOURS)[number];

const COLOUR_OF_SORT: Record<string, Colour | undefined> = {
  event: 'call',
  operation: 'call',
  tick: 'call',
  state: 'value',
  value: 'value',
  landmark: 'value',
  const: 'value',
  type: 'type',
  component: 'type',
  transition: 'label',
  constraint: 'label',
  goal: 'label',
  hazard: 'label',
  test: 'label',
  fault: 'label',
  invariant: 'label',
  ltl: 'label',
  ctl: 'label',
  fair: 'label',
};

/** The words of the entry file by what they mean. No word is reserved, so only the parser can tell. */
export function coloursOf({ entry, context }: Analysis): { span: Span; colour: Colour }[] {
  const mentions = context.mentions.filter(({ span }) => span.file === entry.path);
  const sorts = new Map(mentions.map(({ span, definition }) => [span.start, definition.sort]));
  return entry.tokens.flatMap(({ kind, role, span }) => {
    const sort = sorts.get(span.start);
    if (kind !== 'name' || (role !== 'keyword' && sort === undefined)) return [];
    return [{ span, colour: role === 'keyword' ? 'keyword' : (COLOUR_OF_SORT[sort!] ?? 'variable') }];
  });
}
