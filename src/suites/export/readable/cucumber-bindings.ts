import type { Condition } from '../../../model/condition.ts';
import type { Variable } from '../../../model/model.ts';
import { describeCondition, type Dialect, writeCondition } from '../../dialect.ts';
import { accessorOf, type Method, methodGiving } from '../contract.ts';
import { type ExportedFile, fileOf, GENERATED, paragraphs } from '../file.ts';
import { indent } from '../naming.ts';
import { indicesOf, keyLiteralOf, type Literal, literalOf, turnsTo } from '../shapes.ts';
import { SCRIPT_OPERATORS } from '../typescript-tests.ts';
import { type TypeScriptAdapter, writeLiteral } from '../typescript.ts';
import { STEPS_MODULE } from './cucumber-support.ts';
import type { Wording } from './wording.ts';

type Entry = [name: string, code: string];

/** Ties the names and conditions in a feature to the adapter's methods. */
export class CucumberBindings {
  private readonly stem: string;
  private readonly adapter: TypeScriptAdapter;
  private readonly wording: Wording;
  private readonly conditions = new Map<string, string>();
  private readonly dialect: Dialect = {
    value: writeLiteral,
    read: ({ name, before }) => `run.${before ? 'remembered' : 'latest'}(${writeLiteral(name)})`,
    among: (subject, values, name) => {
      const { type } = this.adapter.contract.slots.get(name)!;
      return `[${values.map((value) => this.scalar(literalOf(type, value))).join(', ')}].includes(${subject})`;
    },
    operator: (op, operands) => SCRIPT_OPERATORS[op]?.(operands),
  };

  constructor(stem: string, adapter: TypeScriptAdapter, wording: Wording) {
    this.stem = stem;
    this.adapter = adapter;
    this.wording = wording;
  }

  /** Its text, with a number where odd names make two conditions read alike. */
  nameOf(condition: Condition): string {
    const text = describeCondition(condition);
    const code = `() => ${writeCondition(condition, this.dialect)}`;
    let name = text;
    for (let count = 2; (this.conditions.get(name) ?? code) !== code; count++) name = `${text} (${count})`;
    this.conditions.set(name, code);
    return name;
  }

  /** It has the conditions that have been named so far. */
  file(): ExportedFile {
    const { stem } = this;
    const { contract } = this.adapter;
    const variables = [...contract.slots.values()];
    const accessible = variables.filter(({ base, result }) => !result && contract.variables.has(base));
    const tables: Record<string, Entry[]> = {
      calls: [...contract.calls].map(([name, method]) => [name, this.call(method)]),
      inputs: accessible.flatMap((variable) => this.access(variable, 'set')),
      readings: accessible.flatMap((variable) => this.access(variable, 'read')),
      results: variables.filter(({ result }) => result).map((each) => [each.name, this.result(each)]),
      conditions: [...this.conditions],
    };
    const members = Object.entries(tables).flatMap(([title, entries]) =>
      entries.length > 0
        ? [`${title}: [`, ...entries.map(([name, code]) => `  [${writeLiteral(name)}, ${code}],`), '],']
        : [],
    );
    const blocks = [
      [`// ${GENERATED}`],
      [
        `import { Adapter } from "./${stem}.adapter.js";`,
        `import { type Contract, MissingBinding } from "./${stem}.contract.js";`,
        `import { bind } from "./${STEPS_MODULE}.js";`,
      ],
      [
        `bind(${writeLiteral(stem)}, (run) => {`,
        '  const system: Contract = new Adapter();',
        '  return {',
        ...indent(['system,', 'MissingBinding,', ...members], '    '),
        '  };',
        '});',
      ],
    ];
    return fileOf(`${stem}.steps.ts`, paragraphs(blocks));
  }

  /** A missing method is `undefined` here, so that it cannot pass for a refusal. */
  private call(method: Method): string {
    return `system.${this.adapter.nameOf(method)}?.bind(system)`;
  }

  private access(variable: Variable, kind: 'set' | 'read'): Entry[] {
    const method = accessorOf(this.adapter.contract, variable.base, kind === 'set');
    if (method.kind !== kind) return [];
    const parameters = kind === 'set' ? ['value'] : [];
    const args = [...indicesOf(variable).map((index) => this.scalar(keyLiteralOf(index))), ...parameters];
    const code = `(${parameters.join()}) => system.${this.adapter.nameOf(method)}(${args.join(', ')})`;
    return [[variable.name, code]];
  }

  private result(variable: Variable): string {
    const keys = turnsTo(variable).map((turn) => ('position' in turn ? keyLiteralOf(turn) : turn.field));
    const { subject } = methodGiving(this.adapter.contract, variable);
    return `() => run.returned(${[subject, ...keys].map((key) => this.scalar(key)).join(', ')})`;
  }

  private scalar(literal: Literal): string {
    return typeof literal === 'object' && 'handle' in literal
      ? `run.handle(${writeLiteral(this.wording.handle(literal.handle))})`
      : writeLiteral(literal);
  }
}
