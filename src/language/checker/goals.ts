import type { Formula } from '../../model/formula.ts';
import type { Call, Clause, Goal, KeptStep, KeptTest, Named, Property } from '../../model/model.ts';
import { describeType, fits } from '../../model/types.ts';
import { countOf, quoted } from '../../model/wording.ts';
import { problem } from '../problem.ts';
import { CTL_PREFIXES } from '../syntax/keywords.ts';
import {
  type Assignment,
  type DeclarationOf,
  type Expression,
  joinPath,
  type Name,
  type Node,
  type Tagged,
  type TestStep,
} from '../syntax/tree.ts';
import type { Env } from './env.ts';
import { checkAs, checkClause, checkClauses, checkCondition, checkExpression } from './expressions.ts';
import { checkInjecting } from './injections.ts';
import { aboutLastStep } from './last-call.ts';
import { lookUp, lookUpAction } from './lookup.ts';
import { constantOf } from './operators.ts';
import { checkDuration } from './timers.ts';
import { leavesOf, type Typed, typeOf } from './typed.ts';

function named({ scope }: Env, { name, requirements, span }: Tagged & { name?: Name }): Named {
  return { name: scope.prefix + (name?.text ?? 'fair'), requirements, span };
}

export function checkGoal(env: Env, syntax: DeclarationOf<'goal'>): Goal {
  return {
    ...named(env, syntax),
    kind: syntax.keyword,
    target: withPrimes(env, (inner) => checkClauses(inner, syntax.target)),
    assuming: checkClauses(env, syntax.assuming),
    injecting: checkInjecting(env, syntax.injecting),
    via: env.context
      .attemptEach(syntax.via, (point) => withPrimes(env, (inner) => [checkClause(inner, point)]))
      .flat(),
  };
}

/** One prime makes the whole condition one about a step. */
function withPrimes(env: Env, check: (env: Env) => Clause[]): Clause[] {
  const primes: Node[] = [];
  const clauses = check({ ...env, primes });
  return primes.length > 0 ? clauses.map((clause) => aboutLastStep(env.context, clause)) : clauses;
}

export function checkProperty(env: Env, syntax: DeclarationOf<'property'>): Property {
  return {
    ...named(env, syntax),
    kind: syntax.keyword,
    formula: checkFormula(env, syntax.formula, syntax.keyword),
  };
}

function checkFormula(env: Env, syntax: Expression, logic: Property['kind']): Formula {
  const connective = connectiveOf(syntax);
  if (!connective || !isTemporal(syntax)) return checkParts(env, syntax);
  const { op, operands } = connective;
  const isBranching = CTL_PREFIXES.includes(op) || op === 'AU' || op === 'EU';
  if (syntax.kind === 'temporal' && isBranching !== (logic === 'ctl')) {
    const advice = isBranching
      ? 'It belongs in a ‘ctl’ property.'
      : 'Put A or E with it, or make this an ‘ltl’ property.';
    throw problem(
      'type',
      syntax.span,
      `${quoted(op)} is not an operator of ${logic.toUpperCase()}. ${advice}`,
    );
  }
  return { op, operands: operands.map((operand) => checkFormula(env, operand, logic)), span: syntax.span };
}

/** A condition, with the parts that a counterexample can point at. */
function checkParts(env: Env, syntax: Expression): Formula {
  const expr = checkCondition(env, syntax);
  const { op = 'atom', operands = [] } = connectiveOf(syntax) ?? {};
  const isSplit = op !== '==' && op !== '!=';
  return {
    op: isSplit ? op : 'atom',
    operands: isSplit ? operands.map((operand) => checkParts(env, operand)) : [],
    expr,
    span: syntax.span,
  };
}

function connectiveOf(syntax: Expression): { op: string; operands: Expression[] } | undefined {
  if (syntax.kind === 'temporal' || syntax.kind === 'logic') return syntax;
  if (syntax.kind === 'unary' && syntax.op === '!') return { op: '!', operands: [syntax.operand] };
  if (syntax.kind !== 'binary' || !['->', '==', '!='].includes(syntax.op)) return undefined;
  return { op: syntax.op, operands: [syntax.left, syntax.right] };
}

