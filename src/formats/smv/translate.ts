import { LIMITS } from '../../language/limits.ts';
import { Problem, problem } from '../../language/problem.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import type { Diagnostic, Span } from '../../model/diagnostic.ts';
import { ALWAYS, equality, type Expr, variable } from '../../model/expr.ts';
import type { Formula } from '../../model/formula.ts';
import type { Clause, Model, Property } from '../../model/model.ts';
import { quoted } from '../../model/wording.ts';
import {
  type Assignment,
  checkAssignment,
  conditionOf,
  faultOf,
  rejectCircles,
  stepOf,
} from './assignments.ts';
import { asTruth, Compiler, SELECTOR, type Uses } from './compile.ts';
import type { Fault } from './faults.ts';
import { formulaOf } from './formulas.ts';
import { type Instance, Names } from './names.ts';
import { wholeNumber } from './operators.ts';
import { type Signal, Signals, type SignalType } from './signals.ts';
import type { Item, Module, Node, Phase, Section, TypeNode } from './syntax.ts';
import type { Value } from './values.ts';
import { checkedWidth } from './words.ts';

const LONGEST_TEXT = 120;

/** Flattens the modules of a file into one model. It means something only if there is no diagnostic. */
export class Translation {
  readonly diagnostics: Diagnostic[] = [];
  readonly faults: Fault[] = [];
  readonly signals = new Signals();
  readonly assignments = new Map<Signal, Assignment[]>();
  readonly clauses: Record<Phase, Clause[]> = { init: [], always: [], next: [] };
  readonly properties: Property[] = [];
  private readonly text: string;
  private readonly names: Names;
  private readonly compiler: Compiler;

  constructor({ text }: SourceFile, modules: readonly Module[], start: Span) {
    this.text = text;
    this.names = new Names(modules, (node, instance) => {
      if (node.op === 'number') return Number(node.text);
      const { value } = this.compiler.compile(node, instance);
      return value.kind === 'integer' && value.expr.kind === 'constant' && !value.fault
        ? value.expr.value
        : undefined;
    });
    this.compiler = new Compiler(this.names, this.signals);
    const { names } = this;
    names.instantiateMain(start);
    if (names.processes.length > 1) {
      this.signals.add(
        SELECTOR,
        'IVAR',
        { kind: 'enum', members: names.processes },
        names.entities.get('')!.span,
      );
    }
    this.forEachItem((item, instance) => {
      if (item.kind === 'variable') {
        this.declare(
          names.nameOf(item.target, instance, true)!,
          item.section,
          item.type,
          instance,
          item.span,
        );
      }
    });
    if (this.diagnostics.length === 0) this.forEachItem((item, instance) => this.translate(item, instance));
    if (this.diagnostics.length === 0) this.addSteps();
  }

  behaviour(): Pick<Model, 'initial' | 'constraints' | 'rules' | 'actions'> {
    const { clauses, signals } = this;
    const { span } = this.names.entities.get('')!;
    const writes = signals.variables.flatMap(({ stored }, id) =>
      stored ? { variable: id, when: ALWAYS } : [],
    );
    return {
      initial: clauses.init,
      constraints: clauses.always,
      actions: [{ name: 'tick', kind: 'tick', parameters: [], records: [], span }],
      rules: [{ name: 'tick', action: 0, guards: [], effects: clauses.next, writes, requirements: [], span }],
    };
  }

  private forEachItem(visit: (item: Item, instance: Instance) => void): void {
    for (const { item, instance } of this.names.items) {
      try {
        if (this.diagnostics.length < LIMITS.diagnostics) visit(item, instance);
      } catch (error) {
        if (!(error instanceof Problem) || error.diagnostic!.code === 'limit') throw error;
        const { span, message } = error.diagnostic!;
        if (!this.diagnostics.some((known) => known.span.start === span.start && known.message === message)) {
          this.diagnostics.push(error.diagnostic!);
        }
      }
    }
  }

