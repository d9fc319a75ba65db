const DIAGRAMS: [extension: string, opening: RegExp][] = [
  ['mmd', /^[ \t]*stateDiagram(-v2)?[ \t;]*$/im],
  ['puml', /^[ \t]*@startuml\b/im],
  ['dot', /^[ \t]*(strict )?digraph\b/im],
];

/** Pasted text has no file name to say what it is. Gives one that its importer takes, if it looks like a model. */
export function nameForPasted(text: string): string | undefined {
  const diagram = DIAGRAMS.find(([, opening]) => opening.test(text));
  if (diagram) return `pasted.${diagram[0]}`;
  const rows = text.split(/[\r\n]+/).filter((line) => /\S[\t,;|]/.test(line) || / \|/.test(line));
  return rows.length > 1 ? 'pasted.csv' : undefined;
}
