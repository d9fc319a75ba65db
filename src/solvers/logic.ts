/** A set of assignments to variables: a BDD, or a formula over integers. Its lowest bit negates it. */
export type Predicate = number;

export { FALSE, not, TRUE } from './bdd/edge.ts';

/** Each logic has its own, and only it looks inside. */
export type Variables = object;
export type Substitution = object;

/** What a search over sets needs. `BddManager` says what each method does. */
export interface Logic {
  maxNodes: number;
  readonly nodeCount: number;
  readonly work: number;

  and(f: Predicate, g: Predicate): Predicate;
  or(f: Predicate, g: Predicate): Predicate;
  xor(f: Predicate, g: Predicate): Predicate;
  ite(f: Predicate, g: Predicate, h: Predicate): Predicate;

  /** Only BDDs are canonical, so these cannot be told by comparing numbers. */
  isEmpty(f: Predicate): boolean;
  areSame(f: Predicate, g: Predicate): boolean;
  implies(f: Predicate, g: Predicate): boolean;
  intersects(f: Predicate, g: Predicate): boolean;
  /** The same set, without the history of how it was made. Equal sets mostly become the same number. */
  compact(f: Predicate): Predicate;

  support(f: Predicate): number[];
  variableSet(variables: readonly number[]): Variables;
  exists(f: Predicate, variables: Variables): Predicate;
  andExists(f: Predicate, g: Predicate, variables: Variables): Predicate;
  renaming(pairs: readonly (readonly [from: number, to: number])[]): Substitution;
  rename(f: Predicate, renaming: Substitution): Predicate;
  /** `values` gives some variables one value each. */
  cofactor(f: Predicate, values: Predicate): Predicate;

  keep(f: Predicate): Predicate;
  release(f: Predicate): void;
  tidy(alsoLive?: readonly Predicate[]): void;
  collect(): void;
}
