import { problem } from '../../../language/problem.ts';
import { Compiler } from '../compile.ts';
import { asIndex } from '../expressions/choices.ts';
import { asTruth, numberIn, wholeNumber } from '../expressions/typing.ts';
import type { Fault } from '../faults.ts';
import { Signals } from '../signals.ts';
import type { Node } from '../syntax.ts';
import type { Truth, Value } from '../values.ts';
import { type Instance, Names } from './names.ts';

/** A kind of place for an expression, and what it may read besides the current state. */
export interface Place {
  name: string;
  readsInputs?: boolean;
  readsNext?: boolean;
}

export const IN_STEP: Place = { name: 'a step', readsInputs: true, readsNext: true };

/** What every part of the translation needs: the names, the variables, and the meaning of an expression in its place. */
export class Context {
  readonly names = new Names((node, instance) => this.indexIn(node, instance));
  readonly signals = new Signals();
  readonly compiler = new Compiler(this.names, this.signals);
  readonly faults: Fault[] = [];
  /** Without this, each index within another would double the work. */
  private readonly indices = new Map<Instance, Map<Node, number | undefined>>();

  constantNumber(node: Node, instance: Instance): number {
    return wholeNumber(node, this.compiler.compile(node, instance).value);
  }

  valueIn(node: Node, instance: Instance, place: Place): Value {
    const { value, uses } = this.compiler.compile(node, instance);
    if (uses.input && !place.readsInputs) {
      throw problem('type', uses.input, `An input cannot be read in ${place.name}.`);
    }
    if (uses.next && !place.readsNext) {
      throw problem('type', uses.next, `‘next’ cannot be used in ${place.name}.`);
    }
    return value;
  }

  truthIn(node: Node, instance: Instance, place: Place): Truth & { fault?: Fault } {
    return asTruth(node.span, this.valueIn(node, instance, place));
  }

  addFault(fault: Fault | undefined): void {
    if (fault) this.faults.push(fault);
  }

  private indexIn(node: Node, instance: Instance): number | undefined {
    if (node.op === 'number') return Number(node.text);
    if (!this.indices.has(instance)) this.indices.set(instance, new Map());
    const known = this.indices.get(instance)!;
    if (!known.has(node)) known.set(node, numberIn(asIndex(this.compiler.compile(node, instance).value)));
    return known.get(node);
  }
}
