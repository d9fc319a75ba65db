import type { Behaviour, Fault, Rule } from '../../model/model.ts';
import { quoted } from '../../model/wording.ts';
import { problem } from '../problem.ts';
import {
  type Declaration,
  type DeclarationOf,
  joinPath,
  type Parameter,
  type Path,
  type Transition,
} from '../syntax/tree.ts';
import { checkBehaviour, combined, machineNamed, NO_BEHAVIOUR } from './behaviour.ts';
import { rejectCircularGuards } from './circular-guards.ts';
import { checkConstraints } from './constraints.ts';
import { AliasMemory } from './context.ts';
import type { Env } from './env.ts';
import { checkUnused } from './functions.ts';
import { lookUp, lookUpAction } from './lookup.ts';
import { checkMachine } from './machines.ts';
import { checkOperation } from './operations.ts';
import { Precedence } from './precedence.ts';
import { type EntityOf, namesOf } from './scope.ts';
import { checkTransition } from './transitions.ts';
import { leavesOf, typeOf, writeType } from './typed.ts';
import { checkType } from './types.ts';

/** `correct` is the behaviour before and after its precedence is settled. */
export function checkFault(
  env: Env,
  syntax: DeclarationOf<'fault'>,
  correct: { written: Behaviour; settled: Behaviour },
  precedence: Precedence,
): Fault {
  const { context, scope } = env;
  const [memory, charts] = [context.aliases, [...context.charts]];
  let variant = correct.written;
  const hasOwnRules = (): boolean => variant.rules !== correct.written.rules;
  try {
    const definitions = syntax.body.filter((member) => member.kind === 'definition');
    if (definitions.length > 0) {
      context.aliases = new AliasMemory();
      context.attemptEach(definitions, (definition) => redefine(env, definition));
      variant = checkBehaviour(context);
    }
    for (const member of syntax.body) {
      variant = context.attempt(() => replace(env, variant, member)) ?? variant;
    }
    if (hasOwnRules()) context.attempt(() => rejectCircularGuards(context, variant.rules));
  } finally {
    context.aliases = memory;
    Object.assign(context.charts, charts);
  }
  const { name, requirements, span } = syntax;
  return {
    name: scope.prefix + name.text,
    requirements,
    span,
    ...difference(
      correct.settled,
      hasOwnRules() ? precedence.settle(variant) : { ...variant, rules: correct.settled.rules },
    ),
  };
}

function redefine(env: Env, { name, value, parameters }: DeclarationOf<'definition'>): void {
  const original = lookUp(env, 'value', [name]);
  if (original.kind !== 'alias') {
    throw problem('type', name.span, `${quoted(name.text)} is not a constant or a define.`);
  }
  if (parameters?.length !== original.parameters?.length) {
    throw problem('arity', name.span, `The fault must keep the parameters of ${quoted(name.text)}.`);
  }
  env.context.aliases.replacements.set(original, { ...original, value, parameters, scope: env.scope });
}

function replace(env: Env, behaviour: Behaviour, member: Declaration | Transition): Behaviour {
  const withRules = (isReplaced: (rule: Rule) => boolean, added: Partial<Behaviour>): Behaviour => {
    const rules = behaviour.rules.filter((rule) => !isReplaced(rule));
    return combined([
      { ...behaviour, rules },
      { ...NO_BEHAVIOUR, ...added },
    ]);
  };
  switch (member.kind) {
    case 'definition':
      checkUnused(env.context, lookUp(env, 'value', [member.name]) as EntityOf<'alias'>);
      return behaviour;
    case 'constraint':
    case 'when': {
      labelsIn(member).forEach((label) => lookUp(env, 'constraint', label));
      // One that has no `when` of its own takes its namesake's place, inside the blocks around that.
      const name = member.kind === 'constraint' && env.scope.prefix + joinPath(member.label!).text;
      const replaced = behaviour.constraints.find((clause) => clause.name === name);
      const added = checkConstraints(env, member, replaced && env.context.conditionsOf.get(replaced));
      const kept = behaviour.constraints.filter((own) => !added.some((clause) => clause.name === own.name));
      return { ...behaviour, constraints: [...kept, ...added] };
    }
    case 'operation': {
      const action = sameOperation(env, member);
      return withRules((rule) => rule.action === action.index, {
        rules: [checkOperation(env, member, action)],
      });
    }
    case 'transition': {
      const { machine, label } = transitionNamed(env, member);
      const isReplaced = ({ transition }: Rule): boolean =>
        transition?.machine === machine && transition.label === label;
      const index = behaviour.rules.find(isReplaced)?.transition?.index ?? 0;
      return withRules(isReplaced, {
        rules: checkTransition(env, member, env.context.charts[machine], index),
      });
    }
    case 'machine': {
      const machine = machineAt(env, [member.name]);
      const { span } = env.context.machines[machine];
      const initial = behaviour.initial.filter(
        (clause) =>
          clause.span.file !== span.file || clause.span.start < span.start || clause.span.start > span.end,
      );
      const added = checkMachine(env, member, machine);
      const patched = withRules((rule) => rule.transition?.machine === machine, added);
      return { ...patched, initial: [...initial, ...added.initial] };
    }
    default: {
      const message =
        'A fault can replace a named constraint, a transition, a machine, an operation, a constant or a define.';
      throw problem('syntax', member.span, message);
    }
  }
}

