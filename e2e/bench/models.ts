import { readFileSync } from 'node:fs';
import { seeded } from '../../src/engines/testing/seeded.ts';

// Generated models, each hard in its own way.

export const range = (length) => Array.from({ length }, (_, index) => index);

/** A ring of states with random shortcuts, three transitions from each. */
export function largeMachine(states) {
  const { below } = seeded(states);
  const transitions = range(states).flatMap((from) =>
    ['A', 'B', 'C'].map(
      (event, i) =>
        `  S${from} -> S${i === 0 ? (from + 1) % states : below(states)} on ${event} do last := ${below(10)}`,
    ),
  );
  const names = range(states)
    .slice(1)
    .map((i) => `  state S${i}`);
  return [
    'output last: 0..9',
    'init last == 0',
    'event A',
    'event B',
    'event C',
    'machine M {',
    '  initial state S0',
    ...names,
    ...transitions,
    '}',
    `goal Far: M == S${states - 1}`,
  ].join('\n');
}

export function counter(limit) {
  return `output n: 0..${limit}\ninit n == 0\noperation Up { requires n < ${limit}  do n := n + 1 }\ngoal Top: n == ${limit}`;
}

/** The towers of Hanoi: 3^discs states, and a goal 2^discs - 1 moves away. */
export function hanoi(discs) {
  const moves = range(discs).map((disc) => {
    const free = range(disc).map((smaller) => ` && peg[${smaller}] != peg[${disc}] && peg[${smaller}] != to`);
    return `operation Move${disc}(to: 0..2) { requires to != peg[${disc}]${free.join('')}  do peg[${disc}] := to }`;
  });
  return [
    `output peg: (0..2)[${discs}]`,
    `init all i in 0..${discs - 1}: peg[i] == 0`,
    ...moves,
    `goal Moved: all i in 0..${discs - 1}: peg[i] == 2`,
  ].join('\n');
}

/** Stages that hand an item on, all on one tick. */
export function pipeline(stages) {
  const parts = range(stages).map(
    (i) => `part s${i} = Stage(${i === 0 ? 'feed' : `s${i - 1}.Cell == Done`})`,
  );
  return `input feed: bool default false
component Stage(ready) {
  input stall: bool default false
  machine Cell {
    initial state Idle
    state Busy, Done
    Idle -> Busy when ready
    Busy -> Done when !stall
    Done -> Idle
  }
}
${parts.join('\n')}
output delivered: bool
constraint delivered == (s${stages - 1}.Cell == Done)
goal Delivered: delivered`;
}

/** Every dose may fall short, and nobody sees the level. */
export function dosing(target) {
  return `var level: 0..${target + 200}
init level == 0
operation Dose(units: 1..100) {
  requires level <= ${target + 100}
  ensures level + units - 2 <= level' && level' <= level + units && level' >= level
}
goal OnTarget: ${target} <= level && level <= ${target + target / 30}`;
}

/** A hidden number that is found by halving. */
export function guessing(limit) {
  return `frozen var secret: 0..${limit}
output hint: {none, lower, higher, right}
init hint == none
operation Guess(n: 0..${limit}) { do hint := n == secret ? right : secret < n ? lower : higher }
goal Found: hint == right`;
}

export function factoring(product) {
  return `output open: bool
init !open
operation Unlock(a, b: 2..65535) { requires a * b == ${product}  do open := true }
goal Opened: open`;
}

/** Tanks that each drain into the next. */
export function cascade(tanks) {
  const parts = range(tanks).map((i) => `part t${i} = Tank(${i === 0 ? 'supply' : `t${i - 1}.outflow`})`);
  const last = `t${tanks - 1}`;
  const component = readFileSync('src/examples/cascade.tell', 'utf8').replace(/^part [^]*/m, '');
  return [component, ...parts, `goal Settled: ${last}.amount > 0 && ${last}.net == 0`].join('\n');
}

export function stockChain(stocks) {
  const variables = range(stocks).map(
    (
      i,
    ) => `<stock name="s${i}"><eqn>1</eqn>${i > 0 ? `<inflow>f${i - 1}</inflow>` : ''}<outflow>f${i}</outflow></stock>
<flow name="f${i}"><eqn>s${i} * k${i}</eqn></flow><aux name="k${i}"><eqn>0.${i + 1}</eqn></aux>`,
  );
  return `<xmile version="1.0"><model><variables>${variables.join('\n')}</variables></model></xmile>`;
}