  private declare(name: string, section: Section, type: TypeNode, instance: Instance, span: Span): void {
    if (type.kind !== 'array') {
      this.names.declare({ kind: 'variable', name, section, type, instance, span });
      this.signals.add(name, section, this.typeOf(type, instance), span);
      return;
    }
    const { min: low, max: high } = this.boundsOf(type, instance);
    this.names.declare({ kind: 'array', name, low, high, span });
    for (let index = low; index <= high; index++) {
      this.declare(`${name}[${index}]`, section, type.element, instance, span);
    }
  }

  private numberIn(node: Node, instance: Instance): number {
    return wholeNumber(node, this.compiler.compile(node, instance).value);
  }

  private boundsOf(
    { low, high, span }: TypeNode & { kind: 'range' | 'array' },
    instance: Instance,
  ): { min: number; max: number } {
    const [min, max] = [this.numberIn(low, instance), this.numberIn(high, instance)];
    if (min > max) throw problem('type', span, `The range ${min}..${max} is empty.`);
    return { min, max };
  }

  private typeOf(type: Exclude<TypeNode, { kind: 'array' }>, instance: Instance): SignalType {
    const { span } = type;
    switch (type.kind) {
      case 'boolean':
        return { kind: 'boolean' };
      case 'range':
        return { kind: 'range', ...this.boundsOf(type, instance) };
      case 'word':
        return {
          kind: 'word',
          width: checkedWidth(span, this.numberIn(type.width, instance)),
          isSigned: type.isSigned,
        };
      case 'enum':
        if (type.members.length === 0 || new Set(type.members).size < type.members.length) {
          throw problem('type', span, 'An enum lists each of its values once.');
        }
        return { kind: 'enum', members: type.members };
      case 'instance':
        throw problem(
          'unsupported',
          span,
          'NuSMV has no arrays of modules. Declare each instance by itself.',
        );
    }
  }

  private valueOf(node: Node, instance: Instance, place: string, allowed: (keyof Uses)[]): Value {
    const { value, uses } = this.compiler.compile(node, instance);
    if (uses.input && !allowed.includes('input')) {
      throw problem('type', uses.input, `An input cannot be read in ${place}.`);
    }
    if (uses.next && !allowed.includes('next')) {
      throw problem('type', uses.next, `‘next’ cannot be used in ${place}.`);
    }
    return value;
  }

  private conditionIn(node: Node, instance: Instance, place: string, allowed: (keyof Uses)[]): Expr {
    const { expr, fault } = asTruth(node.span, this.valueOf(node, instance, place, allowed));
    if (fault) this.faults.push(fault);
    return expr;
  }

  private clause(expr: Expr, span: Span): Clause {
    const text = this.text
      .slice(span.start, Math.min(span.end, span.start + LONGEST_TEXT))
      .replace(/\s+/g, ' ');
    return { expr, text: span.end - span.start > LONGEST_TEXT ? `${text}…` : text, span };
  }

  private translate(item: Item, instance: Instance): void {
    const { span } = item;
    if (item.kind === 'define') this.compiler.compile(item.target, instance);
    if (item.kind === 'assign') this.assign(item, instance);
    if (item.kind === 'property') this.addProperty(item, instance);
    if (item.kind === 'constraint') {
      const place = item.phase === 'init' ? 'INIT' : 'INVAR';
      this.clauses[item.phase].push(
        this.clause(
          this.conditionIn(item.condition, instance, place, item.phase === 'next' ? ['input', 'next'] : []),
          span,
        ),
      );
    }
    if (item.kind === 'fairness') {
      const operands = item.conditions.map((node): Formula => ({
        op: 'atom',
        operands: [],
        expr: this.conditionIn(node, instance, 'a fairness condition', ['input']),
        span: node.span,
      }));
      const formula = operands.length === 1 ? operands[0] : { op: 'compassion', operands, span };
      this.properties.push({ kind: 'fair', name: 'fair', requirements: [], formula, span });
    }
  }

