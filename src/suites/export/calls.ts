import { describeDuration } from '../../model/wording.ts';
import { describeExpected } from '../describe.ts';
import { describeCondition } from '../dialect.ts';
import { tidy } from '../numbers.ts';
import type { Contract } from './contract.ts';
import { type ExportedFile, fileOf, GENERATED, paragraphs } from './file.ts';
import { indent, Names, oneLine } from './naming.ts';
import type { Invocation, Requirement, Script, Statement } from './statements.ts';
import { type Syntax, Terms } from './terms.ts';

export const UNMAPPED = '(unmapped)';

const SYNTAX: Syntax = {
  value: (value) => JSON.stringify(value),
  key: (_, written) => written,
  entry: (_, written, value) => `${written}: ${value}`,
  dictionary: (entries) => `{${entries.join(', ')}}`,
  field: (name) => `.${name}`,
  lookUp: (name) => `.${name}`,
};

/** The tests as the real calls that the model maps them to, for a person to read. */
export function callsFiles(
  modelName: string,
  contract: Contract,
  scripts: readonly Script[],
): ExportedFile[] {
  const tests = scripts.map((script) => new CallsWriter(contract).write(script).map(oneLine));
  return [fileOf(`${modelName}.calls.txt`, paragraphs([[GENERATED], ...tests]))];
}

class CallsWriter {
  private readonly terms: Terms;

  constructor(contract: Contract) {
    this.terms = new Terms(contract, new Names('camel', []), SYNTAX);
  }

  write({ name, notes, statements }: Script): string[] {
    return [name, ...indent([...notes.map((note) => `(${note})`), ...this.lines(statements)], '  ')];
  }

  private lines(statements: readonly Statement[]): string[] {
    return statements.flatMap((statement) => this.linesOf(statement));
  }

  private linesOf(statement: Statement): string[] {
    switch (statement.kind) {
      case 'pause':
        return [];
      case 'remark':
        return [`(${statement.text})`];
      case 'do':
        return [this.realCall(statement.invocation)];
      case 'attempt':
        return [`try ${this.realCall(statement.invocation)}, which may be refused`];
      case 'capture': {
        const { variable, handle, others } = statement;
        const differs = others.length > 0 ? `, which differs from ${this.terms.list(others)}` : '';
        return [`keep ${variable.name} as ${this.terms.literal(handle)}${differs}`];
      }
      case 'read': {
        const name = describeCondition({
          kind: 'read',
          name: statement.variable.name,
          before: statement.before,
        });
        return [`${name} = ${this.realCall(statement.invocation)}`];
      }
      case 'check':
        return [`expect ${describe(statement, statement.invocation && this.realCall(statement.invocation))}`];
      case 'assert':
        return [`${statement.truth ? 'check' : 'never'} ${describeCondition(statement.condition)}`];
      case 'skipUnless':
        return [`go on only if ${describeCondition(statement.condition)}`];
      case 'goOnIf':
        return [`go on only if ${describeAll(statement.requirements)}`];
      case 'branch':
        return [...this.block(`if ${describeAll(statement.requirements)}`, statement.body), '  end the test'];
      case 'where':
        return this.block(`if ${describeAll(statement.requirements)}`, statement.body);
      case 'whereReturned':
        return this.block(
          `if it returns ${statement.results.map(({ name }) => name).join(' and ')}`,
          statement.body,
        );
      case 'unsure':
        return this.block('from here on, a mismatch is inconclusive', statement.body);
      case 'wait':
        return [`wait ${describeDuration(statement.seconds)}${statement.note ? `, ${statement.note}` : ''}`];
      case 'allow':
        return [`allow ${statement.note}`];
      case 'hold':
        return this.block(`${describeEvery(statement)} until that time is over`, statement.body);
      case 'until':
        return this.block(
          `${describeEvery(statement)} until ${describeAll(statement.requirements)}`,
          statement.body,
        );
      case 'ramp': {
        const { setters, rows, body } = statement;
        const courses = setters.map((setter, i) =>
          this.realCall(setter, `${rows[0][i]} … ${rows.at(-1)![i]}`),
        );
        return this.block(`${describeEvery(statement)} ${courses.join(', ')}`, body);
      }
    }
  }

  private block(head: string, body: readonly Statement[]): string[] {
    return [`${head}:`, ...indent(this.lines(body), '  ')];
  }

  private realCall({ method: { real, title, parameters }, args }: Invocation, ...more: string[]): string {
    const values = [...args.map((each) => this.terms.literal(each)), ...more];
    if (!real) return `${UNMAPPED} ${title}(${values.join(', ')})`;
    const passed = real.args.map((each) =>
      'literal' in each ? this.terms.literal(each.literal) : values[parameters.indexOf(each)],
    );
    return `${real.callee.join('.')}(${passed.join(', ')})`;
  }
}

function describe({ variable, expected }: Requirement, subject = variable.name): string {
  return `${subject} is ${describeExpected(expected)}`;
}

function describeAll(requirements: readonly Requirement[]): string {
  return requirements.map((requirement) => describe(requirement)).join(' and ');
}

function describeEvery({ every }: { every: number }): string {
  return `every ${describeDuration(tidy(every))}`;
}