function isTemporal(syntax: Expression): boolean {
  return syntax.kind === 'temporal' || (connectiveOf(syntax)?.operands.some(isTemporal) ?? false);
}

export function checkKeptTest(env: Env, syntax: DeclarationOf<'test'>): KeptTest {
  const steps = env.context.attemptEach(syntax.steps, (step, index) => checkKeptStep(env, step, index));
  if (syntax.steps[0]?.keyword !== 'start') {
    steps.unshift({ given: [], set: [], expect: [], span: syntax.span });
  }
  return { ...named(env, syntax), steps, review: syntax.review && checkReview(env, syntax.review) };
}

function checkReview(
  env: Env,
  { verdict, goal }: NonNullable<DeclarationOf<'test'>['review']>,
): KeptTest['review'] {
  const { text, span } = joinPath(goal);
  const { sort } = lookUp(env, 'goal', goal);
  if (sort !== 'goal' && sort !== 'hazard') {
    throw problem('type', span, `${quoted(text)} is not a goal or a hazard.`);
  }
  if (env.context.timing !== 'real-time') {
    throw problem('type', span, 'Only the tests of a model with quantities are accepted or rejected.');
  }
  return { verdict, goal: env.scope.prefix + text };
}

function checkKeptStep(
  env: Env,
  { keyword, call, wait, given, set, expect, span }: TestStep,
  index: number,
): KeptStep {
  if (keyword === 'start' && index > 0) {
    throw problem('syntax', span, 'Only the first step of a test is ‘start’.');
  }
  if (keyword === 'next' && env.context.timing === 'clocked') {
    throw problem('syntax', span, '‘next’ is for models in real time. Here every step is a call.');
  }
  if (wait && env.context.timing !== 'durations') {
    throw problem('syntax', span, '‘wait’ is for models with durations and without quantities.');
  }
  const made = call && checkKeptCall(env, call);
  return {
    call: made,
    wait: wait && checkDuration(env, wait),
    given: checkClauses(env, given),
    set: set.flatMap((assignment) => checkSetting(env, assignment)),
    expect: checkClauses({ ...env, called: made?.action }, expect),
    span,
  };
}

function checkKeptCall(env: Env, { action: path, args }: NonNullable<TestStep['call']>): Call {
  const action = lookUpAction(env, path);
  const { parameters } = action.signature();
  if (args.length !== parameters.length) {
    const { text, span } = joinPath(path);
    throw problem('arity', span, `${quoted(text)} takes ${countOf(parameters.length, 'argument')}.`);
  }
  return {
    action: action.index,
    args: args.flatMap((argument, i) => codesFor(env, parameters[i].value, argument)),
  };
}

function checkSetting(env: Env, { target, value }: Assignment): KeptStep['set'] {
  const place = checkExpression(env, target);
  if (place.kind === 'quantity') {
    throw problem('type', target.span, 'A quantity moves by itself. Say where it is with ‘given’.');
  }
  const codes = codesFor(env, place, value);
  return leavesOf(place).map((leaf, i) => {
    const id = leaf.kind === 'scalar' && leaf.expr.kind === 'variable' ? leaf.expr.id : -1;
    if (env.context.variables[id]?.role === 'input') return { variable: id, code: codes[i] };
    throw problem(
      'not-writable',
      target.span,
      `${env.context.quote(target)} is not an input, so a test cannot set it.`,
    );
  });
}

function codesFor(env: Env, place: Typed, syntax: Expression): number[] {
  const slots = leavesOf(place);
  return leavesOf(checkAs(env, syntax, typeOf(place))).map((value, i) => {
    const code = constantOf(env, syntax, value);
    if (fits(slots[i].type, code)) return code;
    throw problem('type', syntax.span, `${code} is outside ${describeType(slots[i].type)}.`);
  });
}
