import { Problem, problem } from '../../language/problem.ts';
import { parse } from '../../language/syntax/parse.ts';
import type { Diagnostic, Span } from '../../model/diagnostic.ts';
import type { MappedArgument, Mapping, Role, Variable } from '../../model/model.ts';
import { listOf, quoted } from '../../model/wording.ts';

// What tests need to know beyond the SMV language stands in comments, so that NuSMV still reads the file.

export const SMV_ROLES = ['input', 'uncontrolled', 'output', 'hidden'] as const;

export interface Directive {
  verb: string;
  /** A name stands for all the elements and members under it too. */
  names: string[];
  call?: string;
  span: Span;
}

export function writeDirective(verb: string, name: string, call?: string): string {
  return `-- telltale: ${verb} ${name}${call ? ` -> ${call}` : ''}`;
}

export function readDirective(text: string, span: Span): Directive {
  const [, verb = '', subjects = '', call] =
    /^--\s*telltale:\s*(\S*)\s*((?:"[^"]*"|(?!\s->)[^"])*)(?:\s->\s*(.*))?/i.exec(
      text.slice(span.start, span.end),
    )!;
  return {
    verb: verb.toLowerCase(),
    names: subjects.match(/(?:"[^"]*"|[^\s,;"])+/g) ?? [],
    call: call?.trim(),
    span,
  };
}

type Subjects = Map<string, Variable[]>;

/** The variables that each name stands for: `a`, `a[1]` and `a[1].b` all take in `a[1].b`. */
function variablesBySubject(variables: readonly Variable[]): Subjects {
  const found: Subjects = new Map();
  for (const variable of variables.filter(({ role }) => role !== 'bookkeeping')) {
    for (const { index } of variable.name.matchAll(/[.[]|$/g)) {
      const subject = variable.name.slice(0, index);
      if (!found.has(subject)) found.set(subject, []);
      found.get(subject)!.push(variable);
    }
  }
  return found;
}

/** Sets the roles of the variables, and returns the mappings. Roles come first, and a later one wins. */
export function applyDirectives(
  directives: readonly Directive[],
  variables: Variable[],
  diagnostics: Diagnostic[],
): Mapping[] {
  if (directives.length === 0) return [];
  const subjects = variablesBySubject(variables);
  const mappings = new Map<string, Mapping>();
  for (const directive of directives.toSorted(
    (a, b) => Number(a.verb === 'map') - Number(b.verb === 'map'),
  )) {
    try {
      if (directive.verb === 'map') mappings.set(directive.names[0], mappingOf(directive, subjects));
      else setRoles(directive, subjects);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      diagnostics.push(error.diagnostic!);
    }
  }
  return [...mappings.values()];
}

function setRoles({ verb, names, span }: Directive, subjects: Subjects): void {
  if (!SMV_ROLES.includes(verb as 'input') || names.length === 0) {
    throw problem('syntax', span, 'Expected input, uncontrolled, output, hidden or map, and then a name.');
  }
  for (const name of names) {
    const meant = subjects.get(name);
    if (!meant) throw problem('unknown-name', span, `${quoted(name)} is not a variable.`);
    for (const variable of meant) variable.role = verb as Role;
  }
}

function whyNotWhole(name: string, parts: readonly Variable[]): string {
  const isWord = parts[0].signal?.name === name;
  const what = isWord ? 'is too wide for one number' : 'has several variables';
  const names = listOf(parts.map((part) => quoted(part.name)));
  return `${quoted(name)} ${what}, so it cannot be mapped as a whole. Map each of ${names}.`;
}

/** The call is written as in a `.tell` file. */
function mappingOf({ names: [name], call, span }: Directive, subjects: Subjects): Mapping {
  const text = `map x -> ${call}`;
  const {
    declarations: [syntax, ...more],
    diagnostics,
  } = parse({ path: span.file, text });
  if (!call || diagnostics.length > 0 || more.length > 0 || syntax.kind !== 'map') {
    throw problem('syntax', span, 'Expected a name and a call, as in map x -> rig.set(1, value).');
  }
  const meant = subjects.get(name);
  const variable = meant?.find((each) => each.name === name);
  if (meant && !variable) throw problem('type', span, whyNotWhole(name, meant));
  if (!variable && name !== 'tick') {
    throw problem('unknown-name', span, `${quoted(name)} is not a variable, nor ‘tick’.`);
  }
  if (variable?.role === 'hidden') {
    throw problem('type', span, `${quoted(name)} is hidden, so a test neither sets nor reads it.`);
  }

  const isInput = variable?.role === 'input';
  const args = syntax.args.map((argument): MappedArgument => {
    const written = text.slice(argument.span.start, argument.span.end);
    if (written === 'value' && isInput) return { kind: 'value' };
    if ('value' in argument && argument.kind !== 'in') return { kind: 'literal', value: argument.value };
    if (/^-\d+(\.\d+)?$/.test(written)) return { kind: 'literal', value: Number(written) };
    throw problem(
      'type',
      span,
      `An argument here is ${isInput ? '‘value’, ' : ''}a number, true, false or a text in quotes.`,
    );
  });
  if (isInput && !args.some(({ kind }) => kind === 'value')) {
    throw problem('arity', span, 'The call must pass ‘value’.');
  }
  return {
    subject: { kind: variable ? 'variable' : 'action', name },
    callee: syntax.callee.map((part) => part.text),
    args,
    span,
  };
}
