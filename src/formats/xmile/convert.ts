import { print } from '../../language/printer/print.ts';
import { problem } from '../../language/problem.ts';
import { writeName } from '../../language/syntax/lexer.ts';
import { parse } from '../../language/syntax/parse.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import { headingOf, rejectTooLong, unlessRefused } from '../conversion.ts';
import type { Conversion } from '../importers.ts';
import { Names } from './names.ts';
import { readSystem } from './read.ts';
import { deriveSigns } from './signs.ts';
import type { Variable } from './system.ts';
import { Translation } from './translate.ts';
import { readXml } from './xml.ts';

export function convertXmile(source: SourceFile): Conversion {
  return unlessRefused(() => convert(source));
}

function convert(source: SourceFile): Conversion {
  const root = readXml(source);
  const names = new Names();
  const { system, warnings: omissions } = readSystem(root, names);
  if (system.variables.length === 0) {
    const { diagnostic } = problem('xmile', root.span, 'There is no stock, flow or auxiliary to import.');
    return { diagnostics: [diagnostic!, ...omissions] };
  }
  const { quantities, warnings, hasJumps } = new Translation(system, deriveSigns(system), names);
  const blocks = [
    [headingOf(source)],
    omissions.map(({ span, message }) => `// Line ${span.line}: ${message}`),
    ...quantities.map((quantity) => quantity.lines()),
    hasJumps ? jumpsBy(writeName(names.claim('jump'))) : [],
    layoutOf(system.variables),
  ];
  const text = blocks.map((lines) => lines.join('\n')).join('\n\n');
  rejectTooLong(source, text);
  // A model that several modules use would repeat what is said of it as a whole.
  const distinct = new Map(
    [...omissions, ...warnings].map((each) => [`${each.span.start} ${each.message}`, each]),
  );
  return {
    text: print(parse({ path: source.path, text })),
    diagnostics: [...distinct.values()].sort((a, b) => a.span.start - b.span.start),
  };
}

/** Quantities are continuous except across a jump, so something has to be there to cause one. */
function jumpsBy(name: string): string[] {
  return [
    '// Flips whenever something that has no clear sign jumps. Simulate with jumps allowed to see those.',
    `uncontrolled ${name}: bool`,
    `init !${name}`,
  ];
}

function layoutOf(variables: readonly Variable[]): string[] {
  const lines = variables.flatMap(({ name, position }) =>
    position ? [`${writeName(name)} at (${position.x}, ${position.y})`] : [],
  );
  return lines.length > 0 ? ['layout {', ...lines, '}'] : [];
}
