import { type Field, inputsOf } from '../../encoding/field.ts';
import { variablesIn } from '../../model/expr.ts';
import { not, type Predicate, type Substitution, TRUE, type Variables } from '../../solvers/logic.ts';
import type { Arena } from '../goals/arena.ts';
import type { Move } from '../goals/task.ts';
import { outputsDiffer, type Product } from './product.ts';

/** All that can come of one kind of move from a belief. Its sets are over the arguments too, and are held. */
export interface Turn {
  action?: number;
  /** The arguments and then the inputs. */
  choices: Field[];
  /** Over the choices and the sights: what the model allows, and what the rival does. */
  own: Predicate;
  theirs: Predicate;
  /** The pairs of states that show the same. */
  agreeing: Predicate;
}

/** Some values of a few fields, and all the others that behave alike. */
export interface Kind {
  codes: number[];
  members: Predicate;
}

const EFFORT_PER_KIND = 60;

/** A belief is the pairs of states that the model and the rival can be in, after they have shown the same all along. */
export class Beliefs {
  /** The uncontrolled variables, and then the outputs. */
  readonly sights: Field[];
  readonly arena: Arena;
  private readonly areAlike: Predicate;
  private readonly unseen: Record<'own' | 'theirs', Variables>;
  private readonly asOwn: Substitution;
  /** What the next step neither keeps nor reads. */
  private readonly passing: Set<Field>;

  constructor(arena: Arena, product: Product) {
    const { logic, sets, encoding } = arena.space;
    const { model, layout } = encoding;
    const [own, theirs] = [0, 1].map((side) => product.outputs.map((pair) => layout.current[pair[side]]));
    const outside = encoding.fieldsOf('uncontrolled', 'input');
    const allBut = (fields: Field[]): Variables =>
      sets.variablesOf(layout.current.filter((field) => !fields.includes(field) && !outside.includes(field)));
    const read = variablesIn([
      ...model.rules.flatMap(({ guards, effects }) => [...guards, ...effects].map(({ expr }) => expr)),
      ...model.actions.flatMap(({ records }) => records.map(({ value }) => value)),
    ]);
    this.arena = arena;
    this.sights = [...encoding.fieldsOf('uncontrolled'), ...own];
    this.areAlike = not(sets.of(encoding.holds(outputsDiffer(product))));
    this.unseen = { own: allBut(own), theirs: allBut(theirs) };
    this.asOwn = logic.renaming(inputsOf(theirs).map((input, i) => [input, inputsOf(own)[i]]));
    this.passing = new Set(layout.current.filter((_, id) => !model.variables[id].stored && !read.has(id)));
  }

  /** Without an action, it is the start. */
  turnOf(belief: Predicate, action?: number): Turn {
    const { space } = this.arena;
    const { logic, sets, encoding } = space;
    const { offers, refusals, states } = this.arena.arrival(action === undefined, TRUE);
    const call = action === undefined ? undefined : space.calls[action];
    const unsafe = call && logic.andExists(belief, not(call.sure), space.everyVariable);
    const arrived = call ? logic.and(sets.minus(space.after(call, belief), unsafe!), offers) : offers;
    const refused = logic.andExists(arrived, refusals, space.variables('stored'));
    const pairs = sets.minus(logic.and(arrived, states), refused);
    return {
      action,
      choices: [...(call?.parameters ?? []), ...encoding.fieldsOf('input')],
      own: sets.hold(logic.exists(pairs, this.unseen.own)),
      theirs: sets.hold(logic.rename(logic.exists(pairs, this.unseen.theirs), this.asOwn)),
      agreeing: sets.hold(logic.and(pairs, this.areAlike)),
    };
  }

  moveOf({ action, choices }: Turn, codes: readonly number[]): Move {
    const count = choices.length - this.arena.space.encoding.ids.input.length;
    const call = action === undefined ? undefined : { action, args: codes.slice(0, count) };
    return { call, inputs: codes.slice(count, choices.length) };
  }

  /** What is believed after each kind of value of the labels, which include the sights. */
  *successors(agreeing: Predicate, labels: readonly Field[]): Generator<Kind & { belief: Predicate }> {
    const { logic, sets, encoding } = this.arena.space;
    const { current } = encoding.layout;
    const unlabelled = current.filter((field) => !labels.includes(field));
    const lasting = logic.exists(
      agreeing,
      sets.variablesOf(unlabelled.filter((field) => this.passing.has(field))),
    );
    const kept = labels.filter((field) => current.includes(field) && !this.passing.has(field));
    const others = sets.variablesOf(unlabelled);
    for (const { codes, members } of this.kinds(
      logic.exists(lasting, others),
      labels,
      [lasting],
      others,
      kept,
    )) {
      const remembered = sets.having(
        kept,
        kept.map((field) => codes[labels.indexOf(field)]),
      );
      const belief = logic.and(logic.cofactor(lasting, sets.having(labels, codes)), remembered);
      yield { codes, members, belief: sets.hold(logic.compact(belief)) };
    }
  }

  /** Two values are alike if they agree in the `kept` fields, and leave the same of each set, which is over `others` too. */
  *kinds(
    values: Predicate,
    fields: readonly Field[],
    telling: readonly Predicate[],
    others: Variables,
    kept: readonly Field[] = [],
  ): Generator<Kind> {
    const { logic, sets } = this.arena.space;
    for (let rest = values; !logic.isEmpty(rest);) {
      sets.spend(EFFORT_PER_KIND);
      const codes = sets.choose(rest, fields);
      const one = sets.having(fields, codes);
      const unlike = sets.union(
        telling.map((set) => logic.exists(logic.xor(set, logic.cofactor(set, one)), others)),
      );
      const members = sets.minus(
        logic.and(
          rest,
          sets.having(
            kept,
            kept.map((field) => codes[fields.indexOf(field)]),
          ),
        ),
        unlike,
      );
      yield { codes, members };
      rest = logic.compact(sets.minus(rest, members));
    }
  }

  /** The choices that the next step reads. */
  keptOf(choices: readonly Field[]): Field[] {
    const { current } = this.arena.space.encoding.layout;
    return choices.filter((field) => current.includes(field) && !this.passing.has(field));
  }
}
