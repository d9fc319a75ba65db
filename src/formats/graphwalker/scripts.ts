import { pastLimit } from '../../language/limits.ts';
import { type AnyNode, parse } from 'acorn';
import { cited, type Model, type Script, type Warn } from './models.ts';
import { NotUnderstood, Reader, tooLarge } from './statements.ts';
import type { Assignments, Term, Variable } from './terms.ts';

const LONGEST_SCRIPT = 10_000;

/** Reads guards and actions into terms. Nothing in them is ever run. */
export class Scripts {
  private readonly scopes = new Map<Model | undefined, Map<string, Variable>>();
  private readonly warn: Warn;
  private readonly warned = new Set<string>();

  constructor(warn: Warn) {
    this.warn = warn;
  }

  get variables(): Variable[] {
    return [...this.scopes.values()].flatMap((scope) => [...scope.values()]);
  }

  guard(script: Script, model: Model): Term | undefined {
    const [statement, ...others] = this.statementsOf(script);
    if (!statement) return undefined;
    return this.attempt(script, `The guard ${cited(script.text)}`, () => {
      if (statement.type !== 'ExpressionStatement' || others.length > 0) throw new NotUnderstood();
      const { expression } = statement;
      const assigns = expression.type === 'AssignmentExpression' && expression.operator === '=';
      if (assigns) {
        const message = `The guard ${cited(script.text)} assigns, so only its right side counts. Did you mean ==?`;
        this.warnOnce(script, message);
      }
      return this.readerFor(script, model).term(assigns ? expression.right : expression);
    });
  }

  /** What has been assigned once these have run as well. */
  after(before: Assignments, scripts: readonly Script[], model: Model): Assignments {
    let assigned = before;
    for (const script of scripts) {
      const reader = this.readerFor(script, model);
      for (const statement of this.statementsOf(script)) {
        const subject = `The action ${cited(script.text.slice(statement.start, statement.end))}`;
        assigned = this.attempt(script, subject, () => reader.after(assigned, statement)) ?? assigned;
      }
    }
    return assigned;
  }

  private statementsOf(script: Script): AnyNode[] {
    if (script.text.length > LONGEST_SCRIPT) {
      throw pastLimit(script.span, LONGEST_SCRIPT, 'characters in a script');
    }
    try {
      return parse(script.text, { ecmaVersion: 2020 }).body;
    } catch {
      this.warnOnce(script, `${cited(script.text)} is not well-formed JavaScript, and is left out.`);
      return [];
    }
  }

  private attempt<T>(script: Script, subject: string, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (error instanceof RangeError) throw tooLarge(script);
      if (!(error instanceof NotUnderstood)) throw error;
      this.warnOnce(script, `${subject} is not understood, and is left out.`);
      return undefined;
    }
  }

  /** The actions of a vertex are read again for each edge that leads to it. */
  private warnOnce({ span }: Script, message: string): void {
    const key = `${span.file} ${span.start} ${message}`;
    if (!this.warned.has(key)) this.warn(span, message);
    this.warned.add(key);
  }

  private readerFor(script: Script, owner: Model): Reader {
    // One mention moves the whole script into the shared scope.
    const model = script.text.includes('global.') ? undefined : owner;
    const scope = this.scopes.get(model) ?? new Map<string, Variable>();
    this.scopes.set(model, scope);
    return new Reader(script, (name) => {
      if (!scope.has(name)) scope.set(name, { name, model, span: script.span });
      return scope.get(name)!;
    });
  }
}
