import { problem } from '../../language/problem.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { quoted } from '../../model/wording.ts';
import { excerpt } from '../excerpt.ts';
import { type Declaration, Declarations } from './declarations.ts';
import { parseEquation, Unreadable } from './equation.ts';
import { checkLimit } from './limits.ts';
import { keyOf, type Names } from './names.ts';
import { applyTable, isArray, resolve, type Surroundings } from './resolve.ts';
import {
  type Formula,
  inOrder,
  literal,
  newVariable,
  operation,
  type System,
  unknown,
  type Variable,
  variablesIn,
} from './system.ts';
import { childOf, childrenOf, type Element, numberIn } from './xml.ts';

/** Stocks that set their own flows. */
const DISCRETE_STOCKS = ['conveyor', 'queue', 'oven'];

/** The warnings are about what is left out altogether. */
export function readSystem(root: Element, names: Names): { system: System; warnings: Diagnostic[] } {
  if (root.tag !== 'xmile') {
    const message = `This is not an XMILE file: it begins with <${excerpt(root.tag)}>, not <xmile>.`;
    throw problem('xmile', root.span, message);
  }
  const declarations = new Declarations(root);
  const warnings = [...declarations.warnings];
  for (const { span } of childrenOf(childOf(root, 'data'), 'import')) {
    warnings.push(
      warning('left-out', span, 'Imported data is left out. The equations are taken as written.'),
    );
  }

  const variables = new Map<Declaration, Variable>();
  for (const declaration of declarations.all) {
    const { element, name, position } = declaration;
    if (isArray(element)) {
      const message = `${quoted(excerpt(name))} is left out, because arrays are not imported.`;
      warnings.push(warning('left-out', element.span, message));
    } else if (element.tag !== 'gf') {
      const { span } = childOf(element, 'eqn') ?? element;
      const traits = { isOutput: element.tag === 'stock', startsApart: !!childOf(element, 'init_eqn') };
      variables.set(declaration, {
        ...newVariable(names.claim(name), span, literal(0)),
        ...traits,
        position,
      });
    }
  }

  const constants = constantsOf(root);
  const macros = new Set(childrenOf(root, 'macro').map(({ attributes }) => keyOf(attributes.name ?? '')));
  const all: Variable[] = [];
  let terms = 0;
  const surroundingsOf = ({ scope }: Declaration, { name, span }: Variable): Surroundings => ({
    declarations,
    scope,
    variables,
    constants,
    macros,
    spend: (more) => checkLimit('terms', (terms += more), span),
    add: (role, formula) => {
      all.push(newVariable(names.claim(`${name}_${role}`), span, formula));
      checkLimit('variables', all.length, span);
      return all.at(-1)!;
    },
  });
  for (const [declaration, variable] of variables) {
    all.push(variable);
    variable.formula = formulaOf(declaration, variable, surroundingsOf(declaration, variable));
  }
  for (const [declaration, stock] of variables) {
    if (stock.isOutput) addFlows(declaration, stock, surroundingsOf(declaration, stock));
  }
  breakCircles(all);
  return { system: { variables: all, startTime: constants.get('starttime') }, warnings };
}

function constantsOf(root: Element): Map<string, number> {
  const specs = childOf(root, 'sim_specs');
  const [start, stop, dt] = ['start', 'stop', 'dt'].map((tag) => childOf(specs, tag));
  const step = dt?.attributes.reciprocal === 'true' ? 1 / numberIn(dt.text) : numberIn(dt?.text ?? '1');
  const values = { pi: Math.PI, starttime: numberIn(start?.text), stoptime: numberIn(stop?.text), dt: step };
  return new Map(Object.entries(values).filter(([, value]) => Number.isFinite(value)));
}

function formulaOf(
  { element, isNonNegative }: Declaration,
  { span }: Variable,
  around: Surroundings,
): Formula {
  const text = childOf(element, 'eqn')?.text ?? '';
  let formula: Formula;
  try {
    formula = resolve(parseEquation(text, span), around);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    formula = unknown(text, error.message);
  }
  const gf = childOf(element, 'gf');
  if (gf) formula = applyTable(gf, formula, `GRAPH(${text})`, around);
  const isUniflow = isNonNegative && element.tag === 'flow';
  return isUniflow ? operation('max', [formula, literal(0)], `MAX(${formula.text}, 0)`) : formula;
}

function addFlows({ element, isNonNegative }: Declaration, stock: Variable, around: Surroundings): void {
  const [inflows, outflows] = ['inflow', 'outflow'].map((tag) =>
    childrenOf(element, tag).map(({ text }) =>
      resolve({ kind: 'name', name: text, text, height: 0 }, around),
    ),
  );
  checkLimit('nesting', inflows.length + outflows.length, element.span);
  stock.inflows = inflows.flatMap((flow) => variablesIn(flow, 'later'));
  stock.outflows = outflows.flatMap((flow) => variablesIn(flow, 'later'));

  const discrete = DISCRETE_STOCKS.find((tag) => childOf(element, tag));
  if (discrete) {
    for (const variable of [stock, ...stock.inflows, ...stock.outflows]) {
      variable.formula = unknown('', `${discrete}s and their flows are not translated`);
    }
    return;
  }
  const join = (sign: string) => (total: Formula, flow: Formula) =>
    operation(sign, [total, flow], `${total.text} ${sign} ${flow.text}`);
  const [first = literal(0), ...others] = inflows;
  stock.rate = outflows.reduce(join('-'), others.reduce(join('+'), first));
  stock.isNonNegativeStock = isNonNegative;
}

/** XMILE forbids a circle of equations that has no stock in it. */
function breakCircles(variables: readonly Variable[]): void {
  const needsOf = ({ formula, rate }: Variable): Variable[] => (rate ? [] : variablesIn(formula, 'later'));
  const settled = new Set<Variable>();
  for (const variable of inOrder(variables, needsOf)) {
    if (needsOf(variable).some((need) => !settled.has(need))) {
      variable.formula = unknown(variable.formula.text, 'it depends on itself with no stock in between');
    }
    settled.add(variable);
  }
}
