import { type ReactNode, useState } from 'react';
import { bareSourceOf, type EditableList } from '../../language/edits/clauses.ts';
import type { Node, ParsedFile } from '../../language/syntax/tree.ts';
import { succeeds } from '../canvas/commands.ts';
import { Choice, CodeField, type Option } from '../shell/fields.tsx';
import { edit } from '../store/document.ts';
import { notify } from '../store/notice.ts';
import { AddButton, Row } from './parts.tsx';
import { type Subject, subjectOptions } from './subjects.ts';
import { ValueField } from './value-field.tsx';

/** A condition or an effect as three things to pick. The value is source text. */
export interface Phrase {
  subject: Subject;
  verb: string;
  value: string;
  /** The text has the value first, as in `1 <= amount`, and stays so. */
  isMirrored?: boolean;
}

/** How one kind of item is read into a phrase and written from one. */
export interface Grammar<Item> {
  noun: string;
  valueLabel: string;
  /** Undefined for an item that is more than a phrase. */
  read: (file: ParsedFile, item: Item, subjects: readonly Subject[]) => Phrase | undefined;
  write: (phrase: Phrase) => string;
  verbs: (subject: Subject) => Option[];
  first: (subject: Subject) => Phrase;
  accepts: (subject: Subject) => boolean;
}

interface Props<Item extends Node> {
  file: ParsedFile;
  list: EditableList<Item>;
  grammar: Grammar<Item>;
  subjects: readonly Subject[];
  addLabel?: string;
  /** What is said where there is nothing to pick. */
  lackOfSubjects?: string;
}

const AS_TEXT = '';

/** How many characters the columns of a row have room for. */
const ROOM = { subject: 9, value: 7 };

function isLong(phrase?: Phrase): boolean {
  return (
    phrase !== undefined && (phrase.subject.label.length > ROOM.subject || phrase.value.length > ROOM.value)
  );
}

/** Edits a list of conditions or effects without syntax. Whatever is too rich for that is edited as text. */
export function Rows<Item extends Node>(props: Props<Item>): ReactNode {
  const { file, list, grammar, subjects, addLabel = `Add ${grammar.noun}` } = props;
  const offered = subjects.filter(grammar.accepts);
  const phrases = list.items.map((item) => grammar.read(file, item, subjects));
  const used = phrases.map((phrase) => phrase?.subject);
  const next = offered.find((subject) => !used.includes(subject)) ?? offered[0];
  return (
    <>
      {list.items.map((item, i) => (
        <Row key={i} isLong={isLong(phrases[i])} remove={() => succeeds(() => list.remove(item))}>
          <PhraseFields {...props} item={item} />
        </Row>
      ))}
      <AddButton
        label={addLabel}
        disabled={!next}
        add={() => succeeds(() => list.add(grammar.write(grammar.first(next))))}
      />
      {!next && <small>{props.lackOfSubjects ?? 'Add a variable first.'}</small>}
    </>
  );
}

function PhraseFields<Item extends Node>({
  file,
  list,
  grammar,
  subjects,
  item,
}: Props<Item> & { item: Item }): ReactNode {
  const [isText, setIsText] = useState(false);
  const phrase = grammar.read(file, item, subjects);
  const change = (text: string): string | undefined => edit(() => list.change(item, text));
  if (!phrase || isText) {
    return (
      <CodeField label="Expression" value={bareSourceOf(file, item)} commit={change} autoFocus={isText} />
    );
  }

  const { subject, verb, value } = phrase;
  function chooseSubject(text: string): void {
    const chosen = subjects.find((candidate) => candidate.text === text);
    if (chosen) notify(change(grammar.write(grammar.first(chosen))));
    else setIsText(true);
  }
  const options = [...subjectOptions(subjects.filter(grammar.accepts)), [AS_TEXT, 'Type it…'] as const];
  return (
    <>
      <Choice label="Variable" value={subject.text} options={options} choose={chooseSubject} />
      <Choice
        label="Relation"
        value={verb}
        options={grammar.verbs(subject)}
        choose={(chosen) => notify(change(grammar.write({ ...phrase, verb: chosen })))}
      />
      <ValueField
        label={grammar.valueLabel}
        type={subject.type}
        value={value}
        groups={verb === '==' || verb === '!=' ? subject.groups : undefined}
        isLimited={['==', '!=', ':='].includes(verb)}
        others={subjects.filter((other) => other !== subject && !other.isStatement)}
        commit={(text) => change(grammar.write({ ...phrase, value: text }))}
      />
    </>
  );
}
