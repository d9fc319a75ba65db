import { describeCondition } from '../dialect.ts';
import type { JavaParts } from './java-parts.ts';
import { block, comment, INDENT, writeValue } from './java-syntax.ts';
import type { JavaTerms } from './java-terms.ts';
import { writeCheck } from './junit-checks.ts';
import { MAY_THROW, type Script, type Statement, UNSURE } from './statements.ts';

type Of<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>;

/** Writes the body of one test. */
export class JUnitStatements {
  private readonly terms: JavaTerms;
  private readonly parts: JavaParts;

  constructor(terms: JavaTerms, parts: JavaParts) {
    this.terms = terms;
    this.parts = parts;
  }

  write({ initial, statements }: Script): string[] {
    return [`system.setup(${this.terms.inputs(initial)});`, ...this.body(statements)];
  }

  private body(statements: readonly Statement[]): string[] {
    return this.parts.fit(statements.map((statement) => this.linesOf(statement)));
  }

  private linesOf(statement: Statement): string[] {
    const { terms } = this;
    switch (statement.kind) {
      case 'pause':
        return [''];
      case 'remark':
        return [comment(statement.text)];
      case 'do': {
        const { method } = statement.invocation;
        const call = `${terms.invoke(statement.invocation)};`;
        return [method.results ? `${terms.returnedBy(method)} = ${call}` : call];
      }
      case 'attempt':
        return tryCatch([`${terms.invoke(statement.invocation)};`], comment(MAY_THROW));
      case 'capture':
        return this.capture(statement);
      case 'read': {
        const { variable, before, invocation } = statement;
        return [`${terms.read({ name: variable.name, before })} = ${terms.invoke(invocation)};`];
      }
      case 'check': {
        const { invocation, variable } = statement;
        return [writeCheck(invocation ? terms.invoke(invocation) : terms.read(variable), statement, terms)];
      }
      case 'assert': {
        const [assertion, prefix] = statement.truth ? ['assertTrue', ''] : ['assertFalse', 'never '];
        const message = writeValue(prefix + describeCondition(statement.condition));
        return [`${assertion}(${terms.condition(statement.condition)}, ${message});`];
      }
      case 'skipUnless':
        return [assume(terms.condition(statement.condition), statement.message)];
      case 'goOnIf':
        return [assume(terms.allOf(statement.requirements), statement.message)];
      case 'branch':
        return block(`if (${terms.allOf(statement.requirements)})`, [
          ...this.body(statement.body),
          'return;',
        ]);
      case 'where':
        return block(`if (${terms.allOf(statement.requirements)})`, this.body(statement.body));
      case 'whereReturned': {
        const present = new Set(statement.results.map((result) => `${terms.lookUp(result)} != null`));
        return block(`if (${[...present].join(' && ')})`, this.body(statement.body));
      }
      case 'unsure':
        return tryCatch(
          this.body(statement.body),
          `throw new TestAbortedException(${writeValue(UNSURE)}, error);`,
        );
      case 'wait':
        return [writeWait(statement.seconds) + (statement.note ? ` ${comment(statement.note)}` : '')];
      case 'allow':
        return [
          `${terms.loopState('samples')} = ${writeValue(statement.samples)}; ${comment(statement.note)}`,
        ];
      case 'hold':
        return block('for (; samples > 0; samples--)', [
          writeWait(statement.every),
          ...this.body(statement.body),
        ]);
      case 'until':
        return this.until(statement);
      case 'ramp':
        return this.ramp(statement);
    }
  }

  private capture({ variable, handle, others, message }: Of<'capture'>): string[] {
    const { terms } = this;
    const field = terms.literal(handle);
    return [
      `${field} = ${terms.lookUp(variable)};`,
      message ? assume(`${field} != null`, message) : `assertNotNull(${field});`,
      ...others.map((other) => `assertNotEquals(${terms.literal(other)}, ${field});`),
    ];
  }

  private until({ requirements, message, followsRamp, due, every, body }: Of<'until'>): string[] {
    const { terms } = this;
    const overdue = due && [
      `stuck &= ${terms.allOf(due.requirements)};`,
      `assertFalse(samples == 0 && stuck, ${writeValue(due.message)});`,
    ];
    return [
      ...(due ? [`${terms.loopState('stuck')} = true;`] : []),
      ...block(`for (; ${followsRamp ? `!${terms.loopState('seen')}` : ''}; samples--)`, [
        ...this.body(body),
        `if (${terms.allOf(requirements)}) break;`,
        ...(overdue ?? []),
        assume('samples > 0', message),
        writeWait(every),
      ]),
    ];
  }

  private ramp({ setters, rows, requirements, every, body }: Of<'ramp'>): string[] {
    const { terms } = this;
    const table = rows.map((row) => `{${row.map((value) => writeValue(value)).join(', ')}}`);
    const loop = block(`for (double[] values : new double[][] {${table.join(', ')}})`, [
      ...setters.map((setter, i) => `${terms.invoke(setter, `values[${i}]`)};`),
      writeWait(every),
      ...this.body(body),
      ...(requirements ? [`seen |= ${terms.allOf(requirements)};`] : []),
    ]);
    return requirements ? [`${terms.loopState('seen')} = false;`, ...loop] : loop;
  }
}

function assume(condition: string, message: string): string {
  return `assumeTrue(${condition}, ${writeValue(message)});`;
}

function writeWait(seconds: number): string {
  return `system.waitSeconds(${writeValue(seconds)});`;
}

/** A missing binding is neither of these, and so fails the test. */
function tryCatch(body: readonly string[], handler: string): string[] {
  return [
    ...block('try', body).slice(0, -1),
    '} catch (Exception | AssertionError error) {',
    INDENT + handler,
    '}',
  ];
}
