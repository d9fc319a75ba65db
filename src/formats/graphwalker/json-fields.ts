import { nearest, problem } from '../../language/problem.ts';
import type { JsonPlace } from '../json/places.ts';
import { isObject } from '../json/shapes.ts';
import { cited, oneLine, type Script, type Warn } from './models.ts';

/** The keys that some kind of object may have. */
export class Keys {
  readonly known: readonly string[];
  private readonly byLowerCase: Map<string, string>;

  constructor(known: readonly string[]) {
    this.known = known;
    this.byLowerCase = new Map(known.map((key) => [key.toLowerCase(), key]));
  }

  meantBy(written: string): string | undefined {
    return this.byLowerCase.get(written.toLowerCase());
  }
}

/** A JSON object whose values know their places. Its keys may be in any letter case, and null is as good as absent. */
export class Fields {
  readonly span: JsonPlace;
  private readonly object: Record<string, unknown>;
  private readonly keys: Keys;
  private readonly spellings: Partial<Record<string, string>> = {};
  private readonly others: string[] = [];

  constructor(object: Record<string, unknown>, keys: Keys, span: JsonPlace) {
    this.object = object;
    this.keys = keys;
    this.span = span;
    for (const written of Object.keys(object)) {
      if (object[written] === null) continue;
      const key = keys.meantBy(written);
      if (key) this.spellings[key] = written;
      else this.others.push(written);
    }
  }

  has(key: string): boolean {
    return this.spellings[key] !== undefined;
  }

  text(key: string): string {
    const written = this.spellings[key];
    return written ? oneLine(textOf(this.object[written], key, this.span.at(written))) : '';
  }

  texts(key: string): Script[] {
    return this.itemsAt(key, (value, span) => ({ text: textOf(value, key, span), span })).filter(
      ({ text }) => text.trim() !== '',
    );
  }

  objects(key: string, keys: Keys): Fields[] {
    return this.itemsAt(key, (value, span) => {
      if (!isObject(value)) throw problem('graphwalker', span, `Expected an object in ${cited(key)}.`);
      return new Fields(value, keys, span);
    });
  }

  warnOfOthers(warn: Warn): void {
    for (const key of this.others) {
      const guess = nearest(key, this.keys.known);
      const advice = guess ? ` Did you mean ${cited(guess)}?` : '';
      warn(this.span.at(key), `The key ${cited(key)} is not known here, and is left out.${advice}`);
    }
  }

  /** One item may stand for a list of one. */
  private itemsAt<T>(key: string, read: (value: unknown, span: JsonPlace) => T): T[] {
    const written = this.spellings[key];
    if (!written) return [];
    const [value, span] = [this.object[written], this.span.at(written)];
    return Array.isArray(value) ? value.map((item, i) => read(item, span.at(i))) : [read(value, span)];
  }
}

/** Numbers and truth values count as text, as they do for GraphWalker. */
function textOf(value: unknown, key: string, span: JsonPlace): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (value === null) return '';
  throw problem('graphwalker', span, `Expected text in quotes for ${cited(key)}.`);
}
