import { describeDuration } from '../../../model/wording.ts';
import { tidy } from '../../numbers.ts';
import { type ExportedFile, fileOf, GENERATED, paragraphs } from '../file.ts';
import { fileStem, indent, oneLine } from '../naming.ts';
import type { Invocation, Requirement, Statement } from '../statements.ts';
import { TypeScriptAdapter } from '../typescript.ts';
import { type Bundle, tagOf, type TracedScript } from './bundle.ts';
import { type Condensed, condensed, type Loop, type Ramp } from './condensed.ts';
import { CucumberBindings } from './cucumber-bindings.ts';
import { CUCUMBER_SUPPORT } from './cucumber-support.ts';
import { pathsOf } from './paths.ts';
import { Wording } from './wording.ts';

/** The table has the steps that are repeated at each sample. A step with the keyword `#` is a comment. */
interface Step {
  keyword: 'Given' | 'When' | 'Then' | '#';
  text: string;
  table?: string[];
}

export function gherkinFiles({ modelName, contract, scripts, omissions }: Bundle): ExportedFile[] {
  const stem = fileStem(modelName).replaceAll('_', '-');
  const adapter = new TypeScriptAdapter(stem, contract);
  const wording = new Wording(contract);
  const bindings = new CucumberBindings(stem, adapter, wording);
  const writer = new ScenarioWriter(stem, wording, bindings);
  const scenarios = scripts.flatMap(pathsOf).map((path) => indent(writer.write(path), '  '));
  const blocks = [
    [GENERATED, ...omissions].map((line) => `# ${line}`),
    [`Feature: ${oneLine(modelName)}`],
    ...scenarios,
  ];
  return [
    fileOf(`${stem}.feature`, paragraphs(blocks)),
    bindings.file(),
    ...CUCUMBER_SUPPORT,
    adapter.contractFile(),
    adapter.skeletonFile(),
  ];
}

const quote = (name: string): string => JSON.stringify(name);
const when = (text: string, table?: string[]): Step => ({ keyword: 'When', text, table });
const then = (text: string, table?: string[]): Step => ({ keyword: 'Then', text, table });
const comment = (text: string): Step => ({ keyword: '#', text: oneLine(text) });

/** "Is" takes a new reading, and "was" speaks of the latest. */
class ScenarioWriter {
  private readonly stem: string;
  private readonly wording: Wording;
  private readonly bindings: CucumberBindings;

  constructor(stem: string, wording: Wording, bindings: CucumberBindings) {
    this.stem = stem;
    this.wording = wording;
    this.bindings = bindings;
  }

  write({ name, notes, requirements, initial, statements }: TracedScript): string[] {
    const inputs = Object.entries(initial).map(
      ([input, value]) => `${quote(input)}: ${JSON.stringify(value)}`,
    );
    const start = `a fresh ${quote(this.stem)}${inputs.length > 0 ? ` with ${inputs.join(', ')}` : ''}`;
    return [
      ...notes.map((note) => `# ${oneLine(note)}`),
      ...(requirements.length > 0 ? [requirements.map((each) => `@${tagOf(each)}`).join(' ')] : []),
      `Scenario: ${oneLine(name)}`,
      ...indent(linesOf([{ keyword: 'Given', text: start }, ...this.steps(statements)]), '  '),
    ];
  }

  private steps(statements: readonly Statement[]): Step[] {
    return condensed(statements).flatMap((statement) => this.stepsOf(statement));
  }

  private texts(statements: readonly Statement[]): string[] {
    return this.steps(statements).flatMap(({ keyword, text }) => (keyword === '#' ? [] : text));
  }

  /** A table needs a row. */
  private sample(statements: readonly Statement[]): string[] {
    const texts = this.texts(statements);
    return texts.length > 0 ? texts : ['there is nothing to check'];
  }

