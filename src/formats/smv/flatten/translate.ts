import { LIMITS } from '../../../language/limits.ts';
import { Problem, problem } from '../../../language/problem.ts';
import type { SourceFile } from '../../../language/syntax/tree.ts';
import type { Diagnostic, Span } from '../../../model/diagnostic.ts';
import { ALWAYS, equality, type Expr, variable } from '../../../model/expr.ts';
import type { Model } from '../../../model/model.ts';
import { quoted } from '../../../model/wording.ts';
import { hasBounds } from '../expressions/typing.ts';
import { anyFault, type Fault, faultUnder } from '../faults.ts';
import type { Signal } from '../signals.ts';
import type { Item, Module, Phase } from '../syntax.ts';
import type { Value } from '../values.ts';
import { type Assignment, checkAssignment, conditionOf, rangeFaultOf, stepOf } from './assignments.ts';
import { rejectCircles } from './circles.ts';
import { Clauses } from './clauses.ts';
import { Context, IN_STEP, type Place } from './context.ts';
import { Instances, type PlacedItem } from './instances.ts';
import type { Instance } from './names.ts';
import { Properties } from './properties.ts';
import { declareSelector, declareVariable } from './variables.ts';

const CONSTRAINTS: Record<Phase, Place> = {
  init: { name: 'INIT' },
  always: { name: 'INVAR' },
  next: IN_STEP,
};
const ASSIGNMENTS: Record<Phase, Place> = {
  init: { name: 'a first value' },
  always: { name: 'an assignment without init or next' },
  next: IN_STEP,
};

/** Flattens the modules of a file into one model. It means something only if there is no diagnostic. */
export class Translation {
  readonly diagnostics: Diagnostic[] = [];
  readonly context = new Context();
  readonly properties = new Properties(this.context);
  readonly assignments = new Map<Signal, Assignment[]>();
  readonly clauses: Clauses;
  private readonly instances: Instances;

  constructor({ text }: SourceFile, modules: readonly Module[], start: Span) {
    const { context, diagnostics } = this;
    this.clauses = new Clauses(text);
    this.instances = new Instances(modules, context.names, start);
    if (this.instances.hasProcesses) declareSelector(context, this.instances);
    this.forEachItem(({ item, instance }) => {
      if (item.kind === 'variable') declareVariable(context, item, instance);
    });
    if (diagnostics.length === 0) this.forEachItem((placed) => this.translate(placed));
    if (diagnostics.length === 0) this.addSteps();
  }

  faults(): Fault[] {
    const phases = ['init', 'always', 'next'] as const;
    return [...phases.flatMap((phase) => this.clauses.faultsIn(phase)), ...this.context.faults];
  }

  behaviour(): Pick<Model, 'initial' | 'constraints' | 'rules' | 'actions'> {
    const clauses = this.clauses.byPhase;
    const { span } = this.instances.main;
    const writes = this.context.signals.variables.flatMap(({ stored }, id) =>
      stored ? { variable: id, when: ALWAYS } : [],
    );
    return {
      initial: clauses.init,
      constraints: clauses.always,
      actions: [{ name: 'tick', kind: 'tick', parameters: [], records: [], span }],
      rules: [{ name: 'tick', action: 0, guards: [], effects: clauses.next, writes, requirements: [], span }],
    };
  }

  /** Goes on after an error. One that recurs in each instance of a module is reported once. */
  private forEachItem(visit: (placed: PlacedItem) => void): void {
    const failed = new Set<Item>();
    for (const placed of this.instances.items) {
      if (this.diagnostics.length === LIMITS.diagnostics) return;
      try {
        if (!failed.has(placed.item)) visit(placed);
      } catch (error) {
        if (!(error instanceof Problem) || error.diagnostic!.code === 'limit') throw error;
        failed.add(placed.item);
        const { span, message } = error.diagnostic!;
        const isKnown = this.diagnostics.some(
          (known) => known.span.start === span.start && known.message === message,
        );
        if (!isKnown) this.diagnostics.push(error.diagnostic!);
      }
    }
  }

  private translate({ item, instance }: PlacedItem): void {
    const { context, properties } = this;
    if (item.kind === 'define') context.compiler.compile(item.target, instance);
    if (item.kind === 'property') properties.add(item, instance);
    if (item.kind === 'fairness') properties.addFairness(item, instance);
    if (item.kind === 'constraint') {
      const { expr, fault } = context.truthIn(item.condition, instance, CONSTRAINTS[item.phase]);
      this.clauses.add(item.phase, expr, item.span, fault);
    }
    if (item.kind === 'assign') {
      const value = context.valueIn(item.value, instance, ASSIGNMENTS[item.phase]);
      const name = context.names.nameOf(item.target, instance);
      if (name === undefined) {
        throw problem('type', item.target.span, 'The index of what is assigned must be constant.');
      }
      this.assign(item, instance, name, value);
    }
  }

  /** An array is assigned element by element. */
  private assign(item: Item & { kind: 'assign' }, instance: Instance, name: string, value: Value): void {
    const { names, signals } = this.context;
    const { phase, target, span } = item;
    const entity = names.entities.get(name);
    if (!entity) throw names.unknown(target, name, instance);
    names.rejectAmbiguity(target, entity);
    if (entity.kind === 'variable') {
      this.addAssignment({
        signal: signals.byName.get(name)!,
        phase,
        process: instance.process,
        value,
        span,
      });
    } else if (entity.kind !== 'array') {
      throw problem(
        'not-writable',
        target.span,
        `${quoted(name)} is not a variable, and cannot be assigned.`,
      );
    } else if (hasBounds(value, entity)) {
      this.context.addFault(value.fault);
      for (let index = entity.low; index <= entity.high; index++) {
        this.assign(item, instance, `${name}[${index}]`, value.at(index));
      }
    } else {
      throw problem(
        'type',
        span,
        `${quoted(name)} takes an array with the indices ${entity.low}..${entity.high}.`,
      );
    }
  }

  private addAssignment(assignment: Assignment): void {
    const { signal, phase, process, value, span } = assignment;
    const earlier = this.assignments.get(signal) ?? [];
    checkAssignment(assignment, earlier);
    this.assignments.set(signal, [...earlier, assignment]);
    const { context, instances } = this;
    if (phase === 'next') {
      const applies = instances.hasProcesses ? context.compiler.isRunning(process) : ALWAYS;
      context.addFault(faultUnder(applies, anyFault([value.fault, rangeFaultOf(assignment)])));
    } else {
      this.clauses.add(phase, conditionOf(assignment), span, value.fault);
      context.addFault(rangeFaultOf(assignment));
    }
  }

  private addSteps(): void {
    const { signals, compiler } = this.context;
    rejectCircles([...this.assignments.values()].flat());
    const isRunning = this.instances.hasProcesses
      ? (process: number): Expr => compiler.isRunning(process)
      : undefined;
    for (const signal of signals.byName.values()) {
      const steps = this.assignments.get(signal)?.filter(({ phase }) => phase === 'next') ?? [];
      if (steps.length > 0) this.clauses.add('next', stepOf(steps, signals, isRunning), steps[0].span);
      if (signal.section !== 'FROZENVAR') continue;
      for (const id of signal.ids) {
        this.clauses.add('next', equality(variable(id, true), variable(id)), signals.variables[id].span);
      }
    }
  }
}
