import { type Condition, readsIn } from '../../model/condition.ts';
import { handlesIn } from '../handles.ts';
import { canFail, isBounds, type SuiteStep } from '../suite.ts';
import type { Phrases } from './phrases.ts';
import type { Requirement, Statement } from './statements.ts';

/** The readings and checks of one step of a test without quantities. */
export class StepChecks {
  private readonly phrases: Phrases;
  private readonly step: SuiteStep;
  private readonly requirements: Requirement[];

  constructor(phrases: Phrases, step: SuiteStep) {
    this.phrases = phrases;
    this.step = step;
    this.requirements = phrases.requirements(step.expect && { ...step.expect, ...step.allowed });
  }

  /** Leaves what is `deciding` in local variables. */
  ofAll(deciding: readonly string[]): Statement[] {
    const { forbid, check } = this.step.conditions ?? {};
    const possible = this.requirements.filter((each) => !this.needsNewHandle(each));
    return this.checks(possible, deciding, forbid ?? check);
  }

  /** What a call returns has no latency. */
  ofResults(deciding: readonly string[]): Statement[] {
    const results = this.requirements.filter((each) => each.variable.result && !this.needsNewHandle(each));
    return this.checks(results, deciding);
  }

  /** What can be checked only once the step's handles are captured. */
  byNewHandles(withOutputs: boolean): Statement[] {
    const due = this.requirements.filter((each) => withOutputs || each.variable.result);
    return this.checks(
      due.filter((each) => this.needsNewHandle(each)),
      [],
    );
  }

  /** What must stay so for as long as the state lasts. */
  ofLastingOutputs(): Statement[] {
    const { check } = this.step.conditions ?? {};
    const isLasting =
      check && readsIn(check).every(({ name, before }) => !before && !this.phrases.isResult(name));
    const outputs = this.requirements.filter(({ variable }) => !variable.result);
    return this.checks(outputs, [], isLasting ? check : undefined);
  }

  ofHazard(): Statement[] {
    return this.phrases.forbid(this.step.conditions?.forbid);
  }

  /** That the environment is still as the step needs it. */
  ofEnvironment(): Statement[] {
    const { phrases } = this;
    const { given, conditions } = this.step;
    return [
      ...Object.keys(given ?? {}).flatMap((name) => phrases.read(name)),
      ...phrases.goOnIf(given),
      ...phrases.skipUnless(conditions?.assume),
    ];
  }

  private checks(
    requirements: readonly Requirement[],
    deciding: readonly string[],
    condition?: Condition,
  ): Statement[] {
    const { phrases } = this;
    const checks = requirements.filter(({ variable, expected }) => canFail(expected, variable.type));
    const ranged = checks.filter(({ expected }) => isBounds(expected)).map(({ variable }) => variable.name);
    const related = condition ? readsIn(condition).flatMap(({ name, before }) => (before ? [] : [name])) : [];
    const expectedOf = new Map(requirements.map(({ variable, expected }) => [variable.name, expected]));
    // A result that nothing is expected of may be missing, as where the call is refused.
    const needed = related.filter((name) => !phrases.isResult(name) || expectedOf.has(name));
    const kept = new Set([...deciding, ...ranged, ...needed]);
    const truth = !this.step.conditions?.forbid;
    return [
      ...checks.filter(({ variable }) => !kept.has(variable.name)).map((check) => phrases.check(check)),
      ...[...kept].flatMap((name) => phrases.read(name, expectedOf.get(name))),
      ...(condition ? [phrases.assertion(condition, truth)] : []),
    ];
  }

  private needsNewHandle({ variable, expected }: Requirement): boolean {
    const fresh = Object.values(this.step.capture ?? {});
    return handlesIn(variable, expected).some((handle) => fresh.includes(String(handle)));
  }
}
