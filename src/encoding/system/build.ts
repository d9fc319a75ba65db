import { boundsOf } from '../../model/types.ts';
import {
  HIGH,
  inputWire,
  invert,
  isInverted,
  type Netlist,
  type Wire,
} from '../../solvers/circuit/circuit.ts';
import type { Encoding } from '../encoding.ts';
import type { Field } from '../field.ts';
import { conjunctsOf, copier, equationIn, inputOf, SupportFinder } from './netlists.ts';
import type { Latch, System } from './system.ts';

/** The encoding must be whole, and have all other wires that will be needed. `spare` are latches among its spare inputs. */
export function systemOf(encoding: Encoding, justice: Wire[], spare: readonly Latch[]): System {
  const { model, layout, circuit } = encoding;
  const ids = [...model.variables.keys()];
  const kept = ids.filter((id) => !model.variables[id].isTransient);
  const latches: Latch[] = kept.flatMap((id) =>
    layout.current[id].inputs.map((current, i) => ({ current, next: layout.next[id].inputs[i] })),
  );
  const nextOf = new Map(latches.map(({ current, next }) => [current, next]));
  const split = (wires: readonly Wire[]): Wire[] => conjunctsOf(circuit.netlist, wires);

  const constraints = encoding.allHold(model.constraints);
  const constraintsAfter = copier(circuit.netlist, circuit, (input) => inputWire(nextOf.get(input) ?? input))(
    constraints,
  );
  const { calls, frames } = encoding.stepParts();
  const isOnly = calls.length === 1;
  const ofCalls = calls.flatMap(({ isCalled, holds }) =>
    split([holds]).map((wire) => (isOnly ? wire : circuit.implies(isCalled, wire))),
  );
  const domainsOf = (fields: readonly Field[]): Wire[] => split([encoding.withinBounds(fields)]);
  const domains = ids.map((id) => domainsOf([layout.next[id]]));
  const someCall = calls.length === 0 ? [invert(HIGH)] : domainsOf([layout.action]);
  const facts = [...domainsOf(kept.map((id) => layout.current[id])), ...split([constraints])];
  const initial = split([encoding.allHold(model.initial), ...facts]);
  const isDomain = new Set(domains.flat());
  const conjuncts = split([...ofCalls, ...frames, constraintsAfter, ...someCall]).filter(
    (wire) => !isDomain.has(wire),
  );

  const { netlist } = circuit;
  const steps = extractDefinitions(netlist, latches, conjuncts);
  const defined = new Set(latches.flatMap(({ next, definition }) => (definition === undefined ? [] : next)));
  const countDefined = (id: number): number =>
    layout.next[id].inputs.filter((input) => defined.has(input)).length;
  const mayLeaveItsType = (id: number): boolean =>
    !model.variables[id].isRangeChecked && countDefined(id) > 0;
  const isFree = (id: number): boolean => countDefined(id) === 0;
  const isAssigned = (id: number): boolean => countDefined(id) === layout.next[id].inputs.length;
  return {
    netlist,
    latches: [...latches, ...spare],
    initial,
    steps: [
      ...steps,
      ...ids
        .filter((id) => mayLeaveItsType(id) || !(isFree(id) || isAssigned(id)))
        .flatMap((id) => domains[id]),
    ],
    justice,
    domains: ids.filter(isFree).flatMap((id) => domains[id]),
    facts,
    groups: [...groupsOf(encoding), ...spare.map(({ current, next }) => [current, next])],
    selector: selectorOf(encoding),
  };
}

/** Gives latches the definitions that are among the conjuncts, and returns the rest. */
function extractDefinitions(netlist: Netlist, latches: readonly Latch[], conjuncts: readonly Wire[]): Wire[] {
  const byNext = new Map(latches.map((latch) => [latch.next, latch]));
  const supports = new SupportFinder(netlist);
  const readers = new Set<number>();
  const nextsRead = new Map<number, number[]>();

  function closesCircle(input: number, reads: readonly number[]): boolean {
    const reached = new Set(reads);
    for (const each of readers.has(input) ? reached : []) {
      nextsRead.get(each)?.forEach((read) => reached.add(read));
    }
    return reached.has(input);
  }

  function defines(place: Wire, value: Wire): boolean {
    const latch = byNext.get(inputOf(netlist, place) ?? -1);
    if (!latch || latch.definition !== undefined) return false;
    const reads = supports.of(value).filter((input) => byNext.has(input));
    if (closesCircle(latch.next, reads)) return false;
    latch.definition = isInverted(place) ? invert(value) : value;
    nextsRead.set(latch.next, reads);
    reads.forEach((read) => readers.add(read));
    return true;
  }

  return conjuncts.filter((wire) => {
    const [a, b] = equationIn(netlist, wire) ?? [wire, HIGH];
    return !defines(a, b) && !defines(b, a);
  });
}

function groupsOf({ layout }: Encoding): number[][] {
  const fields = [...layout.current, ...layout.parameters.flat(), ...layout.selectors, layout.action];
  const spans = fields
    .map((field, i) => [
      ...field.inputs,
      ...(layout.next[i] && i < layout.current.length ? layout.next[i].inputs : []),
    ])
    .filter((inputs) => inputs.length > 0)
    .map((inputs, rank) => ({ first: Math.min(...inputs), last: Math.max(...inputs), rank }))
    .sort((a, b) => a.first - b.first);
  const merged: typeof spans = [];
  for (const span of spans) {
    const open = merged.at(-1);
    if (open && span.first <= open.last) {
      Object.assign(open, { last: Math.max(open.last, span.last), rank: Math.min(open.rank, span.rank) });
    } else merged.push(span);
  }
  return merged
    .sort((a, b) => a.rank - b.rank)
    .map(({ first, last }) => Array.from({ length: last - first + 1 }, (_, i) => first + i));
}

/** Where there is only one call, the first input of a step that is an enum may be a scheduler. */
function selectorOf({ model, layout }: Encoding): number[] {
  const scheduler = model.variables.findIndex(
    ({ isTransient, type }) => isTransient && type.kind === 'enum' && boundsOf(type).max > 0,
  );
  return model.actions.length > 1 || scheduler < 0 ? layout.action.inputs : layout.current[scheduler].inputs;
}
