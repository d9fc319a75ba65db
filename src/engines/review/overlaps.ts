import { Encoding } from '../../encoding/encoding.ts';
import { unroll } from '../../encoding/solvers.ts';
import { sourceOf, timelineOf } from '../../encoding/timeline.ts';
import { Unrolling } from '../../encoding/unrolling.ts';
import { contestOf } from '../../model/contests.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { nodesOf } from '../../model/expr.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Rule } from '../../model/model.ts';
import { describeValue } from '../../model/queries.ts';
import { listOf, quoted } from '../../model/wording.ts';
import { type Poll, unlessLimited } from '../../solvers/limit.ts';
import type { Lit } from '../../solvers/sat/literal.ts';

const MAX_CONFLICTS = 5_000;

/** Warns of each transition that can be enabled together with an earlier one of its machine, since the system then chooses. */
export function findOverlaps(encoding: Encoding, poll: Poll): Diagnostic[] {
  const { model } = encoding;
  const own = model.rules
    .slice(0, sourceOf(model).rules.length)
    .filter(({ transition }) => transition?.arrow);
  const contests = groupBy(own, contestOf);
  const pairs = contests.flatMap((rules) =>
    rules.flatMap((rule, i) =>
      rules
        .slice(0, i)
        .flatMap((earlier) =>
          mayCompete(earlier, rule, rule.action === timelineOf(model)?.happenings.fire)
            ? [[earlier, rule]]
            : [],
        ),
    ),
  );
  if (pairs.length === 0) return [];

  const solver = unroll(encoding, poll, MAX_CONFLICTS);
  const found = new Map<number, Diagnostic>();
  unlessLimited(() => {
    for (const [earlier, rule] of pairs) {
      const known = found.get(rule.span.start);
      if (known?.related!.includes(earlier.span)) continue;
      const action = rule.action!;
      const facts = [
        solver.isStateAt(0),
        solver.at(0, encoding.withinBounds(encoding.layout.parameters[action])),
        solver.at(0, encoding.allHold([...earlier.guards, ...rule.guards], action)),
      ];
      if (!solver.isPossible(facts)) continue;
      known?.related!.push(earlier.span);
      if (known) continue;
      const message =
        `${quoted(rule.name)} and ${quoted(earlier.name)} can both be enabled${exampleOf(solver, facts, [earlier, rule])}, ` +
        'and then the system chooses. Narrow a guard, or make it an ‘ordered machine’.';
      found.set(rule.span.start, { ...warning('overlap', rule.span, message), related: [earlier.span] });
    }
  });
  return [...found.values()];
}

/** Of two that wait for different times, one has fired before the other is due. */
function mayCompete(a: Rule, b: Rule, firesByItself: boolean): boolean {
  const waitOf = ({ deadlines = [] }: Rule): string => deadlines.map(({ due }) => due).join();
  return a.transition!.index !== b.transition!.index && (waitOf(a) === waitOf(b) || !firesByItself);
}

function exampleOf(solver: Unrolling, facts: Lit[], rules: readonly Rule[]): string {
  const { model, layout } = solver.encoding;
  const action = rules[0].action!;
  const written = rules.flatMap((rule) => sourceOf(model).rules[model.rules.indexOf(rule)].guards.slice(1));
  const slots = nodesOf(written.map(({ expr }) => expr)).flatMap((node) => {
    if (node.kind === 'argument') {
      return {
        slot: model.actions[action].parameters[node.index],
        field: layout.parameters[action][node.index],
      };
    }
    const isUsers = node.kind === 'variable' && model.variables[node.id].role !== 'bookkeeping';
    return isUsers ? { slot: model.variables[node.id], field: layout.current[node.id] } : [];
  });
  const distinct = [...new Map(slots.map((each) => [each.slot, each])).values()];
  const codes = solver.choose(
    facts,
    0,
    distinct.map(({ field }) => field),
  );
  const values = distinct.map(({ slot }, i) => describeValue(slot, codes[i]));
  return values.length > 0 ? `, for example when ${listOf(values)}` : '';
}
