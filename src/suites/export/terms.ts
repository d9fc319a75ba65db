import type { Read } from '../../model/condition.ts';
import type { Variable } from '../../model/model.ts';
import type { Value } from '../../model/types.ts';
import { type Contract, fieldOf, type Method, methodGiving } from './contract.ts';
import type { Names } from './naming.ts';
import { keyLiteralOf, type Literal, literalOf, turnsTo } from './shapes.ts';
import type { Invocation } from './statements.ts';

/** How one language writes values, and reaches into them. */
export interface Syntax {
  value: (value: Value) => string;
  /** In a dictionary, and between the brackets that look one up. */
  key: (key: Literal, written: string) => string;
  entry: (key: Literal, written: string, value: string) => string;
  dictionary: (entries: string[]) => string;
  field: (name: string, isOptional: boolean) => string;
  /** The same, where it is no error if the field is missing. */
  lookUp: (name: string) => string;
}

/** The expressions in one test: its values, and the local variables that hold readings, results and handles. */
export class Terms {
  private readonly contract: Contract;
  private readonly locals: Names;
  private readonly syntax: Syntax;

  constructor(contract: Contract, locals: Names, syntax: Syntax) {
    this.contract = contract;
    this.locals = locals;
    this.syntax = syntax;
  }

  literal(literal: Literal): string {
    if (typeof literal !== 'object') return this.syntax.value(literal);
    if (Array.isArray(literal)) return `[${this.list(literal)}]`;
    if ('handle' in literal) return this.locals.of(`handle ${literal.handle}`, literal.handle);
    return this.syntax.dictionary(
      literal.entries.map(([key, value]) => this.syntax.entry(key, this.key(key), this.literal(value))),
    );
  }

  list(literals: readonly Literal[]): string {
    return literals.map((literal) => this.literal(literal)).join(', ');
  }

  /** Values of the variable with that name. */
  values(name: string, values: readonly Value[]): string[] {
    const { type } = this.contract.slots.get(name)!;
    return values.map((value) => this.literal(literalOf(type, value)));
  }

  /** Holds what the method has last returned. */
  returnedBy(method: Method): string {
    return this.locals.of(method, `${method.title} result`);
  }

  /** Holds the value that a setter is about to be given. */
  valueFor({ method, args }: Invocation): string {
    return this.locals.ofRead({ name: `${method.subject},${this.list(args)}` });
  }

  read({ name, before }: Read): string {
    const variable = this.contract.slots.get(name)!;
    return variable.result ? this.result(variable) : this.locals.ofRead({ name, before });
  }

  /** The outermost field that a result is in, or the language's word for nothing. */
  lookUp(variable: Variable): string {
    const { contract } = this;
    return (
      this.returnedBy(methodGiving(contract, variable)) + this.syntax.lookUp(fieldOf(contract, variable).name)
    );
  }

  private result(variable: Variable): string {
    const { isOptional } = fieldOf(this.contract, variable);
    const path = turnsTo(variable).map((turn, depth) =>
      'position' in turn
        ? `[${this.key(keyLiteralOf(turn))}]`
        : this.syntax.field(turn.field, isOptional && depth === 0),
    );
    return this.returnedBy(methodGiving(this.contract, variable)) + path.join('');
  }

  private key(key: Literal): string {
    return this.syntax.key(key, this.literal(key));
  }
}
