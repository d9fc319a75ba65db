import type { Encoding } from '../../encoding/encoding.ts';
import { unroll } from '../../encoding/solvers.ts';
import { isTimed, sourceOf } from '../../encoding/timeline.ts';
import type { Unrolling } from '../../encoding/unrolling.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { asAssignment, conjunctsIn, type Expr, nodesOf, primedIn, variablesIn } from '../../model/expr.ts';
import type { Rule } from '../../model/model.ts';
import { describeValue } from '../../model/queries.ts';
import { sizeOf } from '../../model/types.ts';
import { listOf, quoted } from '../../model/wording.ts';
import { type Poll, unlessLimited } from '../../solvers/limit.ts';
import type { Lit } from '../../solvers/sat/index.ts';

const MAX_CONFLICTS = 5_000;

/** The ends of an unbounded integer. */
const FAR = Number.MAX_SAFE_INTEGER;

/** Two copies of a state are compared. The time between them is left out, so that they are independent. */
const [ONE, OTHER] = [0, 2];

/** Warns of values that the model leaves to the system's choice, which is often an oversight. */
export function findOpenValues(encoding: Encoding, poll: Poll): Diagnostic[] {
  const solver = unroll(encoding, poll, MAX_CONFLICTS);
  const found: Diagnostic[] = [];
  unlessLimited(() => {
    found.push(...openDerived(solver));
    // A step in real time leaves directions open by its nature.
    for (const rule of isTimed(encoding.model)
      ? []
      : encoding.model.rules.slice(0, sourceOf(encoding.model).rules.length)) {
      found.push(...openPrimed(solver, rule));
    }
  });
  return found;
}

function* openDerived(solver: Unrolling): Generator<Diagnostic> {
  const { encoding } = solver;
  const { model, layout, ids } = encoding;
  if (ids.derived.length === 0) return;
  const alike = solver.agreeing(ONE, OTHER, encoding.fieldsOf('stored', 'uncontrolled', 'input'));
  const warned = new Set<string>();
  for (const id of ids.derived) {
    const { name, base, span } = model.variables[id];
    if (warned.has(base)) continue;
    const facts = [
      solver.isStateAt(ONE),
      solver.isStateAt(OTHER),
      alike,
      solver.disagreeing(ONE, OTHER, layout.current[id]),
    ];
    if (!solver.isPossible(facts)) continue;
    warned.add(base);
    const about = model.constraints.map(({ expr }) => expr).filter((expr) => variablesIn([expr]).has(id));
    const message =
      about.length === 0
        ? `Nothing sets ${quoted(name)}: no step writes it and no constraint mentions it, so it may take any value in each state. One that never changes is ‘frozen’.`
        : `The constraints leave ${quoted(name)} open${exampleIn(solver, facts, about, id)}.`;
    yield warning('open-derived', span, message);
  }
}

/** A primed variable counts as open where both ends of its type are outcomes of the same call. */
function* openPrimed(solver: Unrolling, rule: Rule): Generator<Diagnostic> {
  const { encoding } = solver;
  const { model, layout } = encoding;
  const loose = rule.effects.filter(({ expr }) => !conjunctsIn(expr).every(asAssignment));
  for (const id of new Set(loose.flatMap(({ expr }) => primedIn(expr)))) {
    const { name, type, result } = model.variables[id];
    // A call that is refused need not give every result.
    if (sizeOf(type) === 1 || (result && rule.refusals)) continue;
    const { permitted, effect, taken } = encoding.call(rule.action!);
    const endsAt = (time: number, code: number): Lit[] => [
      ...[permitted, effect, taken.get(rule)!].map((wire) => solver.at(time, wire)),
      ...solver.having(time, [layout.next[id]], [code]),
      solver.isStateAt(time),
    ];
    const alike = solver.agreeing(ONE, OTHER, [
      ...layout.current,
      ...layout.parameters[rule.action!],
      ...layout.selectors,
    ]);
    const { min, max } = layout.next[id];
    const facts = [alike, ...endsAt(ONE, Math.max(min, -FAR)), ...endsAt(OTHER, Math.min(max, FAR))];
    if (!solver.isPossible(facts)) continue;
    const about = loose.filter(({ expr }) => primedIn(expr).includes(id));
    const example = exampleIn(
      solver,
      facts,
      about.map(({ expr }) => expr),
    );
    yield warning(
      'open-primed',
      about[0].span,
      `${quoted(rule.name)} leaves ${quoted(`${name}'`)} open${example}.`,
    );
    return;
  }
}

function exampleIn(solver: Unrolling, facts: Lit[], exprs: Expr[], except?: number): string {
  const { model, layout } = solver.encoding;
  const read = nodesOf(exprs).flatMap((node) =>
    node.kind === 'variable' && !node.next && node.id !== except ? [node.id] : [],
  );
  const ids = [...new Set(read)].filter((id) => model.variables[id].role !== 'bookkeeping');
  const codes = solver.choose(
    facts,
    ONE,
    ids.map((id) => layout.current[id]),
  );
  return ids.length === 0
    ? ''
    : `, for example when ${listOf(ids.map((id, i) => describeValue(model.variables[id], codes[i])))}`;
}
