import { Problem } from '../../language/problem.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { allOf, primedIn, sharedUnder } from '../../model/expr.ts';
import { exprsIn } from '../../model/formula.ts';
import type { Model } from '../../model/model.ts';
import { conjunction } from '../../model/queries.ts';
import { rejectTooLong } from '../conversion.ts';
import { applyDirectives, type Directive, readDirective } from './directives.ts';
import type { Fault } from './faults.ts';
import { Translation } from './flatten/translate.ts';
import { spanOf, tokenize } from './lexer.ts';
import { parseModules } from './parse.ts';
import type { Signal } from './signals.ts';

export interface SmvFile {
  diagnostics: Diagnostic[];
  /** Absent if there is any error. It may still have faults, which only a solver can rule out. */
  model?: Model;
  faults: Fault[];
  signals: Signal[];
  directives: Directive[];
}

export function readSmv(source: SourceFile): SmvFile {
  const { path, text } = source;
  const refused = (diagnostics: Diagnostic[]): SmvFile => ({
    diagnostics,
    faults: [],
    signals: [],
    directives: [],
  });
  try {
    rejectTooLong(source);
    const { tokens, directives: comments } = tokenize(source);
    const { modules, diagnostics } = parseModules(tokens);
    if (diagnostics.length > 0) return refused(diagnostics);
    const translation = new Translation(source, modules, spanOf(tokens[0]));
    if (translation.diagnostics.length > 0) return refused(translation.diagnostics);
    const directives = comments.map((span) => readDirective(text, span));
    markInputs(translation);
    const faults = translation.faults();
    const model = modelOf(path, translation, faults);
    model.mappings = applyDirectives(directives, model.variables, diagnostics);
    const signals = [...translation.context.signals.byName.values()];
    return {
      diagnostics,
      model: diagnostics.length > 0 ? undefined : model,
      faults,
      signals,
      directives,
    };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return refused([error.diagnostic!]);
  }
}

/** A variable is an input if nothing says what it will be. */
function markInputs({ context, assignments, clauses }: Translation): void {
  const { variables, byName } = context.signals;
  const transitions = clauses.byPhase.next.filter(({ text }) => text.startsWith('TRANS'));
  const constrained = new Set(primedIn(conjunction(transitions)));
  for (const signal of byName.values()) {
    const isAssigned = assignments.get(signal)?.some(({ phase }) => phase !== 'init');
    if (signal.section !== 'VAR' || isAssigned || signal.ids.some((id) => constrained.has(id))) continue;
    for (const id of signal.ids) variables[id].role = 'input';
  }
}

function modelOf(path: string, translation: Translation, faults: readonly Fault[]): Model {
  const { clauses, context } = translation;
  const { variables } = context.signals;
  const properties = translation.properties.all;
  const roots = [
    conjunction(Object.values(clauses.byPhase).flat()),
    ...properties.flatMap(({ formula }) => exprsIn(formula)),
    ...faults.flatMap(({ when, whenFatal }) => [when, whenFatal]),
  ];
  return {
    shared: sharedUnder(allOf(roots), new Set()),
    name: path.replace(/^.*[\\/]/, '').replace(/\.[^.]*$/, ''),
    timing: 'clocked',
    allowsDeadlock: true,
    variables,
    ...translation.behaviour(),
    properties,
    machines: [],
    goals: [],
    keptTests: [],
    faults: [],
    refinements: [],
    mappings: [],
    tables: [],
  };
}
