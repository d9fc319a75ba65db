import type { Value } from '../../../model/types.ts';
import { Names } from '../naming.ts';

export const GAP = '    ';

/** Text that Robot Framework takes as it is: no variable, separator, comment, header or continuation. */
export function cell(text: string): string {
  if (text === '') return '${EMPTY}';
  return text
    .replace(/\\|[$@&%](?=\{)|^[#*|.]/g, '\\$&')
    .replace(
      /^ | $|(?<= ) |[^\S ]|\p{Cc}/gu,
      (blank) => `\\u${blank.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
}

/** An argument that keeps its type, and cannot name a parameter. */
export function valueCell(value: Value): string {
  if (typeof value === 'string') return cell(value).replaceAll('=', '\\=');
  return `\${${typeof value === 'number' ? value : value ? 'True' : 'False'}}`;
}

export function row(...cells: string[]): string {
  return cells.join(GAP);
}

/** Robot Framework ignores underscores in the names of keywords and variables, so these differ in more. */
export class RobotNames extends Names {
  private readonly prefix: string;
  private readonly inUse: Set<string>;
  private readonly distinct = new Map<unknown, string>();

  constructor(reserved: readonly string[], prefix = '') {
    super('snake', []);
    this.prefix = prefix;
    this.inUse = new Set(reserved);
  }

  override of(owner: unknown, wanted: string): string {
    if (!this.distinct.has(owner)) {
      const base = super.of(owner, wanted).replace(/_$/, '');
      let name = base;
      for (let count = 2; this.inUse.has(normalised(name)); count++) name = `${base}_${count}`;
      this.inUse.add(normalised(name));
      this.distinct.set(owner, this.prefix + name);
    }
    return this.distinct.get(owner)!;
  }
}

function normalised(name: string): string {
  return name.replaceAll('_', '').toUpperCase().toLowerCase();
}
