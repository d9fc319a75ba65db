import { writeName } from '../../language/syntax/lexer.ts';
import { isZero, type Range, ROUNDING } from './range.ts';

/** One quantity of the translation, with all that is said about it. */
export class Quantity {
  /** As the language writes it. */
  readonly name: string;
  /** The ends of its type, which keep only the sign of its bounds. */
  readonly ends: Range;
  readonly comments: string[] = [];
  readonly constraints: string[] = [];
  /** Conditions on the first state, besides its own value. */
  readonly initially: string[] = [];
  isOutput = false;
  isSaturating = false;
  private readonly start: Range;
  private readonly landmarks: Set<number>;

  constructor(name: string, always: Range, start: Range) {
    this.name = writeName(name);
    this.start = start;
    this.ends = {
      min: always.min >= 0 ? 0 : -Infinity,
      max: always.max <= 0 && !isZero(always) ? 0 : Infinity,
    };
    this.landmarks = new Set([this.ends.min, 0, this.ends.max]);
  }

  canBe(value: number): boolean {
    return this.ends.min <= value && value <= this.ends.max;
  }

  /** Makes a landmark of the number, and writes it. */
  landmark(value: number): string {
    this.landmarks.add(value);
    return writeLandmark(value);
  }

  /** Once all landmarks are made. */
  lines(): string[] {
    const landmarks = [...this.landmarks].sort((a, b) => a - b);
    const type = `quantity(${landmarks.map(writeLandmark).join(', ')})${this.isSaturating ? ' saturating' : ''}`;
    const first = [...placeAmong(this.name, this.start, landmarks), ...new Set(this.initially)];
    return [
      ...this.comments.map((comment) => `// ${comment}`),
      `${this.isOutput ? 'output' : 'var'} ${this.name}: ${type}`,
      ...this.constraints,
      ...(first.length > 0 ? [`init ${first.join(' && ')}`] : []),
    ];
  }
}

/** The language has no exponents, so such a number is a name. */
function writeLandmark(value: number): string {
  if (!Number.isFinite(value)) return value > 0 ? 'inf' : '-inf';
  return String(value).includes('e') ? writeName(String(value)) : String(value);
}

/** Compares a value with the nearest landmarks that it is surely above and below. */
function placeAmong(name: string, { min, max }: Range, landmarks: number[]): string[] {
  const finite = landmarks.filter(Number.isFinite);
  if (min === max && finite.includes(min)) return [`${name} == ${writeLandmark(min)}`];
  const below = finite.findLast((landmark) => landmark < min - ROUNDING * Math.abs(landmark));
  const above = finite.find((landmark) => landmark > max + ROUNDING * Math.abs(landmark));
  return [
    ...(below === undefined ? [] : [`${name} > ${writeLandmark(below)}`]),
    ...(above === undefined ? [] : [`${name} < ${writeLandmark(above)}`]),
  ];
}

/** `left` compared with `right`, if the bounds of their difference tell how. */
export function comparison(left: string, right: string, gap: Range): string[] {
  if (isZero(gap)) return [`${left} == ${right}`];
  if (gap.min > 0) return [`${left} > ${right}`];
  return gap.max < 0 ? [`${left} < ${right}`] : [];
}

export function when(conditions: readonly string[], constraint: string): string {
  const line = `constraint ${constraint}`;
  return conditions.length > 0 ? `when ${conditions.join(' && ')} { ${line} }` : line;
}
