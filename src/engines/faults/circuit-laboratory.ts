import type { Fault, Model } from '../../model/model.ts';
import { idsWithRole } from '../../model/queries.ts';
import type { Monitor, TestStep } from '../answer.ts';
import { type Pattern, type Patterns, patternsFor } from '../patterns/patterns.ts';
import { examinerOf } from './examiner.ts';
import { type Rivals, UNBEGUN } from './general-laboratory.ts';
import { CORRECT, type Finding, type Laboratory, type Probe } from './laboratory.ts';
import type { TestVerdict } from './telling.ts';

const UNDETECTABLE: Finding = {
  discrimination: 'none',
  reason: { text: 'Under any inputs, the outputs are those of the correct circuit.', causes: [] },
};

/** Undefined unless the model is a Boolean circuit, and the rivals are its stuck-at faults. */
export function circuitLaboratory(
  model: Model,
  rivals: Rivals & { faults?: readonly Fault[] },
  monitor: Monitor,
): Laboratory | undefined {
  const engine = rivals.faults && patternsFor(model, rivals.faults, monitor.poll);
  return engine && new CircuitLaboratory(model, rivals, engine, monitor);
}

/** A circuit leaves nothing open, so every test is a fixed pattern that a rival either passes or fails. */
class CircuitLaboratory implements Laboratory {
  readonly probes: Probe[] = [];
  readonly findings: Finding[];
  private readonly model: Model;
  private readonly rivals: Rivals;
  private readonly engine: Patterns;
  private readonly monitor: Monitor;
  private readonly outputs: number[];
  /** By probe. */
  private readonly patterns: Pattern[] = [];
  private matrix?: Uint8Array[];

  constructor(model: Model, rivals: Rivals, engine: Patterns, monitor: Monitor) {
    this.model = model;
    this.rivals = rivals;
    this.engine = engine;
    this.monitor = monitor;
    this.outputs = idsWithRole(model, 'output');
    this.findings = Array.from({ length: rivals.count }, () => UNBEGUN);
  }

  classify(): void {
    const { patterns, outcomes } = this.engine.generate();
    for (const pattern of patterns) this.addProbe(pattern, CORRECT);
    outcomes.forEach((outcome, rival) => {
      if (outcome === 'none') this.findings[rival] = UNDETECTABLE;
      else if (outcome !== 'undecided') this.findings[rival] = { discrimination: 'definite', probe: outcome };
    });
    if (outcomes.includes('undecided')) this.searchForTheRest();
  }

  verdicts(probe: number, rivals: readonly number[]): TestVerdict[] {
    const { expects } = this.probes[probe];
    if (expects === CORRECT) {
      this.matrix ??= this.engine.matrix(this.patterns);
      const row = this.matrix[probe];
      return rivals.map((rival) => (rival !== CORRECT && row[rival] ? 'fails' : 'passes'));
    }
    const pattern = this.patterns[probe];
    const faults = rivals.filter((rival) => rival !== CORRECT);
    const differs = this.engine.differing(pattern, faults, expects);
    const failing = new Set(faults.filter((_, i) => differs[i]));
    if (rivals.includes(CORRECT) && this.engine.differing(pattern, [expects])[0]) failing.add(CORRECT);
    return rivals.map((rival) => (failing.has(rival) ? 'fails' : 'passes'));
  }

  separate(first: number, second: number): number | 'alike' | 'unsure' {
    const [expects, other] = second === CORRECT ? [second, first] : [first, second];
    const found = this.engine.separate(faultOf(expects), other);
    if (typeof found === 'string') return found === 'alike' ? 'alike' : 'unsure';
    return this.addProbe(found, expects);
  }

  /** The general search reaches further into a sequential circuit, at a much higher price for each fault. */
  private searchForTheRest(): void {
    const { findings } = this;
    const examiner = examinerOf(this.model, this.monitor);
    const inputs = idsWithRole(this.model, 'input');
    const isOpen = (rival: number): boolean => !findings[rival].discrimination;
    for (const effort of ['quick', 'thorough'] as const) {
      for (const rival of findings.keys()) {
        if (!isOpen(rival)) continue;
        this.monitor.poll();
        const { branches, discrimination, reason } = examiner.tell(this.rivals.modelOf(rival), effort);
        if (branches.length === 0) {
          findings[rival] = { discrimination, reason };
          continue;
        }
        const pattern = branches[0].steps.map(({ state }) => inputs.map((id) => state[id]));
        const open = [...findings.keys()].filter(isOpen);
        const isRevealed = this.engine.differing(pattern, open);
        const probe = this.addProbe(pattern, CORRECT);
        for (const each of open.filter((_, i) => isRevealed[i])) {
          findings[each] = { discrimination: 'definite', probe };
        }
      }
    }
  }

  private addProbe(pattern: Pattern, expects: number): number {
    const everyRule = [...this.model.rules.keys()];
    const steps = this.engine.run(pattern, faultOf(expects)).map((state, i): TestStep => ({
      call: i === 0 ? undefined : { action: 0, args: [] },
      state,
      readings: this.outputs.map((variable) => {
        const codes = [state[variable]];
        return { variable, wanted: codes, allowed: codes };
      }),
      unsure: false,
    }));
    const trace = steps.map(({ call, state }) => ({ call, state, rules: call ? everyRule : [] }));
    if (expects === CORRECT) this.matrix = undefined;
    this.patterns.push(pattern);
    return this.probes.push({ branches: [{ steps, trace }], expects }) - 1;
  }
}

function faultOf(rival: number): number | undefined {
  return rival === CORRECT ? undefined : rival;
}
