import type { Branch } from '../engines/faults/telling.ts';
import type { Model } from '../model/model.ts';
import { idsWithRole } from '../model/queries.ts';
import { type Bounds, boundsOf, type Codes, includes, sizeOf, valueOf } from '../model/types.ts';

// A strategy of one step as a shared BDD: what to set, as a function of what is seen.

/** To a node, or to a leaf. A complemented arc turns the answer round. */
export interface Arc {
  to: number | boolean;
  isComplemented: boolean;
}

/** It asks whether a variable is above a code. */
export interface Question {
  variable: number;
  above: number;
  yes: Arc;
  no: Arc;
}

export interface StrategyBdd {
  questions: Question[];
  /** Each says whether an input is to have a code. The one code of an input that has no root is its value otherwise. */
  roots: { variable: number; code: number; arc: Arc }[];
}

function givenOf({ steps: [step] }: Branch, variable: number): Codes {
  return step.readings.find((reading) => reading.variable === variable)!.wanted;
}

/** The branch for what is seen, by variable. */
export function branchFor(branches: readonly Branch[], seen: ReadonlyMap<number, number>): number {
  return branches.findIndex((branch) =>
    [...seen].every(([variable, code]) => includes(givenOf(branch, variable), code)),
  );
}

export function strategyBdd(
  model: Model,
  branches: readonly Branch[],
  usesComplements: boolean,
): StrategyBdd {
  const seenIds = idsWithRole(model, 'uncontrolled');
  const questions: Question[] = [];
  const positions = new Map<string, number>();
  const turned = (arc: Arc): Arc => ({ ...arc, isComplemented: !arc.isComplemented });
  const leaf = (value: boolean): Arc =>
    usesComplements ? { to: true, isComplemented: !value } : { to: value, isComplemented: false };

  function ask(question: Question): Arc {
    if (question.yes.isComplemented) {
      return turned(ask({ ...question, yes: turned(question.yes), no: turned(question.no) }));
    }
    const key = JSON.stringify(question);
    if (!positions.has(key)) positions.set(key, questions.push(question) - 1);
    return { to: positions.get(key)!, isComplemented: false };
  }

  /** Values that no branch is for cannot occur, and go with their neighbours. */
  function arcFor(open: readonly Branch[], level: number, answerOf: (branch: Branch) => boolean): Arc {
    const answer = answerOf(open[0]);
    if (level === seenIds.length || open.every((branch) => answerOf(branch) === answer)) return leaf(answer);
    const variable = seenIds[level];
    const pieces = startsOf(open.map((branch) => givenOf(branch, variable))).flatMap((start) => {
      const fitting = open.filter((branch) => includes(givenOf(branch, variable), start));
      return fitting.length > 0 ? { start, arc: arcFor(fitting, level + 1, answerOf) } : [];
    });
    const distinct = pieces.filter(
      ({ arc }, i) => i === 0 || JSON.stringify(arc) !== JSON.stringify(pieces[i - 1].arc),
    );
    return distinct
      .slice(1)
      .reduce((no, { start, arc }) => ask({ variable, above: start - 1, yes: arc, no }), distinct[0].arc);
  }

  const roots = idsWithRole(model, 'input').flatMap((variable) => {
    const codeOf = ({ steps: [step] }: Branch): number => step.state[variable];
    const codes = [...new Set(branches.map(codeOf))].sort((a, b) => b - a);
    return codes.slice(0, Math.max(1, codes.length - 1)).map((code) => ({
      variable,
      code,
      arc: arcFor(branches, 0, (branch) => codeOf(branch) === code),
    }));
  });
  return { questions, roots };
}

/** Every code at which one of the sets begins, or has just ended. */
function startsOf(sets: readonly Codes[]): number[] {
  const runs = sets.flatMap((codes): Bounds[] =>
    Array.isArray(codes) ? codes.map((code) => ({ min: code, max: code })) : [codes],
  );
  return [...new Set(runs.flatMap(({ min, max }) => [min, max + 1]))]
    .filter((code) => code < Infinity)
    .sort((a, b) => a - b);
}

/** A variable with two values is asked for its value. */
export function describeQuestion(
  { variables }: Model,
  { variable, above }: Question,
): Record<'text' | 'yes' | 'no', string> {
  const { name, type } = variables[variable];
  const { min, max } = boundsOf(type);
  if (sizeOf(type) === 2) {
    return { text: name, yes: String(valueOf(type, max)), no: String(valueOf(type, min)) };
  }
  return { text: `${name} > ${valueOf(type, above)}`, yes: 'yes', no: 'no' };
}