  private assign({ phase, target, value: node, span }: Item & { kind: 'assign' }, instance: Instance): void {
    const { names } = this;
    const place = phase === 'init' ? 'a first value' : 'an assignment without init or next';
    const whole = this.valueOf(node, instance, place, phase === 'next' ? ['input', 'next'] : []);
    const assignTo = (name: string | undefined, value: Value): void => {
      if (name === undefined) {
        throw problem('type', target.span, 'The index of what is assigned must be constant.');
      }
      const entity = names.entities.get(name);
      if (!entity) throw names.unknown(target, name, instance);
      if (
        entity.kind === 'array' &&
        value.kind === 'array' &&
        value.low === entity.low &&
        value.high === entity.high
      ) {
        for (let index = entity.low; index <= entity.high; index++) {
          assignTo(`${name}[${index}]`, value.at(index));
        }
        return;
      }
      if (entity.kind !== 'variable') {
        throw problem(
          'not-writable',
          target.span,
          `${quoted(name)} is not a variable that can be given this.`,
        );
      }
      const signal = this.signals.byName.get(name)!;
      const assignment = { signal, phase, process: instance.process, value, span };
      const earlier = this.assignments.get(signal) ?? [];
      checkAssignment(assignment, earlier);
      this.assignments.set(signal, [...earlier, assignment]);
      const fault = faultOf(assignment);
      if (fault) this.faults.push(fault);
      if (phase !== 'next') this.clauses[phase].push(this.clause(conditionOf(assignment), span));
    };
    assignTo(names.nameOf(target, instance), whole);
  }

  private addSteps(): void {
    const { signals, names, compiler } = this;
    const all = [...this.assignments.values()].flat();
    rejectCircles(all.filter(({ phase }) => phase !== 'next'));
    for (const process of names.processes.keys()) {
      rejectCircles(
        all.filter((each) => each.phase === 'always' || (each.phase === 'next' && each.process === process)),
      );
    }
    const isRunning =
      names.processes.length > 1 ? (process: number): Expr => compiler.isRunning(process) : undefined;
    for (const signal of signals.byName.values()) {
      const steps = this.assignments.get(signal)?.filter(({ phase }) => phase === 'next') ?? [];
      if (steps.length > 0) {
        this.clauses.next.push(this.clause(stepOf(steps, signals, isRunning), steps[0].span));
      }
      for (const id of signal.section === 'FROZENVAR' ? signal.ids : []) {
        this.clauses.next.push(
          this.clause(equality(variable(id, true), variable(id)), signals.variables[id].span),
        );
      }
    }
  }

  private addProperty(
    { logic, name, formula: node, context, span }: Item & { kind: 'property' },
    owner: Instance,
  ): void {
    const named = context && this.names.entities.get(this.names.nameOf(context, owner) ?? '?');
    if (context && named?.kind !== 'instance') {
      throw problem('type', context.span, 'This is not an instance of a module.');
    }
    const instance = named?.kind === 'instance' ? named.instance : owner;
    const isLinear = logic === 'ltl' || logic === 'invariant';
    const formula = node
      ? formulaOf(node, logic, {
          whole: (part) => this.conditionIn(part, instance, 'CTL', isLinear ? ['input', 'next'] : []),
          part: (part) => {
            const { value } = this.compiler.compile(part, instance);
            return value.kind === 'boolean' ? value.expr : undefined;
          },
        })
      : { op: 'atom', operands: [], expr: ALWAYS, span };
    const stem = owner.prefix + (name ?? `line${span.line}`);
    const namesakes = this.properties.filter(
      (other) => other.name === stem || other.name.startsWith(`${stem}#`),
    ).length;
    this.properties.push({
      kind: logic,
      name: namesakes > 0 ? `${stem}#${namesakes + 1}` : stem,
      requirements: [],
      formula,
      span,
    });
  }
}
