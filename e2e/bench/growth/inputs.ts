import { seeded } from '../../../src/engines/testing/seeded.ts';
import { range } from '../models.ts';

// Inputs whose size is a number, and for which the work should be in proportion to it.

/** Its only run has so many steps, and no call is like the one before. */
export function climb(steps: number): string {
  return `output height: 0..${steps}
init height == 0
operation Up(hold: 0..3) { requires height < ${steps} && hold == height % 4  do height := height + 1 }`;
}

export const climbWithGoal = (steps: number) => `${climb(steps)}\ngoal Top: height == ${steps}`;

export function climbWithKeptTest(steps: number): string {
  const calls = range(steps).map((i) => `  call Up(${i % 4}) expect height == ${i + 1}`);
  return [climb(steps), 'test Climb {', '  start', ...calls, '}'].join('\n');
}

/** A system that gets no higher than this. */
export const climbAdapter = (top: number) => `export class Adapter {
  setup() { this.height = 0; }
  up() { if (this.height < ${top}) this.height++; }
  readHeight() { return this.height; }
}`;

export function smvClimb(steps: number): string {
  return `MODULE main
VAR height : 0..${steps};
ASSIGN init(height) := 0; next(height) := height < ${steps} ? height + 1 : height;
INVARSPEC height < ${steps}`;
}

export function smvClimbTrace(steps: number): string {
  return range(steps + 1)
    .map((i) => `-> State: 1.${i + 1} <-\n  height = ${i}`)
    .join('\n');
}

export function smvClimbXml(steps: number): string {
  const node = (i) => `<node><state id="${i + 1}"><value variable="height">${i}</value></state></node>`;
  return `<counter-example type="0" id="1" desc="">${range(steps + 1)
    .map(node)
    .join('\n')}</counter-example>`;
}

export function smvShiftRegister(cells: number): string {
  const cell = (i) =>
    `VAR s${i} : boolean; ASSIGN init(s${i}) := FALSE; next(s${i}) := ${i ? `s${i - 1}` : 'TRUE'};`;
  return ['MODULE main', ...range(cells).map(cell), `INVARSPEC s${cells - 1}`].join('\n');
}

/** Each has two cases. */
export function operations(count: number): string {
  const operation = (i) => `operation Set${i}(to: 0..9) { do level := to > ${i % 9} ? 1 : 0 }`;
  return ['output level: 0..1', 'init level == 0', ...range(count).map(operation)].join('\n');
}

/** True: whatever the first block is, the second can copy it. */
export function copyingFormula(pairs: number): string {
  const block = (first) =>
    range(pairs)
      .map((i) => first + i)
      .join(' ');
  const clauses = range(pairs).flatMap((i) => [
    `${i + 1} -${pairs + i + 1} 0`,
    `-${i + 1} ${pairs + i + 1} 0`,
  ]);
  return [
    `p cnf ${2 * pairs} ${2 * pairs}`,
    `a ${block(1)} 0`,
    `e ${block(pairs + 1)} 0`,
    ...clauses,
    '',
  ].join('\n');
}

/** A ring of states on the event `a`, and a random shortcut from each on `b`. */
function arrows(states: number) {
  const { below } = seeded(1);
  return range(states).flatMap((from) => [
    { from, to: (from + 1) % states, event: 'a' },
    { from, to: below(states), event: 'b' },
  ]);
}

const lines =
  (first: string[], arrow, last: string[] = []) =>
  (states: number) =>
    [...first, ...arrows(states).map(arrow), ...last].join('\n');

const chartArrow = ({ from, to, event }) => `s${from} --> s${to} : ${event}`;

export const mermaid = lines(['stateDiagram-v2', '[*] --> s0'], chartArrow);

export const plantUml = lines(['@startuml', '[*] --> s0'], chartArrow, ['@enduml']);

export const stateTable = lines(
  ['State,Event,Next state'],
  ({ from, to, event }) => `s${from},${event},s${to}`,
);

export const mealyDot = lines(
  ['digraph g {', '__start0 -> s0;'],
  ({ from, to, event }) => `s${from} -> s${to} [label="${event}/o${to % 9}"];`,
  ['}'],
);

export function graphWalkerJson(states: number): string {
  const vertices = range(states).map((i) => ({ id: `s${i}`, name: `s${i}` }));
  const edges = arrows(states).map(({ from, to, event }, i) => ({
    id: `e${i}`,
    name: event,
    sourceVertexId: `s${from}`,
    targetVertexId: `s${to}`,
  }));
  return JSON.stringify({ models: [{ name: 'M', startElementId: 's0', vertices, edges }] });
}

export function graphMl(states: number): string {
  const node = (id) =>
    `<node id="${id}"><data><y:ShapeNode><y:NodeLabel>${id}</y:NodeLabel></y:ShapeNode></data></node>`;
  const edge = (from, to, event) =>
    `<edge source="${from}" target="${to}"><data><y:PolyLineEdge><y:EdgeLabel>${event}</y:EdgeLabel></y:PolyLineEdge></data></edge>`;
  return lines(
    [
      '<graphml xmlns:y="http://www.yworks.com/xml/graphml"><graph>',
      node('Start'),
      ...range(states).map((i) => node(`s${i}`)),
      edge('Start', 's0', 'begin'),
    ],
    ({ from, to, event }) => edge(`s${from}`, `s${to}`, event),
    ['</graph></graphml>'],
  )(states);
}

export function gateChain(gates: number): string {
  const gate = (i) => `s${i} = ${i % 2 ? 'XOR' : 'NAND'}(${i ? `s${i - 1}` : 'a'}, ${i % 3 ? 'a' : 'b'})`;
  return ['INPUT(a)', 'INPUT(b)', `OUTPUT(s${gates - 1})`, ...range(gates).map(gate)].join('\n');
}