  private stepsOf(statement: Condensed): Step[] {
    const { wording, bindings } = this;
    switch (statement.kind) {
      case 'pause':
        return [];
      case 'remark':
        return [comment(`Note: ${statement.text}`)];
      case 'do': {
        if (statement.invocation.method.kind === 'call') {
          return [when(`I ${this.call(statement.invocation)}`)];
        }
        const { name, value } = wording.setting(statement.invocation);
        return [when(`I set ${quote(name)} to ${wording.literal(value)}`)];
      }
      case 'attempt':
        return [when(`I try to ${this.call(statement.invocation)}`)];
      case 'capture': {
        const { variable, handle, others, message } = statement;
        const kept = wording.literal(handle);
        return [
          ...(message ? [then(`the test goes on only if ${quote(variable.name)} was returned`)] : []),
          then(`I keep ${quote(variable.name)} as ${kept}`),
          ...(others.length > 0 ? [then(`${kept} differs from ${wording.list(others)}`)] : []),
        ];
      }
      case 'read':
        return [when(`I ${statement.before ? 'remember' : 'read'} ${quote(statement.variable.name)}`)];
      case 'check':
        return [
          then(this.all([statement], statement.invocation || statement.variable.result ? 'is' : 'was')),
        ];
      case 'assert':
        return [
          then(
            `${quote(bindings.nameOf(statement.condition))} ${statement.truth ? 'holds' : 'does not hold'}`,
          ),
        ];
      case 'skipUnless':
        return [then(`the test goes on only if ${quote(bindings.nameOf(statement.condition))} holds`)];
      case 'goOnIf':
        return [then(`the test goes on only if ${this.all(statement.requirements, 'was')}`)];
      case 'where':
        return this.guarded(this.all(statement.requirements, 'was'), statement.body);
      case 'whereReturned': {
        const returned = statement.results.map(({ name }) => `${quote(name)} was returned`);
        return this.guarded(returned.join(' and '), statement.body);
      }
      case 'branch':
        throw new Error('A scenario is one path, and has no branches.');
      case 'unsure':
        return [{ keyword: 'Given', text: 'a mismatch is inconclusive from here on' }];
      case 'wait':
        return [
          when(`I wait ${describeDuration(statement.seconds)}${statement.note ? `, ${statement.note}` : ''}`),
        ];
      case 'hold':
      case 'until':
        return [this.loop(statement)];
      case 'ramp':
        return [this.ramp(statement)];
    }
  }

  private guarded(guard: string, body: readonly Statement[]): Step[] {
    return this.texts(body).map((text) => then(guard ? `if ${guard}, then ${text}` : text));
  }

  private loop(loop: Loop): Step {
    const time = loop.seconds === undefined ? 'the time that is left' : describeDuration(loop.seconds);
    const pace = `${time}, looking every ${describeDuration(loop.every)}`;
    const table = this.sample(loop.body);
    if (loop.kind === 'hold') return when(`I watch for ${pace}`, table);
    const clauses = [
      `within ${pace}, ${this.all(loop.requirements, 'is')}`,
      loop.followsRamp && 'unless the ramp has shown it',
      loop.due && `and is overdue if all the while ${this.all(loop.due.requirements, 'is')}`,
    ];
    return then(clauses.filter(Boolean).join(', '), table);
  }

  private ramp(ramp: Ramp): Step {
    const { rows, every, requirements, body } = ramp;
    const courses = this.wording.courses(ramp).map(({ name, course }) => `${quote(name)} ${course}`);
    const watch = requirements ? `, watching whether ${this.all(requirements, 'is')}` : '';
    const pace = `${rows.length} steps of ${describeDuration(tidy(every))}`;
    return when(`I ramp ${courses.join(' and ')} in ${pace}${watch}`, this.sample(body));
  }

  private call({ method, args }: Invocation): string {
    return `call ${quote(method.subject)}${args.length > 0 ? ` with ${this.wording.list(args)}` : ''}`;
  }

  private all(requirements: readonly Requirement[], verb: 'is' | 'was'): string {
    return requirements
      .map((each) => `${quote(each.variable.name)} ${verb} ${this.wording.expected(each)}`)
      .join(' and ');
  }
}

function linesOf(steps: readonly Step[]): string[] {
  let previous: Step['keyword'] | undefined;
  return steps.flatMap(({ keyword, text, table = [] }) => {
    if (keyword === '#') return `# ${text}`;
    const word = keyword === previous ? 'And' : keyword;
    previous = keyword;
    return [`${word} ${text}`, ...indent(tableOf(table), '  ')];
  });
}

function tableOf(texts: readonly string[]): string[] {
  const cells = texts.map((text) => text.replace(/[\\|]/g, '\\$&'));
  const width = Math.max(...cells.map(({ length }) => length));
  return cells.map((cell) => `| ${cell.padEnd(width)} |`);
}