function labelsIn(syntax: Declaration): Path[] {
  if (syntax.kind === 'when') return syntax.body.flatMap(labelsIn);
  if (syntax.kind !== 'constraint') return [];
  if (syntax.label) return [syntax.label];
  throw problem(
    'syntax',
    syntax.span,
    'In a fault, a constraint needs the name of the one that it replaces.',
  );
}

function sameOperation(
  env: Env,
  { name, parameters, results }: DeclarationOf<'operation'>,
): EntityOf<'action'> {
  const action = lookUpAction(env, [name]);
  if (action.sort !== 'operation') {
    throw problem('type', name.span, `${quoted(name.text)} is not an operation.`);
  }
  const compare = (noun: string, given: readonly Parameter[], originals: EntityOf<'local'>[]): void => {
    const wanted = originals.map((each) => `${each.name.text}: ${writeType(typeOf(each.value))}`).join(', ');
    const found = given
      .map((each) => `${each.name.text}: ${writeType(checkType(env, each.type))}`)
      .join(', ');
    if (found !== wanted) throw problem('type', name.span, `The fault must keep the ${noun} (${wanted}).`);
    given.forEach((each, i) => env.context.mention(each.name.span, originals[i]));
  };
  const signature = action.signature();
  compare('parameters', parameters, signature.parameters);
  if (results.length > 0) {
    compare(
      'results',
      results,
      signature.results.map(({ local }) => local),
    );
  }
  return action;
}

function machineAt(env: Env, path: Path): number {
  const entity = lookUp(env, 'value', path);
  const { text, span } = joinPath(path);
  const state = entity.kind === 'variable' && entity.sort === 'machine' && leavesOf(entity.resolve())[0];
  if (!state || state.type.kind !== 'enum') throw problem('type', span, `${quoted(text)} is not a machine.`);
  return machineNamed(env.context, state.type.name!);
}

function transitionNamed(env: Env, { label: path, span }: Transition): { machine: number; label: string } {
  if (!path || path.length < 2) {
    throw problem(
      'syntax',
      span,
      'In a fault, a transition starts with the one that it replaces: Machine.name: …',
    );
  }
  const { context } = env;
  const machine = machineAt(env, path.slice(0, -1));
  const label = path.at(-1)!;
  const labels = context.transitionLabels[machine];
  const original = labels?.own('constraint', label.text);
  if (!original) {
    const message = `${quoted(context.machines[machine].name)} has no transition ${quoted(label.text)}.`;
    throw context.unknown(label, message, namesOf(labels?.ownEntities('constraint') ?? []));
  }
  context.mention(label.span, original);
  return { machine, label: label.text };
}

function difference(correct: Behaviour, variant: Behaviour): Pick<Fault, 'removed' | 'added'> {
  const notIn = <T>(items: readonly T[], others: readonly T[]): number[] => {
    if (items === others) return [];
    const known = new Set(others);
    return items.flatMap((item, index) => (known.has(item) ? [] : [index]));
  };
  const added = <T>(before: readonly T[], after: readonly T[]): T[] =>
    notIn(after, before).map((index) => after[index]);
  return {
    removed: {
      initial: notIn(correct.initial, variant.initial),
      constraints: notIn(correct.constraints, variant.constraints),
      rules: notIn(correct.rules, variant.rules),
    },
    added: {
      initial: added(correct.initial, variant.initial),
      constraints: added(correct.constraints, variant.constraints),
      rules: added(correct.rules, variant.rules),
    },
  };
}
