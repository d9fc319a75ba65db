import type { Model, Slot } from '../../model/model.ts';
import type { Value } from '../../model/types.ts';
import { describeDuration } from '../../model/wording.ts';
import { describeExpected } from '../describe.ts';
import type { Suite, SuiteStep, Test } from '../suite.ts';
import { accessorOf, type Contract, contractOf, type Method } from './contract.ts';
import { type ExportedFile, fileOf, GENERATED, paragraphs } from './file.ts';
import { oneLine } from './naming.ts';

export const UNMAPPED = '(unmapped)';

/** The tests as the real calls that the model maps them to, for a person to read. */
export function callsFile(model: Model, suite: Suite): ExportedFile {
  const contract = contractOf(model);
  const slots = new Map(model.variables.map((slot) => [slot.name, slot]));
  const linesOf = ({ name, steps, never }: Test): string[] => [
    `${name}${never ? `, never: ${never}` : ''}`,
    ...steps.flatMap((step, i) => stepLines(contract, slots, step, steps[i - 1])).map((line) => `  ${line}`),
  ];
  const tests = suite.tests.filter((test) => !test.abstract).map((test) => linesOf(test).map(oneLine));
  return fileOf(`${model.name}.calls.txt`, paragraphs([[GENERATED], ...tests]));
}

function stepLines(
  contract: Contract,
  slots: ReadonlyMap<string, Slot>,
  step: SuiteStep,
  before?: SuiteStep,
): string[] {
  const { call, given = {}, set, expect = {}, check, seconds } = step;
  function access(name: string, ...value: Value[]): string {
    const { base, indices } = slots.get(name)!;
    const method = accessorOf(contract, base, value.length > 0);
    const values = [...indices, ...value];
    return realCall(method, (parameter) =>
      JSON.stringify(values[method.parameters.findIndex((each) => each.name === parameter)]),
    );
  }
  function argument(parameter: string): string {
    const entries = Object.entries(call!.args);
    const elements = entries.flatMap(([name, value]) => (name.startsWith(`${parameter}[`) ? value : []));
    return JSON.stringify(call!.args[parameter] ?? elements);
  }
  const changed = Object.entries(set).filter(([name, value]) => before?.set[name] !== value);
  return [
    ...(call ? [realCall(contract.calls.get(call.name)!, argument)] : []),
    ...Object.entries(given).map(([name, values]) => `given ${access(name)} is ${describeExpected(values)}`),
    ...changed.map(([name, value]) => access(name, value)),
    ...Object.entries(expect).map(
      ([name, values]) => `expect ${access(name)} is ${describeExpected(values)}`,
    ),
    ...(check ? [`check ${check}`] : []),
    ...(seconds === undefined ? [] : [`wait ${describeDuration(seconds)}`]),
  ];
}

function realCall({ real, title, parameters }: Method, valueOf: (parameter: string) => string): string {
  const args = (real?.args ?? parameters).map((each) =>
    'literal' in each ? JSON.stringify(each.literal) : valueOf(each.name),
  );
  return real ? `${real.callee.join('.')}(${args.join(', ')})` : `${UNMAPPED} ${title}(${args.join(', ')})`;
}
