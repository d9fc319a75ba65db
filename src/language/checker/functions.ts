import { constant } from '../../model/expr.ts';
import { BOOL, INT } from '../../model/types.ts';
import { quoted } from '../../model/wording.ts';
import { misspelling, problem } from '../problem.ts';
import { FUNCTIONS } from '../syntax/keywords.ts';
import type { Expression, ExpressionOf } from '../syntax/tree.ts';
import { type Env, mismatch } from './env.ts';
import { checkAlike, checkAs, checkExpression } from './expressions.ts';
import { wasCalled } from './last-call.ts';
import { lookUpAction } from './lookup.ts';
import { arithmetic, shared } from './operators.ts';
import { quantity, scalar, type Type, type Typed } from './typed.ts';

type CallSyntax = ExpressionOf<'call'>;

export function checkCall(env: Env, syntax: CallSyntax, expected?: Type): Typed {
  const { callee } = syntax;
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
      throw misspelling('unknown-name', callee, `There is no function ${quoted(callee.text)}.`, FUNCTIONS);
  }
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
