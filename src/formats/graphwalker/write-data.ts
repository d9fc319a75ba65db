import { groupBy } from '../../model/group-by.ts';
import { spell } from '../spell.ts';
import type { Data } from './data.ts';
import { oneLine } from './models.ts';
import type { Move } from './moves.ts';
import { Names } from './names.ts';
import type { Range } from './ranges.ts';
import { apply, literal, partsOf, type Term, type Value, valueIn, type Variable } from './terms.ts';
import { writeTerm } from './write-term.ts';

/** The variables of the scripts, and what moves say about them, as text. */
export class DataWriter {
  private readonly data: Data;
  private readonly ranges: ReadonlyMap<Variable, Range>;
  private readonly variableNames = new Map<Variable, string>();
  private readonly textNames: Map<string, string>;
  private readonly textType: string;

  constructor(data: Data, ranges: ReadonlyMap<Variable, Range>, names: Names) {
    this.data = data;
    this.ranges = ranges;
    for (const namesakes of groupBy(
      [...data.constants.keys(), ...data.firstValues.keys()],
      ({ name }) => name,
    )) {
      for (const variable of namesakes) {
        const owner = namesakes.length > 1 && variable.model ? `${variable.model.name}_` : '';
        this.variableNames.set(variable, spell(names.fresh(oneLine(owner + variable.name))));
      }
    }
    const textNames = new Names([]);
    this.textNames = new Map(
      textsIn(data).map((text) => [text, spell(textNames.fresh(oneLine(text) || '(empty)'))]),
    );
    this.textType = names.fresh('Text');
  }

  declarations(): string[] {
    const { constants, firstValues } = this.data;
    const types =
      this.textNames.size > 0 ? [`type ${this.textType} = {${[...this.textNames.values()].join(', ')}}`] : [];
    return [
      ...types,
      ...[...constants].map(([variable, term]) => `const ${this.name(variable)} = ${this.term(term)}`),
      ...[...firstValues].map(
        ([variable, first]) => `var ${this.name(variable)}: ${this.typeOf(variable, first)}`,
      ),
      ...[...firstValues].map(([variable, first]) => `init ${this.name(variable)} == ${this.value(first)}`),
    ];
  }

  guard({ guard }: Move): string {
    return valueIn(guard) === true ? '' : ` when ${this.term(guard)}`;
  }

  assignments({ assignments }: Move): string[] {
    return [...assignments].map(([variable, term]) => {
      const range = this.ranges.get(variable);
      return `${this.name(variable)} := ${this.term(range?.saturates ? apply('min', term, literal(range.high)) : term)}`;
    });
  }

  private typeOf(variable: Variable, first: Value): string {
    if (typeof first !== 'number') return typeof first === 'boolean' ? 'bool' : this.textType;
    const range = this.ranges.get(variable);
    if (!range) return 'int';
    const note = range.saturates ? ` // Stops at ${range.high}: no guard tells higher values from that.` : '';
    return `${range.low}..${range.high}${note}`;
  }

  private name(variable: Variable): string {
    return this.variableNames.get(variable)!;
  }

  private value(value: Value): string {
    return typeof value === 'string' ? `${this.textType}.${this.textNames.get(value)}` : String(value);
  }

  private term(term: Term): string {
    return writeTerm(term, {
      variable: (variable) => this.name(variable),
      value: (value) => this.value(value),
    });
  }
}

function textsIn({ moves, constants, firstValues }: Data): string[] {
  const terms = [
    ...constants.values(),
    ...moves.flatMap(({ guard, assignments }) => [guard, ...assignments.values()]),
  ];
  const values = [...firstValues.values(), ...terms.flatMap(partsOf).map(valueIn)];
  return [...new Set(values.filter((value) => typeof value === 'string'))];
}
