import type { Model, Slot } from '../../model/model.ts';
import { boundsOf, type EnumType, everyCode, type ScalarType, valueOf } from '../../model/types.ts';
import { Namer } from './namer.ts';
import { LAST_CALL } from '../../model/queries.ts';

/** A variable, the call or an argument, as the SMV file has it: a boolean, a range, or an enum of SMV names. */
export interface Entry extends Slot {
  /** What the model calls it, without indices. */
  original: string;
}

/**
 * The SMV names of a model, which depend on nothing else, so that its file and its traces agree.
 * The entries are the model's variables, then the call, then the parameters of each action.
 */
export class Vocabulary {
  readonly entries: Entry[];
  readonly call: number;
  /** By action, the positions of its parameters among the entries. */
  readonly parameters: number[][];
  /** The names of enum values and calls, by the model's. */
  readonly symbols = new Map<string, string>();
  readonly namer = new Namer();
  private readonly bases = new Map<string, string>();
  private readonly enums = new Map<string, EnumType>();
  private readonly types = new Map<ScalarType, EnumType>();

  constructor({ variables, actions }: Model) {
    // The modeller's names come first, so that ours give way to them.
    const own = variables.filter(({ role }) => role !== 'bookkeeping');
    const bases = new Map(own.map((slot, id) => [slot, this.baseFor(slot, slot.base, id)]));
    for (const { type } of own) this.typeFor(type);
    const calls = this.enumOf(actions.map(({ name }) => name));

    this.entries = variables.map((slot) => {
      if (bases.has(slot)) return this.entryFor(slot, bases.get(slot)!, slot.base);
      if (slot.name !== LAST_CALL) return this.entryFor(slot, this.namer.fresh(slot.name), slot.name, []);
      const values = [this.namer.fresh('no_call'), ...calls.values].slice(0, boundsOf(slot.type).max + 1);
      return { ...this.entryFor(slot, this.namer.fresh('last_call'), slot.name), type: { ...calls, values } };
    });
    const name = this.namer.fresh('call');
    const span = actions[0]?.span ?? variables[0]?.span;
    this.call = this.entries.push({ name, base: name, original: 'call', indices: [], type: calls, span }) - 1;
    this.parameters = actions.map((action) =>
      action.parameters.map((slot) => {
        const original = `${action.name}.${slot.base}`;
        const base = this.baseFor(slot, original, this.entries.length);
        return this.entries.push(this.entryFor(slot, base, original)) - 1;
      }),
    );
  }

  /** The elements of an array share one. */
  private baseFor({ indices }: Slot, original: string, id: number): string {
    const key = JSON.stringify(indices.length > 0 ? original : id);
    if (!this.bases.has(key)) this.bases.set(key, this.namer.fresh(original));
    return this.bases.get(key)!;
  }

  private entryFor(slot: Slot, base: string, original: string, indices = slot.indices): Entry {
    const name = base + indices.map((index) => `[${index}]`).join('');
    return { name, base, original, indices, type: this.typeFor(slot.type), span: slot.span };
  }

  private typeFor(type: ScalarType): ScalarType {
    if (type.kind !== 'enum' && type.kind !== 'quantity') return type;
    if (!this.types.has(type)) {
      this.types.set(type, this.enumOf(everyCode(type).map((code) => String(valueOf(type, code)))));
    }
    return this.types.get(type)!;
  }

  /** Types with the same values are one object. A value that several types have keeps one name. */
  private enumOf(originals: readonly string[]): EnumType {
    const key = JSON.stringify(originals);
    if (!this.enums.has(key)) {
      const seen = new Set<string>();
      const values = originals.map((original) => {
        if (seen.has(original)) return this.namer.fresh(original);
        seen.add(original);
        if (!this.symbols.has(original)) this.symbols.set(original, this.namer.fresh(original));
        return this.symbols.get(original)!;
      });
      this.enums.set(key, { kind: 'enum', values });
    }
    return this.enums.get(key)!;
  }
}
