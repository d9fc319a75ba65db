import type { Analysis } from '../../language/analyse.ts';
import { sourceOf } from '../../language/edits/text.ts';
import { problem } from '../../language/problem.ts';
import {
  type DeclarationOf,
  joinPath,
  type Node,
  type StateList,
  type Transition,
} from '../../language/syntax/tree.ts';
import { locator } from '../locator.ts';
import { oneLine } from './chart.ts';

// The machines of a model as every diagram format needs them.

export interface Box {
  /** Safe in any format, and unique in the drawing. */
  id: string;
  name: string;
  isInitial: boolean;
  /** Its history, entry and exit. */
  details: string[];
  children: Box[];
}

export interface Link {
  source: Box;
  target: Box;
  /** Passes each of the user's texts through `escape`. */
  label: (escape: (text: string) => string) => string;
}

/** A machine is drawn as the box around its states. */
export interface DrawnMachine extends Box {
  links: Link[];
}

type TextOf = (node: Node) => string;

export function drawnMachines({ context, files, entry }: Analysis): DrawnMachine[] {
  const textOf: TextOf = (node) =>
    oneLine(
      sourceOf(
        files.find(({ path }) => path === node.span.file)!,
        node,
      ),
    );
  let count = 0;
  const nextId = (): string => `s${++count}`;

  function draw(syntax: DeclarationOf<'machine'>, name: string, id: string): DrawnMachine {
    const boxes = new Map<string, Box>();
    const boxesOf = (lists: readonly StateList[]): Box[] =>
      lists.flatMap((list) =>
        list.names.map(({ text }) => {
          const box = { id: nextId(), name: text, isInitial: list.initial, details: detailsOf(list, textOf) };
          boxes.set(text, { ...box, children: boxesOf(list.body?.states ?? []) });
          return boxes.get(text)!;
        }),
      );
    const children = boxesOf(syntax.states);
    const links = syntax.transitions.flatMap((transition) =>
      transition.sources.map(({ text }): Link => ({
        source: boxes.get(text)!,
        target: boxes.get(transition.target.text)!,
        label: (escape) => labelOf(transition, context.timing === 'clocked', textOf, escape),
      })),
    );
    return { id, name, isInitial: false, details: [], children, links };
  }

  const machines = context.items.flatMap(({ syntax, scope }, index) =>
    syntax.kind === 'machine' ? draw(syntax, scope.prefix + syntax.name.text, `m${index}`) : [],
  );
  if (machines.length === 0) {
    throw problem('diagram', locator(entry)(0), 'This model has no state machine to draw.');
  }
  return machines;
}

function detailsOf({ body }: StateList, textOf: TextOf): string[] {
  if (!body) return [];
  const clauses = (['entry', 'exit'] as const).flatMap((moment) =>
    body[moment].length > 0 ? `${moment} / ${body[moment].map(textOf).join(', ')}` : [],
  );
  return body.history ? ['history', ...clauses] : clauses;
}

function labelOf(
  transition: Transition,
  isClocked: boolean,
  textOf: TextOf,
  escape: (text: string) => string,
): string {
  const { event, after, guard, held, assignments, ensures } = transition;
  const effects = [...assignments, ...ensures].map(textOf).join(', ');
  const trigger = [
    event && escape(joinPath(event).text),
    after && `after ${escape(textOf(after))}`,
    guard && `[${escape(textOf(guard))}]`,
    held && `for ${escape(textOf(held))}`,
  ].filter(Boolean);
  const head = trigger.join(' ') || (isClocked ? 'tick' : '[true]');
  return effects ? `${head} / ${escape(effects)}` : head;
}
