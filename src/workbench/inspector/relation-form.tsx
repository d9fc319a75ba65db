import type { ReactNode } from 'react';
import type { Analysis } from '../../language/analyse.ts';
import { conjunctList } from '../../language/edits/clauses.ts';
import {
  conditionPlace,
  type ConstraintSyntax,
  type Link,
  linkIn,
  setCorrespondences,
  writeLink,
} from '../../language/edits/relations.ts';
import { replace, sourceOf } from '../../language/edits/text.ts';
import type { ParsedFile } from '../../language/syntax/tree.ts';
import { nodesOf, quantitiesIn } from '../../model/expr.ts';
import type { Variable } from '../../model/model.ts';
import { listOf } from '../../model/wording.ts';
import { succeeds } from '../canvas/commands.ts';
import { describeLinks, linksBetween, symbolOf } from '../canvas/relation-choices.ts';
import { Choice, type Option, TextField } from '../shell/fields.tsx';
import { edit } from '../store/document.ts';
import { CONDITION } from './grammars.ts';
import { AddButton, Field, Row } from './parts.tsx';
import { Rows } from './rows.tsx';
import {
  markOptions,
  plainestValue,
  type Subject,
  subjectOptions,
  subjectsIn,
  withRates,
} from './subjects.ts';
import { TableGrid } from './table-grid.tsx';

interface Props {
  analysis: Analysis;
  relation: ConstraintSyntax;
}

export function RelationForm({ analysis, relation }: Props): ReactNode {
  const { entry: file, context } = analysis;
  const { declaration, component } = relation;
  const { body } = declaration;
  const partScope = component && context.items.find(({ syntax }) => component.body.includes(syntax))?.scope;
  const subjects = subjectsIn(analysis, partScope ?? context.root);
  const link = linkIn(file, declaration);
  const conditions = { file, grammar: CONDITION, subjects: withRates(subjects) };
  const isPhrase = body.kind !== 'relation' && CONDITION.read(file, body, conditions.subjects) !== undefined;
  return (
    <>
      <Field title="Relation" hint={component && `It holds in every ${component.name.text}.`}>
        {link && (
          <LinkFields
            link={link}
            subjects={subjects}
            change={(text) => succeeds(() => replace(body, text))}
          />
        )}
        {body.kind === 'table' && <TableGrid analysis={analysis} table={body} subjects={subjects} />}
        {!link && !isPhrase && body.kind !== 'table' && (
          <TextField
            className="code"
            label="Relation as text"
            value={sourceOf(file, body)}
            commit={(text) => edit(() => replace(body, text))}
          />
        )}
        {!link && isPhrase && (
          <Rows
            {...conditions}
            list={conjunctList(file, {
              condition: body,
              create: () => [],
              clear: () => [replace(body, 'true')],
            })}
          />
        )}
      </Field>
      <Correspondences file={file} relation={relation} related={relatedBy(analysis, relation, link)} />
      <Field
        title="Only when"
        hint={
          relation.block && relation.block.body.length > 1
            ? 'Other relations share this condition.'
            : undefined
        }
      >
        <Rows {...conditions} list={conjunctList(file, conditionPlace(file, relation))} />
      </Field>
    </>
  );
}

function LinkFields({
  link,
  subjects,
  change,
}: {
  link: Link;
  subjects: Subject[];
  change: (text: string) => void;
}): ReactNode {
  const [cause, effect] = [link.cause, link.effect].map((text) =>
    subjects.find((subject) => subject.text === text),
  );
  const words = describeLinks(link.cause, link.effect);
  const kinds =
    cause && effect ? linksBetween(cause.type, effect.type) : (Object.keys(words) as Link['kind'][]);
  const ends = subjectOptions(
    subjects.filter(
      ({ type }) => type.kind === 'quantity' || (type.kind === 'enum' && link.kind.startsWith('M')),
    ),
  );
  const changeTo = (part: Partial<Link>): void => change(writeLink({ ...link, ...part }));
  return (
    <>
      <div className="inline">
        <Choice
          label="Cause"
          value={link.cause}
          options={ends}
          choose={(text) => changeTo({ cause: text })}
        />
        →
        <Choice
          label="Effect"
          value={link.effect}
          options={ends}
          choose={(text) => changeTo({ effect: text })}
        />
      </div>
      <Choice
        label="Kind of relation"
        title={words[link.kind]}
        value={link.kind}
        options={kinds.map((kind): Option<Link['kind']> => [kind, `${symbolOf(kind)}: ${words[kind]}`])}
        choose={(kind) => changeTo({ kind })}
      />
    </>
  );
}

/** The variables of a relation that can have corresponding values, in the order of a tuple. */
function relatedBy({ model }: Analysis, { declaration }: ConstraintSyntax, link?: Link): Variable[] {
  const { span, body, through } = declaration;
  const clause = model?.constraints.find(
    (each) => each.span.start === span.start && each.span.file === span.file,
  );
  const relation = clause && nodesOf([clause.expr]).findLast((node) => node.kind === 'qualitative');
  const takesTuples = link ? /^[MP]/.test(link.kind) : body.kind === 'binary' && body.op === '==';
  if (relation?.kind !== 'qualitative' || !(takesTuples || through.length > 0)) return [];
  const ids = [...new Set(relation.operands.flatMap(quantitiesIn))];
  return ids.length > 1 ? ids.map((id) => model!.variables[id]) : [];
}

function Correspondences({
  file,
  relation: { declaration },
  related,
}: {
  file: ParsedFile;
  relation: ConstraintSyntax;
  related: Variable[];
}): ReactNode {
  const tuples = declaration.through.map((tuple) => tuple.map((value) => sourceOf(file, value)));
  if (related.length === 0 && tuples.length === 0) return null;
  const change = (changed: string[][]): boolean => succeeds(() => setCorrespondences(declaration, changed));
  const names = related.map(({ name }) => name);
  return (
    <Field
      title="Corresponding values"
      hint={names.length > 0 ? `Values that ${listOf(names)} have at the same time.` : undefined}
    >
      {tuples.map((tuple, row) => (
        <Row key={row} remove={() => change(tuples.toSpliced(row, 1))}>
          {tuple.map((value, i) => (
            <Choice
              key={i}
              label={`Value of ${names[i] ?? i + 1}`}
              value={value}
              options={related[i] ? markOptions(related[i].type) : []}
              choose={(chosen) => change(tuples.with(row, tuple.with(i, chosen)))}
            />
          ))}
        </Row>
      ))}
      <AddButton
        label="Add corresponding values"
        disabled={related.length === 0}
        add={() => change([...tuples, related.map(({ type }) => plainestValue(type))])}
      />
    </Field>
  );
}
