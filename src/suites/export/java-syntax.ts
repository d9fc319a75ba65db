import { isHandle } from '../../model/queries.ts';
import { boundsOf, type ScalarType, type Value } from '../../model/types.ts';
import { listedValues } from './contract.ts';
import { type ExportedFile, fileOf } from './file.ts';
import { fileStem, indent, Names, oneLine } from './naming.ts';

// How Java writes names, types, values and comments.

export const INDENT = '    ';

const KEYWORDS =
  `abstract assert boolean break byte case catch char class const continue default do double else enum
  extends false final finally float for goto if implements import instanceof int interface long native new null package
  private protected public record return short static strictfp super switch synchronized this throw throws transient
  true try var void volatile while yield`.split(/\s+/);

const METHODS_OF_OBJECT = 'clone equals finalize getClass hashCode notify notifyAll toString wait'.split(' ');

/** Classes become files, so their names are short, and ASCII. */
const LONGEST_CLASS_STEM = 60;

export type JavaType = 'boolean' | 'int' | 'long' | 'double' | 'String' | 'Object';

const BOXES: Record<string, string | undefined> = {
  boolean: 'Boolean',
  int: 'Integer',
  long: 'Long',
  double: 'Double',
};

/** For methods, fields and parameters. */
export class MemberNames extends Names {
  constructor(...reserved: string[]) {
    super('camel', [...KEYWORDS, ...METHODS_OF_OBJECT, ...reserved]);
  }

  /** Unicode has a few signs in identifiers, such as the middle dot, that Java has not. */
  override of(owner: unknown, wanted: string): string {
    return super.of(owner, wanted.normalize('NFKC').replace(/[^\p{L}\p{M}\p{Nd}]/gu, ' '));
  }
}

export class ClassNames extends Names {
  constructor(...reserved: string[]) {
    super('pascal', reserved);
  }

  /** The ending survives however long the name is. */
  override of(owner: unknown, wanted: string, ending = ''): string {
    return super.of(owner, `${fileStem(wanted).slice(0, LONGEST_CLASS_STEM)} ${ending}`);
  }
}

export function boxed(type: string): string {
  return BOXES[type] ?? type;
}

export function isNumeric(type: string): boolean {
  return type === 'int' || type === 'long' || type === 'double';
}

/** The narrowest that holds all values of the type. */
export function javaTypeOf(type?: ScalarType): JavaType {
  if (!type) return 'String';
  if (isHandle(type)) return 'Object';
  if (type.kind === 'quantity') return 'double';
  if (type.kind === 'int') return 'long';
  const { min, max } = boundsOf(type);
  const values = listedValues(type) ?? (type.kind === 'bool' ? [true] : [min, max]);
  const types = new Set(values.map(typeOfValue));
  if (types.size === 1) return [...types][0];
  if (![...types].every(isNumeric)) return 'Object';
  return types.has('double') ? 'double' : 'long';
}

function typeOfValue(value: Value): JavaType {
  if (typeof value !== 'number') return typeof value === 'string' ? 'String' : 'boolean';
  if (!Number.isSafeInteger(value)) return 'double';
  return -(2 ** 31) <= value && value < 2 ** 31 ? 'int' : 'long';
}

/** A number is written in the type that is asked for, since Java widens none that it must also box. */
export function writeValue(value: Value, type = typeOfValue(value)): string {
  if (typeof value !== 'number') return JSON.stringify(value);
  if (!Number.isFinite(value)) return `Double.${value > 0 ? 'POSITIVE' : 'NEGATIVE'}_INFINITY`;
  const types = [type, typeOfValue(value)];
  if (types.includes('double')) return /[.e]/.test(String(value)) ? String(value) : `${value}.0`;
  return types.includes('long') ? `${value}L` : String(value);
}

/** Java reads a backslash and `u` as an escape even in a comment, where it could end the line. */
export function comment(text: string): string {
  return `// ${oneLine(text).replaceAll('\\', '\\\\').replace(/[‘’]/g, "'")}`;
}

export function block(head: string, body: readonly string[]): string[] {
  return [`${head} {`, ...indent(body, INDENT), '}'];
}

/** The imports of those of these classes that the code mentions. */
export function importsFor(code: readonly string[], ...classes: string[]): string[] {
  const words = new Set(code.flatMap((line) => line.match(/\w+/g) ?? []));
  return classes.filter((name) => words.has(name.split('.').at(-1)!)).map((name) => `import ${name};`);
}

/** All in ASCII, because before Java 18 the compiler reads a file in the encoding of the machine. */
export function javaFile(className: string, lines: readonly string[], isSkeleton = false): ExportedFile {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const escaped = lines.map((line) => line.replace(/[^ -~]/g, escape));
  return fileOf(`${className}.java`, escaped, isSkeleton);
}
