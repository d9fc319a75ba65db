import type { Model } from '../../model/model.ts';
import { unlessLimited } from '../../solvers/limit.ts';
import type { Monitor } from '../answer.ts';
import { CORRECT, type Finding, type Laboratory, type Probe } from './laboratory.ts';
import { type Examiner, examinerOf } from './examiner.ts';
import type { Effort } from './teller.ts';
import type { Branch, TestVerdict } from './telling.ts';

export interface Rivals {
  count: number;
  modelOf: (rival: number) => Model;
}

const UNBEGUN: Finding = { reason: { text: 'The search has not ended.', causes: [] } };

/** For any model: a search for each rival that no earlier test reveals. */
export class GeneralLaboratory implements Laboratory {
  probes: Probe[] = [];
  readonly findings: Finding[];
  private readonly model: Model;
  private readonly rivals: Rivals;
  private readonly monitor: Monitor;
  private readonly examiners = new Map<number, Examiner>();
  private readonly known = new Map<Probe, Map<number, TestVerdict>>();
  /** What each probe is for the rival that it was made for. */
  private readonly kinds = new Map<Probe, Finding['discrimination']>();

  constructor(model: Model, rivals: Rivals, monitor: Monitor) {
    this.model = model;
    this.rivals = rivals;
    this.monitor = monitor;
    this.findings = Array.from({ length: rivals.count }, () => UNBEGUN);
  }

  /** `wanted` leaves out those that are dealt with elsewhere. */
  classify(wanted = [...this.findings.keys()]): void {
    // Every rival gets the quick search before any gets the thorough one, so that a hard one starves no other.
    for (const effort of ['quick', 'thorough'] as const) {
      for (const rival of wanted) {
        const { discrimination, betterNotExcluded } = this.findings[rival];
        if (!discrimination || betterNotExcluded) this.examine(rival, effort);
      }
    }
    this.compact();
  }

  verdicts(probe: number, rivals: readonly number[]): TestVerdict[] {
    return rivals.map((rival) => this.verdictOf(this.probes[probe], rival));
  }

  separate(first: number, second: number): number | 'alike' | 'unsure' {
    // Each decides for itself which calls are permitted, so both get their turn.
    const tellings = [];
    for (const [expects, other] of [
      [first, second],
      [second, first],
    ]) {
      const { discrimination, branches } = this.examinerOf(expects).tell(this.modelOf(other), 'quick');
      if (discrimination === 'definite' || discrimination === 'strategy') {
        return this.probes.push({ branches, expects }) - 1;
      }
      tellings.push(discrimination);
    }
    return tellings.every((each) => each === 'none') ? 'alike' : 'unsure';
  }

  private examine(rival: number, effort: Effort): void {
    this.monitor.poll();
    const revealing = this.probes.findIndex(
      (probe) => this.kinds.get(probe) === 'definite' && this.verdictOf(probe, rival) === 'fails',
    );
    if (revealing >= 0) {
      this.findings[rival] = { discrimination: 'definite', probe: revealing };
      return;
    }
    const { branches, ...finding } = this.examinerOf(CORRECT).tell(this.modelOf(rival), effort);
    if (!finding.discrimination && this.findings[rival].discrimination) return;
    const probe = branches.length > 0 ? this.positionOf(branches, finding.discrimination) : undefined;
    this.findings[rival] = { ...finding, probe };
  }

  /** Two rivals often get the same possible test. */
  private positionOf(branches: Branch[], kind: Finding['discrimination']): number {
    const keyOf = (some: Branch[]): string => JSON.stringify(some.map(({ steps }) => steps));
    const key = keyOf(branches);
    const twin = this.probes.findIndex(
      (probe) => this.kinds.get(probe) === kind && keyOf(probe.branches) === key,
    );
    if (twin >= 0) return twin;
    const probe = { branches, expects: CORRECT };
    this.kinds.set(probe, kind);
    return this.probes.push(probe) - 1;
  }

  /** Drops each test whose rivals all fail some other test that is of as good a kind. */
  private compact(): void {
    const { findings, probes } = this;
    const kept = new Set(findings.flatMap(({ probe }) => probe ?? []));
    const standIn = (rival: number, dropped: number): number | undefined => {
      const { discrimination } = findings[rival];
      const isAsGood = (probe: Probe): boolean =>
        discrimination !== 'possible' && [discrimination, 'definite'].includes(this.kinds.get(probe));
      return [...kept].find(
        (other) =>
          other !== dropped && isAsGood(probes[other]) && this.verdictOf(probes[other], rival) === 'fails',
      );
    };
    for (const probe of [...kept].sort((a, b) => a - b)) {
      const own = [...findings.keys()].filter((rival) => findings[rival].probe === probe);
      if (own.some((rival) => standIn(rival, probe) === undefined)) continue;
      for (const rival of own) findings[rival] = { ...findings[rival], probe: standIn(rival, probe) };
      kept.delete(probe);
    }
    const positions = [...kept].sort((a, b) => a - b);
    this.probes = positions.map((position) => probes[position]);
    findings.forEach((finding, rival) => {
      if (finding.probe !== undefined) {
        findings[rival] = { ...finding, probe: positions.indexOf(finding.probe) };
      }
    });
  }

  private verdictOf(probe: Probe, rival: number): TestVerdict {
    if (!this.known.has(probe)) this.known.set(probe, new Map());
    const known = this.known.get(probe)!;
    if (!known.has(rival)) {
      const trial = unlessLimited(() =>
        this.examinerOf(probe.expects).try(probe.branches, this.modelOf(rival)),
      );
      known.set(rival, trial?.verdict ?? 'either');
    }
    return known.get(rival)!;
  }

  private modelOf(rival: number): Model {
    return rival === CORRECT ? this.model : this.rivals.modelOf(rival);
  }

  private examinerOf(rival: number): Examiner {
    if (!this.examiners.has(rival)) this.examiners.set(rival, examinerOf(this.modelOf(rival), this.monitor));
    return this.examiners.get(rival)!;
  }
}
