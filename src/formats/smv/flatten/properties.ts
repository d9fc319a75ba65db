import { problem } from '../../../language/problem.ts';
import { ALWAYS, type Expr } from '../../../model/expr.ts';
import type { Formula } from '../../../model/formula.ts';
import type { Property } from '../../../model/model.ts';
import { quoted } from '../../../model/wording.ts';
import type { Item, Logic, Node } from '../syntax.ts';
import { type Context, IN_STEP, type Place } from './context.ts';
import { atom, formulaOf } from './formulas.ts';
import type { Instance } from './names.ts';

const IN_CTL: Place = { name: 'CTL' };
const IN_FAIRNESS: Place = { name: 'a fairness condition', readsInputs: true };

/** The specifications and the conditions of fairness, in the order of the file with its modules written out. */
export class Properties {
  readonly all: Property[] = [];
  private readonly context: Context;
  private readonly givenNames = new Set<string>();
  private readonly namesakes = new Map<string, number>();

  constructor(context: Context) {
    this.context = context;
  }

  addFairness({ conditions, span }: Item & { kind: 'fairness' }, instance: Instance): void {
    const operands = conditions.map((node) => atom(this.conditionIn(node, instance, IN_FAIRNESS), node.span));
    const formula = operands.length === 1 ? operands[0] : { op: 'compassion', operands, span };
    this.all.push({ kind: 'fair', name: 'fair', requirements: [], formula, span });
  }

  add(item: Item & { kind: 'property' }, owner: Instance): void {
    const { logic, span } = item;
    const instance = item.context ? this.instanceAt(item.context, owner) : owner;
    const formula = item.formula ? this.translate(item.formula, logic, instance) : atom(ALWAYS, span);
    this.all.push({ kind: logic, name: this.nameFor(item, owner), requirements: [], formula, span });
  }

  private conditionIn(node: Node, instance: Instance, place: Place): Expr {
    const { expr, fault } = this.context.truthIn(node, instance, place);
    this.context.addFault(fault);
    return expr;
  }

  private instanceAt(node: Node, owner: Instance): Instance {
    const { names } = this.context;
    const name = names.nameOf(node, owner);
    const entity = name === undefined ? undefined : names.entities.get(name);
    if (entity?.kind !== 'instance') throw problem('type', node.span, 'This is not an instance of a module.');
    return entity.instance;
  }

  private translate(root: Node, logic: Logic, instance: Instance): Formula {
    const { context } = this;
    const place = logic === 'ltl' || logic === 'invariant' ? IN_STEP : IN_CTL;
    return formulaOf(root, logic, {
      whole: (node) => this.conditionIn(node, instance, place),
      part: (node) => {
        const { value } = context.compiler.compile(node, instance);
        return value.kind === 'boolean' ? value.expr : undefined;
      },
    });
  }

  private nameFor({ name, span }: Item & { kind: 'property' }, { prefix }: Instance): string {
    const stem = prefix + (name ?? `line${span.line}`);
    if (name !== undefined) {
      if (this.givenNames.has(stem)) {
        throw problem('duplicate', span, `There is already a property ${quoted(name)}.`);
      }
      this.givenNames.add(stem);
    }
    const position = (this.namesakes.get(stem) ?? 0) + 1;
    this.namesakes.set(stem, position);
    return position > 1 ? `${stem}#${position}` : stem;
  }
}
