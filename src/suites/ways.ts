import type { Literal, Way } from '../engines/scenarios/ways.ts';
import { type Condition, conditionOf, operator } from '../model/condition.ts';
import { type Comparison, OPPOSITES } from '../model/expr.ts';
import type { Model, Variable } from '../model/model.ts';
import { describeCondition } from './dialect.ts';

/** What tells each way of making an assumption true from the others, in words that differ. */
export function describeWays(model: Model, ways: readonly Way[]): string[] {
  const open = {
    ...model,
    variables: model.variables.map((each): Variable =>
      each.role === 'bookkeeping' ? each : { ...each, role: 'output' },
    ),
  };
  const texts = ways.map((way) => way.map((literal) => describeLiteral(open, literal)));
  const isCommon = (text?: string): boolean => texts.every((others) => others.includes(text));
  const labels = texts.map((own) => {
    const telling = [...new Set(own.filter((text) => !isCommon(text)))];
    return telling.includes(undefined) ? '' : telling.join(' && ');
  });
  const isClear = (label: string): boolean =>
    label !== '' && labels.indexOf(label) === labels.lastIndexOf(label);
  return labels.map((label, i) => (isClear(label) ? label : `case ${i + 1}`));
}

function describeLiteral(model: Model, { formula: { expr }, truth, offset }: Literal): string | undefined {
  const condition = expr && conditionOf(model, expr, { codeOf: () => undefined });
  if (!condition) return undefined;
  const text = describeCondition(truth ? condition : opposite(condition));
  return offset === 0 ? text : `${'X '.repeat(offset)}(${text})`;
}

function opposite(condition: Condition): Condition {
  const op =
    condition.kind === 'operator' && condition.op in OPPOSITES && OPPOSITES[condition.op as Comparison];
  return op ? { ...condition, op } : operator('!', condition);
}
