import { groupBy } from '../../model/group-by.ts';
import type { Model } from '../../model/model.ts';
import { type Contract, contractOf } from '../../suites/export/contract.ts';
import { scriptsOf } from '../../suites/export/script.ts';
import type { Script } from '../../suites/export/statements.ts';
import { Refined } from '../../suites/refined.ts';
import type { Outcome } from '../../suites/run/outcome.ts';
import { familyOf, type Suite, type Test } from '../../suites/suite.ts';

/** A script, with the test that it was written from, or the branches of an adaptive one. */
export interface Runnable {
  script: Script;
  branches: Test[];
}

export interface Played extends Outcome {
  output?: string;
}

/** Plays a script on the real system. Unless it is to be `alone`, it may share a process with earlier ones. */
export type Player = (script: Script, company: 'alone' | 'shared') => Promise<Played>;

/** A model as its adapter sees it. */
export class Bench {
  readonly model: Model;
  /** With the refined values. */
  readonly system: Model;
  readonly contract: Contract;

  constructor(model: Model) {
    this.model = model;
    this.system = new Refined(model).system;
    this.contract = contractOf(this.system);
  }

  runnablesOf(suite: Suite): Runnable[] {
    const tests = suite.tests.filter(({ abstract }) => !abstract);
    const families = groupBy(
      tests.filter(({ branch }) => branch !== undefined),
      familyOf,
    );
    const byName = new Map([
      ...tests.map((test): [string, Test[]] => [test.name, [test]]),
      ...families.map((family): [string, Test[]] => [familyOf(family[0]), family]),
    ]);
    return scriptsOf(this.system, this.contract, suite).map((script) => ({
      script,
      branches: byName.get(script.name)!,
    }));
  }
}
