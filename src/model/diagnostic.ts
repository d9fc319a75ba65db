/** A stretch of a source file. Offsets count UTF-16 units from 0; lines and columns count from 1. */
export interface Span {
  file: string;
  start: number;
  end: number;
  line: number;
  column: number;
}

export interface Diagnostic {
  code: string;
  severity: 'error' | 'warning';
  span: Span;
  message: string;
  /** Text that would probably be right in place of the span. */
  fix?: string;
  /** Other places that have a part in it. */
  related?: Span[];
}

/** A declaration that an explanation points to. */
export interface Cause {
  text: string;
  span: Span;
}

/** Why an answer is "no", or less than certain. */
export interface Explanation {
  text: string;
  causes: Cause[];
}

export function isError(diagnostic: Diagnostic): boolean {
  return diagnostic.severity === 'error';
}

export function warning(code: string, span: Span, message: string): Diagnostic {
  return { code, severity: 'warning', span, message };
}

export function describePlace({ file, line, column }: Span): string {
  return `${file}:${line}:${column}`;
}

export function isWithin(part: Span, whole: Span): boolean {
  return part.file === whole.file && whole.start <= part.start && part.end <= whole.end;
}
