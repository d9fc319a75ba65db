import { applyEdits, type TextEdit } from '../../language/edits/text.ts';
import { type Directive, writeDirective } from './directives.ts';

// Changes to the `-- telltale:` comments of a file. Nothing else in it is touched.

function removal(text: string, { span }: Directive): TextEdit {
  const start = text.slice(0, span.start).replace(/[ \t]*$/, '').length;
  const isAlone = start === 0 || text[start - 1] === '\n';
  return { start, end: Math.min(span.end + Number(isAlone), text.length), text: '' };
}

function appended(text: string, line: string): string {
  return `${text}${text.endsWith('\n') ? '' : '\n'}${line}\n`;
}

/** A later comment wins, so the new one goes last. A call for the variable would no longer fit, and is dropped. */
export function withRole(text: string, directives: readonly Directive[], name: string, role: string): string {
  const outdated = directives.filter(({ names }) => names.length === 1 && names[0] === name);
  return appended(
    applyEdits(
      text,
      outdated.map((directive) => removal(text, directive)),
    ),
    writeDirective(role, name),
  );
}

/** An empty call removes the mapping. */
export function withMapping(
  text: string,
  directives: readonly Directive[],
  name: string,
  call: string,
): string {
  const line = writeDirective('map', name, call);
  const own = directives.filter(({ verb, names }) => verb === 'map' && names[0] === name);
  if (own.length === 0) return call ? appended(text, line) : text;
  return applyEdits(
    text,
    own.map((each) => (call && each === own.at(-1) ? { ...each.span, text: line } : removal(text, each))),
  );
}
