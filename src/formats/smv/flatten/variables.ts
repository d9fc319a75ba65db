import { problem } from '../../../language/problem.ts';
import type { Bounds } from '../../../model/types.ts';
import { SELECTOR } from '../compile.ts';
import { checkRange } from '../expressions/typing.ts';
import type { SignalType } from '../signals.ts';
import type { Item, TypeNode } from '../syntax.ts';
import { checkedWidth } from '../words.ts';
import type { Context } from './context.ts';
import type { Instances } from './instances.ts';
import type { Instance } from './names.ts';

/** Declares a variable, or an array and all its elements. */
export function declareVariable(
  context: Context,
  item: Item & { kind: 'variable' },
  instance: Instance,
): void {
  const { names, signals } = context;
  const { target, section, span } = item;

  function boundsOf(type: TypeNode & { kind: 'range' | 'array' }): Bounds {
    const [min, max] = [type.low, type.high].map((end) => context.constantNumber(end, instance));
    checkRange(type.span, min, max);
    return { min, max };
  }

  function typeOf(type: Exclude<TypeNode, { kind: 'array' }>): SignalType {
    switch (type.kind) {
      case 'boolean':
        return { kind: 'boolean' };
      case 'range':
        return { kind: 'range', ...boundsOf(type) };
      case 'word': {
        const width = checkedWidth(type.span, context.constantNumber(type.width, instance));
        return { kind: 'word', width, isSigned: type.isSigned };
      }
      case 'enum':
        if (type.members.length === 0 || new Set(type.members).size < type.members.length) {
          throw problem('type', type.span, 'An enum lists each of its values once.');
        }
        return { kind: 'enum', members: type.members };
      case 'instance':
        throw problem(
          'unsupported',
          type.span,
          'NuSMV has no arrays of modules. Declare each instance by itself.',
        );
    }
  }

  function declare(name: string, type: TypeNode): void {
    if (type.kind === 'array') {
      const { min: low, max: high } = boundsOf(type);
      names.declare({ kind: 'array', name, low, high, span });
      for (let index = low; index <= high; index++) declare(`${name}[${index}]`, type.element);
    } else {
      const signalType = typeOf(type);
      names.declare({ kind: 'variable', name, span });
      signals.add(name, section, signalType, span);
    }
  }

  if (item.type.kind !== 'instance') declare(names.declaredName(target, instance), item.type);
}

/** The input that says which process takes the step. The names of the processes are its constants. */
export function declareSelector({ names, signals }: Context, { processes, main }: Instances): void {
  names.declare({ kind: 'variable', name: SELECTOR, span: main.span });
  signals.add(SELECTOR, 'IVAR', { kind: 'enum', members: processes }, main.span);
  for (const process of processes) names.processNames.add(process);
}
