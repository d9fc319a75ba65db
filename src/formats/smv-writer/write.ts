import { Problem, problem } from '../../language/problem.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Clause, Model } from '../../model/model.ts';
import { unboundedIn } from '../../model/queries.ts';
import { quoted } from '../../model/wording.ts';
import type { Conversion } from '../importers.ts';
import { Conditions } from './conditions.ts';
import { byBase, inputIds, renamedValues, section } from './declarations.ts';
import { mapDirectives, roleDirectives } from './directives.ts';
import { comment } from './namer.ts';
import { PropertyWriter } from './properties.ts';
import { StepWriter } from './steps.ts';
import { Vocabulary } from './vocabulary.ts';

/** The model of a `.tell` file as SMV. It must have been lowered, if it has quantities or relations. */
export function writeSmv(model: Model): Conversion {
  const diagnostics: Diagnostic[] = [];
  try {
    const unbounded = unboundedIn(model);
    if (unbounded) {
      throw problem(
        'unbounded',
        unbounded.span,
        `${unbounded.text}, and NuSMV has none. Give it a range, as in 0..100.`,
      );
    }
    const blocks = blocksOf(model, diagnostics).filter((lines) => lines.length > 0);
    return { text: `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`, diagnostics };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { diagnostics: [error.diagnostic!] };
  }
}

function blocksOf(model: Model, diagnostics: Diagnostic[]): string[][] {
  const vocabulary = new Vocabulary(model);
  const conditions = new Conditions(model, vocabulary);
  const steps = new StepWriter(model, vocabulary, conditions);

  const declared = byBase(vocabulary, [...model.variables.keys()]);
  const neverChanges = (id: number): boolean => model.variables[id].stored && steps.writers[id].length === 0;
  const frozen = declared.filter((ids) => ids.every(neverChanges));
  const frozenIds = new Set(frozen.flat());
  const changing = declared.filter(([id]) => !frozenIds.has(id));
  const declarations = [
    ...section('IVAR', vocabulary, byBase(vocabulary, inputIds(model, vocabulary))),
    ...section('FROZENVAR', vocabulary, frozen),
    ...section('VAR', vocabulary, changing),
  ];

  const statements = (keyword: string, clauses: readonly Clause[]): string[] =>
    clauses.flatMap((clause) => [
      ...(clause.name ? [comment(`Constraint ${clause.name}`)] : []),
      ...conditions.statement(keyword, conditions.allHold([clause], 'state')),
    ]);
  const behaviour = [
    statements('INIT', model.initial),
    statements('INVAR', model.constraints),
    ...steps.blocks((id) => frozenIds.has(id)),
    ...new PropertyWriter(conditions).blocks(model),
  ];
  // Only now is it known which are needed.
  const definitions = conditions.printer.definitions.map(({ name, text }) => `  ${name} := ${text};`);
  return [
    [comment(`The model ${quoted(model.name)}, converted by Telltale.`), ...renamedValues(vocabulary)],
    ['MODULE main'],
    declarations,
    definitions.length > 0 ? ['DEFINE', ...definitions] : [],
    ...behaviour,
    [...roleDirectives(model, vocabulary), ...mapDirectives(model, vocabulary, diagnostics)],
  ];
}
