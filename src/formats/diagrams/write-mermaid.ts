import type { Box, DrawnMachine } from './drawing.ts';
import { indented } from './indented.ts';

/** Whatever Mermaid could take for syntax, Markdown or HTML. A comparison between spaces is harmless, and reads better. */
const SPECIAL =
  /[#;:"`%{}[\]\\/*~$]|<(?![ =])|(?<! )>|&(?=#|\w)|(?<![\p{L}\d])_|_(?![\p{L}\d])|(?<=direction)\s/giu;

function escape(text: string): string {
  // Mermaid takes a single colon inside a label.
  return text.replace(SPECIAL, (character, at: number) =>
    text.startsWith(' := ', at - 1) ? character : `#${character.codePointAt(0)};`,
  );
}

export function writeMermaid(machines: readonly DrawnMachine[]): string {
  const [only, another] = machines;
  const regions = machines.flatMap((machine, i) => [
    ...(i > 0 ? ['--'] : []),
    ...braced(machine, machineLines(machine)),
  ]);
  const lines = another ? braced({ id: 'model', name: 'Machines' }, regions) : machineLines(only);
  return ['stateDiagram-v2', ...indented(lines), ''].join('\n');
}

function machineLines(machine: DrawnMachine): string[] {
  const arrows = machine.links.map(
    ({ source, target, label }) => `${source.id} --> ${target.id} : ${label(escape)}`,
  );
  return [...linesInside(machine), ...arrows];
}

function linesInside({ children }: Box): string[] {
  const starts = children.filter(({ isInitial }) => isInitial).map(({ id }) => `[*] --> ${id}`);
  return [...children.flatMap(stateLines), ...starts];
}

function stateLines(box: Box): string[] {
  const { id, children } = box;
  const details = box.details.map((detail) =>
    detail
      .split(/(?<=^\w+) \/ /)
      .map(escape)
      .join(' / '),
  );
  if (children.length === 0) return [declarationOf(box), ...details.map((detail) => `${id} : ${detail}`)];
  // Mermaid allows no description on a state that holds others.
  const note = details.length > 0 ? [`note right of ${id}`, ...indented(details), 'end note'] : [];
  return [...braced(box, linesInside(box)), ...note];
}

function declarationOf({ id, name }: Pick<Box, 'id' | 'name'>): string {
  return `state "${escape(name)}" as ${id}`;
}

function braced(box: Pick<Box, 'id' | 'name'>, lines: readonly string[]): string[] {
  return [`${declarationOf(box)} {`, ...indented(lines), '}'];
}
