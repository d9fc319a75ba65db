import { constant } from '../../model/expr.ts';
import type { Slot } from '../../model/model.ts';
import { BOOL, INT, type ScalarType } from '../../model/types.ts';
import { countOf, quoted } from '../../model/wording.ts';
import { misspelling, problem } from '../problem.ts';
import { FUNCTIONS } from '../syntax/keywords.ts';
import type { Expression, ExpressionOf } from '../syntax/tree.ts';
import { Context } from './context.ts';
import { type Env, mismatch } from './env.ts';
import { checkAlike, checkAs, checkExpression, counted } from './expressions.ts';
import { wasCalled } from './last-call.ts';
import { lookUpAction } from './lookup.ts';
import { arithmetic, shared, total } from './operators.ts';
import { checkAlias } from './paths.ts';
import { type Alias, namesOf, Scope } from './scope.ts';
import { intoSlots } from './slots.ts';
import { areCompatible, leavesOf, quantity, scalar, type Type, type Typed } from './typed.ts';
import { checkType } from './types.ts';

type CallSyntax = ExpressionOf<'call'>;

export function checkCall(env: Env, syntax: CallSyntax, expected?: Type): Typed {
  const { callee } = syntax;
  const defined = env.scope.find('value', callee.text);
  if (defined?.kind === 'alias' && defined.parameters) {
    return checkApplication(env, defined, syntax, expected);
  }
  switch (callee.text) {
    case 'min':
    case 'max':
      return checkExtreme(env, syntax, callee.text, expected);
    case 'abs': {
      const value = shared(checkAs(env, onlyArgument(syntax), INT));
      return arithmetic(
        env,
        syntax,
        'max',
        value,
        arithmetic(env, syntax, '-', scalar(INT, constant(0)), value),
      );
    }
    case 'count':
    case 'sum':
      return checkTotal(env, syntax, callee.text === 'sum' ? INT : BOOL);
    case 'enabled':
      return scalar(BOOL, { kind: 'enabled', action: actionArgument(env, syntax) });
    case 'called':
      return scalar(BOOL, wasCalled(env.context, actionArgument(env, syntax), syntax.span));
    case 'rate': {
      const value = checkExpression(env, onlyArgument(syntax));
      if (value.kind !== 'quantity') throw mismatch(env, syntax.args[0], value, 'a quantity');
      return quantity({ kind: 'rate', operands: [value.term] });
    }
    default:
      throw misspelling('unknown-name', callee, `There is no function ${quoted(callee.text)}.`, [
        ...FUNCTIONS,
        ...namesOf(env.scope.visible('value').filter((each) => each.kind === 'alias' && each.parameters)),
      ]);
  }
}

/** Of its arguments, and of the elements of those that are arrays. */
function checkTotal(env: Env, { args }: CallSyntax, type: ScalarType): Typed {
  const terms = args.flatMap((argument) =>
    leavesOf(counted(env, argument, checkExpression(env, argument))).map((leaf) => {
      if (leaf.kind === 'scalar' && areCompatible(leaf.type, type)) return leaf.expr;
      throw mismatch(env, argument, leaf, type === BOOL ? 'a condition' : 'a number');
    }),
  );
  return scalar(INT, total(terms));
}

function checkApplication(
  env: Env,
  defined: Alias,
  { callee, args, span }: CallSyntax,
  expected?: Type,
): Typed {
  const { context } = env;
  context.mention(callee.span, defined);
  const types = parameterTypesOf(context, defined);
  if (args.length !== types.length) {
    throw problem('arity', span, `${quoted(callee.text)} takes ${countOf(types.length, 'argument')}.`);
  }
  const values = args.map((argument, i) => shared(checkAs(env, argument, types[i])));
  return applied(context, defined, values, expected);
}

/** A type that is written out declares its values, which must happen once. */
function parameterTypesOf(context: Context, { parameters, scope }: Alias): Type[] {
  const { parameterTypes } = context.aliases;
  return parameters!.map(({ type }) => {
    if (!parameterTypes.has(scope)) parameterTypes.set(scope, new Map());
    const known = parameterTypes.get(scope)!;
    if (!known.has(type)) known.set(type, checkType({ context, scope }, type));
    return known.get(type)!;
  });
}

function applied(context: Context, defined: Alias, values: readonly Typed[], expected?: Type): Typed {
  const alias = context.aliases.replacements.get(defined) ?? defined;
  const scope = new Scope(alias.scope);
  alias.parameters!.forEach(({ name, span: source }, i) => {
    context.declare(scope, 'value', { kind: 'local', name, sort: 'parameter', source, value: values[i] });
  });
  return context.withoutCycle(defined, () =>
    shared(checkExpression({ context, scope }, alias.value, expected)),
  );
}

function checkExtreme(env: Env, syntax: CallSyntax, op: 'min' | 'max', expected?: Type): Typed {
  if (syntax.args.length < 2) throw problem('arity', syntax.span, `${quoted(op)} takes two or more values.`);
  // Halving keeps the expression shallow however many values there are.
  const extremeOf = (values: Typed[]): Typed => {
    if (values.length === 1) return values[0];
    const half = values.length >> 1;
    return arithmetic(
      env,
      syntax.args[0],
      op,
      extremeOf(values.slice(0, half)),
      extremeOf(values.slice(half)),
    );
  };
  return extremeOf(checkAlike(env, syntax.args, expected));
}

function onlyArgument({ callee, args, span }: CallSyntax): Expression {
  if (args.length === 1) return args[0];
  throw problem('arity', span, `${quoted(callee.text)} takes one argument.`);
}

function actionArgument(env: Env, syntax: CallSyntax): number {
  const argument = onlyArgument(syntax);
  if (argument.kind === 'path') return lookUpAction(env, argument.path).index;
  throw problem(
    'type',
    argument.span,
    `${quoted(syntax.callee.text)} takes the name of an event or an operation.`,
  );
}

/** Checks a definition whether or not anything uses it. A function is tried on arguments that stand for any. */
export function checkUnused(context: Context, alias: Alias): Typed {
  if (!alias.parameters) return checkAlias(context, alias);
  const anyValue = ({ type }: Slot): Typed =>
    type.kind === 'quantity'
      ? quantity({ kind: 'landmark', name: '0' }, type)
      : scalar(type, { kind: 'argument', index: 0 });
  const values = parameterTypesOf(context, alias).map((type) => intoSlots(alias.name, type, 0, anyValue));
  return applied(context, alias, values);
}
