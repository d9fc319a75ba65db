import { clashAmong } from '../../model/injection.ts';
import type { Model } from '../../model/model.ts';
import { listOf, quoted } from '../../model/wording.ts';
import { problem } from '../problem.ts';
import type { Path } from '../syntax/tree.ts';
import { Context, itemsOf } from './context.ts';
import type { Env } from './env.ts';
import { enterParts, findAt, lookUp } from './lookup.ts';
import { declareAction } from './signatures.ts';

/** A fault that some goal injects, or that is mapped, is a call too. */
export function declareInjections(context: Context): void {
  const paths = [
    ...itemsOf(context, 'goal').flatMap(({ syntax, scope }) =>
      syntax.injecting.map((path) => ({ path, scope })),
    ),
    ...itemsOf(context, 'map').flatMap(({ syntax: { subject: path }, scope }) => {
      const isTaken = (['value', 'call'] as const).some((kind) =>
        findAt(enterParts({ context, scope }, path), kind),
      );
      return isTaken ? [] : { path, scope };
    }),
  ];
  const wanted = new Set(
    paths.map(({ path, scope }) => findAt(enterParts({ context, scope }, path), 'fault')),
  );
  for (const { syntax, scope } of itemsOf(context, 'fault')) {
    const fault = scope.own('fault', syntax.name.text)!;
    if (!wanted.has(fault)) continue;
    context.attempt(() =>
      declareAction(context, scope, { name: fault.name, sort: 'fault', source: fault.source }),
    );
    // To the editor the call is the fault, so that renaming one renames the other.
    const call = scope.own('call', syntax.name.text)!;
    if (call.sort === 'fault') scope.add('fault', call);
  }
}

export function checkInjecting(env: Env, paths: readonly Path[]): string[] | undefined {
  const names = paths.flatMap((path) => {
    const call = lookUp(env, 'fault', path);
    return call.kind === 'action' ? env.context.actions[call.index].name : [];
  });
  return names.length > 0 ? [...new Set(names)] : undefined;
}

export function rejectClashingInjections({ goals, faults }: Pick<Model, 'goals' | 'faults'>): void {
  for (const { injecting = [], span } of goals) {
    const clash = clashAmong(faults.filter(({ name }) => injecting.includes(name)));
    if (!clash) continue;
    const names = listOf(clash.map(({ name }) => quoted(name)));
    throw problem(
      'type',
      span,
      `${names} replace the same part of the model, so one test cannot inject both.`,
    );
  }
}
