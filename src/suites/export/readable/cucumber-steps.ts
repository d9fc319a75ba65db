/** The source of the step definitions. The sentences are those that gherkin.ts writes. */
export const STEP_DEFINITIONS = `// The steps of every feature that Telltale writes. MODEL.steps.ts ties a model's names to its adapter.

import { inspect } from "node:util";
import { After, DataTable, defineStep, type IWorld } from "@cucumber/cucumber";

type Table<T> = [name: string, T][];

interface Bindings {
  system: { setup(initial: any): unknown; teardown(): unknown; wait(seconds: number): unknown };
  MissingBinding: new (what: string) => Error;
  calls?: Table<((...args: any[]) => unknown) | undefined>;
  inputs?: Table<(value: any) => unknown>;
  readings?: Table<() => unknown>;
  results?: Table<() => unknown>;
  conditions?: Table<() => boolean>;
}

const models: Table<(run: Run) => Bindings> = [];

export function bind(model: string, bindings: (run: Run) => Bindings): void {
  models.push([model, bindings]);
}

/** Ends a scenario as skipped. */
class Inconclusive extends Error {}

function assert(isMet: boolean, complaint: string): void {
  if (!isMet) throw new Error(complaint);
}

function find<T>(table: Table<T | undefined> = [], name: string): T {
  const found = table.find(([key]) => key === name)?.[1];
  if (found === undefined) throw new TypeError(\`Nothing is bound to "\${name}".\`);
  return found;
}

// The parts of a step

const TEXT = String.raw\`"(?:[^"\\\\]|\\\\.)*"\`;
const NUMBER = String.raw\`-?\\d+(?:\\.\\d+)?(?:e[+-]?\\d+)?\`;
const HANDLE = String.raw\`<[^\\s<>]+>\`;
const VALUE = \`(?:\${TEXT}|\${NUMBER}|\${HANDLE}|true|false)\`;
const TIME = \`\${NUMBER} (?:ms|s|min|h|d)\`;
const EXPECTED = [
  "a number",
  "returned",
  "impossible",
  \`at (?:least|most) \${NUMBER}\`,
  \`between \${NUMBER} and \${NUMBER}\`,
  \`a whole number from \${NUMBER} to \${NUMBER}\`,
  \`one of \${VALUE}(?:, \${VALUE})*\`,
  VALUE,
].join("|");
const FACT = \`\${TEXT} (?:is|was) (?:\${EXPECTED})\`;
const FACTS = \`\${FACT}(?: and \${FACT})*\`;
const PACE = \`(\${TIME}|the time that is left), looking every (\${TIME})\`;

const UNITS: Record<string, number> = { ms: 0.001, s: 1, min: 60, h: 3600, d: 86400 };

const rounded = (value: number): number => Number(value.toPrecision(12));

function secondsIn(time: string): number {
  const [count, unit] = time.split(" ");
  return rounded(Number(count) * UNITS[unit]);
}

/** One scenario: its system, and what has been seen of it. */
class Run {
  readonly bound: Bindings;
  readonly readings = new Map<string, unknown>();
  readonly memories = new Map<string, unknown>();
  readonly answers = new Map<string, unknown>();
  readonly handles = new Map<string, unknown>();
  isUnsure = false;
  samplesLeft = 0;
  hasRampShownIt = false;

  constructor(model: string) {
    this.bound = find(models, model)(this);
  }

  isResult(name: string): boolean {
    return this.bound.results?.some(([key]) => key === name) ?? false;
  }

  async read(name: string): Promise<void> {
    if (!this.isResult(name)) this.readings.set(name, await find(this.bound.readings, name)());
  }

  latest(name: string): any {
    return this.isResult(name) ? find(this.bound.results, name)() : this.readings.get(name);
  }

  remembered(name: string): any {
    return this.memories.get(name);
  }

  returned(call: string, ...keys: unknown[]): unknown {
    return keys.reduce((whole: any, key) => whole?.[String(key)], this.answers.get(call));
  }

  handle(name: string): any {
    return find([...this.handles], name);
  }

  /** A list of JSON values, with handles in angle brackets. */
  values(list = ""): unknown[] {
    const json = list.replace(new RegExp(\`\${TEXT}|(\${HANDLE})(:?)\`, "g"), (text, handle, colon) => {
      if (!handle) return text;
      const name = handle.slice(1, -1);
      return JSON.stringify(colon ? String(this.handle(name)) : { "\\0": name }) + colon;
    });
    return JSON.parse(\`[\${json}]\`, (_, value) => (value?.["\\0"] ? this.handle(value["\\0"]) : value));
  }

  holds(condition: string): boolean {
    return find(this.bound.conditions, JSON.parse(condition))();
  }

  /** Whether the latest readings are as the facts say. */
  shows(facts: string): boolean {
    const parts = facts.matchAll(new RegExp(\`(\${TEXT}) (?:is|was) (\${EXPECTED})\`, "g"));
    return [...parts].every(([, name, expected]) => this.fits(this.latest(JSON.parse(name)), expected));
  }

  fits(value: any, expected: string): boolean {
    const [first, second] = (expected.match(new RegExp(NUMBER, "g")) ?? []).map(Number);
    const isWithin = (min: number, max: number) => Number.isFinite(value) && min <= value && value <= max;
    if (expected === "returned") return value !== undefined && value !== null;
    if (expected === "impossible") return false;
    if (expected === "a number") return isWithin(-Infinity, Infinity);
    if (expected.startsWith("at least")) return isWithin(first, Infinity);
    if (expected.startsWith("at most")) return isWithin(-Infinity, first);
    if (expected.startsWith("between")) return isWithin(first, second);
    if (expected.startsWith("a whole number")) return Number.isInteger(value) && isWithin(first, second);
    return this.values(expected.replace(/^one of /, "")).includes(value);
  }

  /** Returns the seconds between samples. */
  pace(time: string, gap: string): number {
    const every = secondsIn(gap);
    if (time !== "the time that is left") this.samplesLeft = every > 0 ? Math.round(secondsIn(time) / every) : 0;
    return every;
  }

  /** Carries out steps that are part of another. */
  async perform(texts: string[]): Promise<void> {
    for (const text of texts) {
      const found = steps.find(({ pattern }) => pattern.test(text));
      if (!found) throw new TypeError(\`There is no such step: \${text}\`);
      await found.action(this, found.pattern.exec(text)!.slice(1), []);
    }
  }
}

// Steps and verdicts

/** The rows of a step's table are the steps that it repeats at each sample. */
type Action = (run: Run, parts: string[], sample: string[]) => unknown;

type Options = { timeout?: number; hasTable?: boolean };

const steps: { pattern: RegExp; action: Action }[] = [];

function step(source: string, action: Action, { timeout, hasTable = false }: Options = {}): void {
  const pattern = new RegExp(\`^\${source}$\`, "s");
  steps.push({ pattern, action });

  async function definition(this: IWorld, ...args: unknown[]): Promise<"skipped" | undefined> {
    const run: Run = this.run;
    const parts = args.map((part) => (typeof part === "string" ? part : undefined)) as string[];
    const table = args.find((part) => part instanceof DataTable);
    try {
      await action(run, parts, table?.raw().flat() ?? []);
      return undefined;
    } catch (error) {
      const isMistake = error instanceof run.bound.MissingBinding || error instanceof TypeError;
      if (!(error instanceof Inconclusive) && (isMistake || !run.isUnsure)) throw error;
      this.log(\`Inconclusive: \${error instanceof Error ? error.message : error}\`);
      return "skipped";
    }
  }

  // Cucumber wants a parameter for each group of the pattern, and one for a table.
  const groups = new RegExp(\`\${source}|\`).exec("")!.length - 1;
  Object.defineProperty(definition, "length", { value: groups + Number(hasTable) });
  defineStep(pattern, { timeout }, definition);
}

const WAITING = { timeout: -1 };
const SAMPLING = { ...WAITING, hasTable: true };

defineStep(
  new RegExp(\`^a fresh (\${TEXT})(?: with (.+))?$\`, "s"),
  async function (this: IWorld, model: string, inputs?: string) {
    this.run = new Run(JSON.parse(model));
    await this.run.bound.system.setup(JSON.parse(\`{\${inputs ?? ""}}\`));
  },
);

After(async function (this: IWorld) {
  await this.run?.bound.system.teardown();
});

step(\`I set (\${TEXT}) to (\${VALUE})\`, (run, [name, value]) =>
  find(run.bound.inputs, JSON.parse(name))(run.values(value)[0]),
);

step(\`I call (\${TEXT})(?: with (.+))?\`, async (run, [name, args]) => {
  run.answers.set(JSON.parse(name), await find(run.bound.calls, JSON.parse(name))(...run.values(args)));
});

step(\`I try to call (\${TEXT})(?: with (.+))?\`, async (run, [name, args]) => {
  const call = find(run.bound.calls, JSON.parse(name));
  const values = run.values(args);
  try {
    await call(...values);
  } catch (error) {
    // The model does not permit this call, so the system may throw.
    if (error instanceof run.bound.MissingBinding) throw error;
  }
});

step("there is nothing to check", () => undefined);

step(\`I read (\${TEXT})\`, (run, [name]) => run.read(JSON.parse(name)));

step(\`I remember (\${TEXT})\`, async (run, [name]) => {
  run.memories.set(JSON.parse(name), await find(run.bound.readings, JSON.parse(name))());
});

step(\`I keep (\${TEXT}) as (\${HANDLE})\`, (run, [name, handle]) => {
  assert(run.shows(\`\${name} was returned\`), \`\${name} was not returned.\`);
  run.handles.set(handle.slice(1, -1), run.latest(JSON.parse(name)));
});

step(\`(\${HANDLE}) differs from (.+)\`, (run, [handle, others]) => {
  assert(!run.values(others).includes(run.values(handle)[0]), \`\${handle} has been given out before.\`);
});

step(\`(\${TEXT}) (is|was) (\${EXPECTED})\`, async (run, [name, verb, expected]) => {
  if (verb === "is") await run.read(JSON.parse(name));
  const value = run.latest(JSON.parse(name));
  assert(run.fits(value, expected), \`\${name} is \${inspect(value)}, but should be \${expected}.\`);
});

step(\`(\${TEXT}) (holds|does not hold)\`, (run, [condition, verb]) => {
  const isWanted = verb === "holds";
  assert(run.holds(condition) === isWanted, \`\${condition} must \${isWanted ? "" : "not "}hold.\`);
});

step(\`if (\${FACTS}), then (.+)\`, (run, [facts, rest]) => run.shows(facts) && run.perform([rest]));

step(\`the test goes on only if (\${FACTS})\`, (run, [facts]) => {
  if (!run.shows(facts)) throw new Inconclusive(\`this test goes on only if \${facts}.\`);
});

step(\`the test goes on only if (\${TEXT}) holds\`, (run, [condition]) => {
  if (!run.holds(condition)) throw new Inconclusive(\`this test needs \${condition}.\`);
});

step("a mismatch is inconclusive from here on", (run) => (run.isUnsure = true));

step(\`I wait (\${TIME})(?:, .+)?\`, (run, [time]) => run.bound.system.wait(secondsIn(time)), WAITING);

step(
  \`I watch for \${PACE}\`,
  async (run, [time, gap], sample) => {
    for (const every = run.pace(time, gap); run.samplesLeft > 0; run.samplesLeft--) {
      await run.bound.system.wait(every);
      await run.perform(sample);
    }
  },
  SAMPLING,
);

step(
  \`within \${PACE}, (\${FACTS})(, unless the ramp has shown it)?(?:, and is overdue if all the while (\${FACTS}))?\`,
  async (run, [time, gap, wanted, followsRamp, overdue], sample) => {
    const every = run.pace(time, gap);
    if (followsRamp && run.hasRampShownIt) return;
    for (let isStuck = Boolean(overdue); ; run.samplesLeft--) {
      await run.perform(sample);
      if (run.shows(wanted)) return;
      isStuck &&= run.shows(overdue);
      if (run.samplesLeft === 0) {
        assert(!isStuck, \`Overdue: all the while, \${overdue}.\`);
        throw new Inconclusive(\`it was not seen in time that \${wanted}.\`);
      }
      await run.bound.system.wait(every);
    }
  },
  SAMPLING,
);

step(
  \`I ramp (.+) in (\${NUMBER}) steps of (\${TIME})(?:, watching whether (\${FACTS}))?\`,
  async (run, [inputs, count, gap, wanted], sample) => {
    const courses = [...inputs.matchAll(new RegExp(\`(\${TEXT}) from (\${NUMBER}) to (\${NUMBER})\`, "g"))];
    run.hasRampShownIt = false;
    for (let i = 0; i < Number(count); i++) {
      const share = i / Math.max(1, Number(count) - 1);
      for (const [, name, from, to] of courses) {
        const value = rounded(Number(from) + share * (Number(to) - Number(from)));
        await find(run.bound.inputs, JSON.parse(name))(value);
      }
      await run.bound.system.wait(secondsIn(gap));
      await run.perform(sample);
      run.hasRampShownIt ||= Boolean(wanted) && run.shows(wanted);
    }
  },
  SAMPLING,
);`;
