import { lower } from '../../encoding/lower.ts';
import { idsWithRole } from '../../model/queries.ts';
import { Explorer } from '../qualitative/explorer.ts';
import { isTrueIn, prospectOf } from '../qualitative/prospects.ts';

// Discrimination in real time by brute force, over the states that the SAT solver lists. It knows discrete inputs,
// calls without arguments and saturating quantities, and no environment.

const MANY = 10_000;

/** A model with every state written out. */
function writtenOut(source) {
  const explorer = new Explorer(lower(source), () => {});
  const { timeline } = explorer;
  const valuesOf = (role, { state }) => idsWithRole(source, role).map((id) => state[id]);
  const nodes = new Map();
  function nodeOf(situation) {
    const key = `${situation.key} ${situation.state[timeline.isRested]}`;
    if (nodes.has(key)) return nodes.get(key);
    const isUrgent = isTrueIn(explorer, situation, timeline.isUrgent);
    const { successors, ending } = prospectOf(explorer, situation, MANY, true);
    const node = {
      id: nodes.size,
      sight: isUrgent ? undefined : valuesOf('output', situation).join(),
      inputs: valuesOf('input', situation).join(),
      rests: ending === 'quiescent',
      isReady: !isUrgent && situation.state[timeline.isRested] === 1,
      jumps: new Map(),
    };
    nodes.set(key, node);
    node.next = successors.map(nodeOf);
    for (const action of node.isReady ? [...source.actions.keys(), timeline.happenings.change] : []) {
      for (const landing of explorer.successors(situation, action, MANY)) {
        const move = source.actions[action]?.name ?? `set ${valuesOf('input', landing).join()}`;
        node.jumps.set(move, [...(node.jumps.get(move) ?? []), nodeOf(landing)]);
      }
    }
    return node;
  }
  const first = explorer.first(MANY).map(nodeOf);
  let alive = new Set(nodes.values());
  for (let size; size !== alive.size;) {
    size = alive.size;
    alive = new Set([...alive].filter(({ rests, next }) => rests || next.some((each) => alive.has(each))));
  }
  for (const node of nodes.values()) node.isAlive = alive.has(node);
  return first;
}

function closure(nodes, goesOn) {
  const reached = new Set(nodes.filter(({ isAlive }) => isAlive));
  for (const node of reached) {
    for (const next of node.next) if (next.isAlive && goesOn(node, next)) reached.add(next);
  }
  return [...reached];
}

/** By what is read first from these states on: the states that can follow while that lasts. */
function bySight(nodes) {
  const read = closure(nodes, (node) => node.sight === undefined).filter(({ sight }) => sight !== undefined);
  const lasting = (sight) =>
    closure(
      read.filter((node) => node.sight === sight),
      (_, next) => (next.sight ?? sight) === sight,
    );
  return new Map(read.map(({ sight }) => [sight, lasting(sight)]));
}

function afterWaiting(belief) {
  const outcomes = bySight(belief.flatMap(({ next }) => next).filter((node) => !belief.includes(node)));
  const staysFor = (steps, nodes) =>
    nodes.some(({ rests }) => rests) ||
    (nodes.length > 0 &&
      (steps === 0 ||
        staysFor(
          steps - 1,
          belief.filter((each) => nodes.some(({ next }) => next.includes(each))),
        )));
  return staysFor(belief.length, belief) ? outcomes.set('rest', []) : outcomes;
}

/** What the tester can do, each with the pairs of beliefs that it leads to. A missing belief is a model ruled out. */
function optionsOf([own, theirs]) {
  const paired = (a, b, hasMoved) =>
    [...new Set([...a.keys(), ...b.keys()])].map((sight) => ({
      sight,
      hasMoved,
      pair: [a.get(sight), b.get(sight)],
    }));
  const waiting = paired(afterWaiting(own), afterWaiting(theirs), false);
  const hurried = [own, theirs].flatMap((belief) => {
    const unready = belief.filter(({ isReady, sight }) => !isReady && sight !== undefined);
    return [...bySight(unready.flatMap(({ next }) => next)).keys()].filter(
      (sight) => sight !== belief[0].sight,
    );
  });
  const [ready, alsoReady] = [own, theirs].map((belief) => belief.filter(({ isReady }) => isReady));
  const moves = [...(ready[0]?.jumps.keys() ?? [])].filter((move) =>
    ready.every(({ jumps }) => jumps.has(move)),
  );
  const jumping = moves.flatMap((move) => {
    const [a, b] = [ready, alsoReady].map((nodes) =>
      bySight(nodes.flatMap((node) => node.jumps.get(move) ?? node)),
    );
    const early = waiting.filter(({ sight }) => hurried.includes(sight));
    return a.size > 0 && b.size > 0 ? { move, outcomes: [...paired(a, b, true), ...early] } : [];
  });
  return [{ outcomes: waiting }, ...jumping];
}

/** The fewest jumps, up to the most, for each kind of test. Infinity stands for more. */
export function fewestJumpsToTell(model, rival, most) {
  const firsts = [model, rival].map(writtenOut);
  const starts = [...new Set(firsts[0].map(({ inputs }) => inputs))].flatMap((start) => {
    const [a, b] = firsts.map((first) => bySight(first.filter(({ inputs }) => inputs === start)));
    const pairs = [...new Set([...a.keys(), ...b.keys()])].map((sight) => [a.get(sight), b.get(sight)]);
    return a.size > 0 && b.size > 0 ? [pairs] : [];
  });
  const keyOf = (pair) => pair.map((belief) => belief.map(({ id }) => id).sort()).join('|');

  /** Each of the `moves` is one that must come next, or undefined for any. */
  function search(pair, moves, isSure, above = []) {
    const [own, theirs] = pair;
    if (!own || !theirs) return true;
    if (own.length === 0 || above.includes(keyOf(pair))) return false;
    return optionsOf(pair)
      .filter(({ move }) => !move || (moves.length > 0 && (moves[0] ?? move) === move))
      .some(({ outcomes }) =>
        outcomes[isSure ? 'every' : 'some']((each) =>
          each.hasMoved
            ? search(each.pair, moves.slice(1), isSure)
            : search(each.pair, moves, isSure, [...above, keyOf(pair)]),
        ),
      );
  }
  const tells = (moves, isSure) =>
    starts.some((pairs) => pairs[isSure ? 'every' : 'some']((pair) => search(pair, moves, isSure)));

  const all = [
    ...model.actions.map(({ name }) => name),
    ...new Set(firsts[0].map(({ inputs }) => `set ${inputs}`)),
  ];
  const sequences = (length) =>
    length === 0 ? [[]] : sequences(length - 1).flatMap((moves) => all.map((move) => [...moves, move]));
  const fewest = (works) => [...Array(most + 1).keys()].find(works) ?? Infinity;
  return {
    definite: fewest((jumps) => sequences(jumps).some((moves) => tells(moves, true))),
    strategy: fewest((jumps) => tells(Array(jumps).fill(undefined), true)),
    possible: fewest((jumps) => tells(Array(jumps).fill(undefined), false)),
  };
}
