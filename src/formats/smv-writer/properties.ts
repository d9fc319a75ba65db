import type { Expr } from '../../model/expr.ts';
import type { Formula } from '../../model/formula.ts';
import type { Clause, Goal, Model, Named } from '../../model/model.ts';
import { quoted } from '../../model/wording.ts';
import { inverse } from '../smv/build.ts';
import type { Conditions, Place } from './conditions.ts';
import { comment, isRenamed, Namer } from './namer.ts';
import { BINDING, operand } from './phrase.ts';

const KEYWORDS: Record<string, string> = { invariant: 'INVARSPEC', ltl: 'LTLSPEC', ctl: 'CTLSPEC' };
const SPELLINGS: Record<string, string> = { '&&': '&', '||': '|', '==': '<->', '!=': 'xor', R: 'V' };

const ABOUT_GOALS =
  'Each goal or hazard is claimed never to be reached, so a counterexample is a run that reaches it.';

export class PropertyWriter {
  private readonly conditions: Conditions;
  /** Properties have names of their own, which may be those of variables too. */
  private readonly namer = new Namer();

  constructor(conditions: Conditions) {
    this.conditions = conditions;
  }

  blocks({ properties, goals, stay }: Model): string[][] {
    const claims = properties.flatMap((property) => {
      const text = this.formula(property.formula, property.kind === 'ltl' ? 'ltl' : 'state');
      return property.kind === 'fair'
        ? `FAIRNESS ${text}`
        : this.claim(KEYWORDS[property.kind], property, text);
    });
    return [
      claims,
      goals.length > 0
        ? [comment(ABOUT_GOALS), ...goals.flatMap((goal) => this.trap(goal, stay?.hasEnded))]
        : [],
    ];
  }

  private claim(keyword: string, { name, requirements }: Named, text: string, prefix = ''): string[] {
    const written = this.namer.fresh(prefix + name);
    const notes = [
      ...(isRenamed(written, prefix + name) ? [`${written} stands for ${quoted(name)}.`] : []),
      ...(requirements.length > 0 ? [`Requirements: ${requirements.join(', ')}`] : []),
    ];
    return [...notes.map(comment), `${keyword} NAME ${written} := ${text}`];
  }

  private trap(goal: Goal, hasEnded?: Expr): string[] {
    const { conditions } = this;
    const { target, assuming, via } = goal;
    if (via.length + assuming.length === 0) {
      const { text } = conditions.printer.condition(inverse(conditions.allHold(target, 'state')));
      return this.claim('INVARSPEC', goal, text, 'never_');
    }
    const now = (clauses: readonly Clause[]): string => this.bracketed(conditions.allHold(clauses, 'ltl'));
    const passed = via.reduce(
      (earlier, point) => (earlier ? `O (${now([point])} & Y ${earlier})` : `O ${now([point])}`),
      '',
    );
    // Staying in the last state does not pass another point.
    const isFresh =
      hasEnded && via.length > 1 && `(Z !${this.bracketed(conditions.holds(hasEnded, goal.span, 'ltl'))})`;
    const parts = [now(target), assuming.length > 0 && `H ${now(assuming)}`, passed, isFresh];
    return this.claim('LTLSPEC', goal, `G !(${parts.filter(Boolean).join(' & ')})`, 'never_');
  }

  private bracketed(condition: Expr): string {
    return operand(this.conditions.printer.condition(condition), BINDING.atom);
  }

  /** Brackets are generous, because NuSMV's temporal operators do not bind as one expects. */
  private formula({ op, operands, expr, span }: Formula, place: Place): string {
    if (expr) return this.conditions.printer.condition(this.conditions.holds(expr, span, place)).text;
    const parts = operands.map((part) =>
      part.expr
        ? this.bracketed(this.conditions.holds(part.expr, part.span, place))
        : `(${this.formula(part, place)})`,
    );
    if (op === 'AU' || op === 'EU') return `${op[0]} [${parts.join(' U ')}]`;
    if (parts.length > 1) return parts.join(` ${SPELLINGS[op] ?? op} `);
    return op === '!' ? `!${parts[0]}` : `${op} ${parts[0]}`;
  }
}
