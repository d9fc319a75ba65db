import type { MachineSyntax } from '../../language/edits/machines.ts';
import type { Diagnostic, Span } from '../../model/diagnostic.ts';
import type { Diagram } from './diagram.ts';
import { arrowId } from './machine-diagram.ts';

/** Puts each warning of an overlap on both transitions: on their arrows from the states that they both leave. */
export function withOverlapFlags(
  diagram: Diagram,
  { transitions }: MachineSyntax,
  problems: readonly Diagnostic[],
): Diagram {
  const indexAt = ({ file, start }: Span): number =>
    transitions.findIndex(({ span }) => span.file === file && span.start === start);
  const warnings = new Map<string, string[]>();
  for (const { span, related = [], message } of problems.filter(({ code }) => code === 'overlap')) {
    const pair = [span, ...related].map(indexAt);
    if (pair.includes(-1)) continue;
    const [own, ...others] = pair.map((index) => transitions[index].sources.map(({ text }) => text));
    const shared = own.filter((source) => others.every((sources) => sources.includes(source)));
    for (const id of pair.flatMap((index) => shared.map((source) => arrowId(index, source)))) {
      warnings.set(id, [...(warnings.get(id) ?? []), message]);
    }
  }
  if (warnings.size === 0) return diagram;
  return {
    ...diagram,
    edges: diagram.edges.map((edge) => ({ ...edge, warning: warnings.get(edge.id)?.join('\n') })),
  };
}
