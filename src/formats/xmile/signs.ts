import { problem } from '../../language/problem.ts';
import { quoted } from '../../model/wording.ts';
import { excerpt } from '../excerpt.ts';
import { boundsOf, type Knowledge } from './operations.ts';
import { ANY, hull, larger, NON_NEGATIVE, type Range, spanning, ZERO } from './range.ts';
import { inOrder, type System, type Variable, variablesIn } from './system.ts';

/** What follows from the equations about every run. */
export interface Signs {
  start: Knowledge;
  always: Knowledge;
  /** The stocks that only their `non_negative` keeps from going below 0. */
  saturating: Set<Variable>;
  /** For a flow, those of them that hold it back when they are empty. */
  holders: Map<Variable, Variable[]>;
}

/** How many names may be looked at to show that stocks keep their signs. Past it, none is taken to. */
const EFFORT = 2_000_000;

export function deriveSigns(system: System): Signs {
  const { variables, startTime = -Infinity } = system;
  const start = firstValues(system);
  const time = { min: startTime, max: Infinity };
  const stocks = variables.filter(({ rate }) => rate);
  const needs = new Map(variables.map((each) => [each, each.rate ? [] : variablesIn(each.formula, 'later')]));
  const needsOf = (variable: Variable): Variable[] => needs.get(variable)!;
  const drained = drainedStocks(stocks.filter(({ isNonNegativeStock }) => isNonNegativeStock));

  // Each stock that starts at 0 or above is taken to stay so, until its rate at 0 may be negative.
  const staying = new Set(stocks.filter((stock) => start.values.get(stock)!.min >= 0));
  const holdersOf = (flow: Variable, value: Range): Variable[] =>
    drained(flow, value).filter((stock) => !staying.has(stock));

  function knowledgeOf(order: readonly Variable[], empty?: Variable): Knowledge {
    const values = new Map<Variable, Range>();
    const known = { values, time, start };
    for (const variable of order) {
      if (!variable.rate) {
        const value = boundsOf(variable.formula, known);
        values.set(variable, holdersOf(variable, value).length > 0 ? hull(value, ZERO) : value);
      } else if (variable === empty) values.set(variable, ZERO);
      else values.set(variable, staying.has(variable) || variable.isNonNegativeStock ? NON_NEGATIVE : ANY);
    }
    return known;
  }

  let effort = 0;
  for (let count = Infinity; staying.size < count;) {
    count = staying.size;
    for (const stock of staying) {
      const order = inOrder(variablesIn(stock.rate!, 'later'), needsOf);
      if (boundsOf(stock.rate!, knowledgeOf(order, stock)).min < 0) staying.delete(stock);
      effort += order.reduce((total, variable) => total + 1 + needsOf(variable).length, 0);
      if (effort > EFFORT) staying.clear();
    }
  }

  const always = knowledgeOf(inOrder(variables, needsOf));
  return {
    start,
    always,
    saturating: new Set(stocks.filter((stock) => stock.isNonNegativeStock && !staying.has(stock))),
    holders: new Map(variables.map((flow) => [flow, holdersOf(flow, always.values.get(flow)!)])),
  };
}

/** Tells which of the stocks a flow with such a value may drain. An inflow does so when it is negative. */
function drainedStocks(stocks: readonly Variable[]): (flow: Variable, value: Range) => Variable[] {
  const ends = new Map<Variable, { stock: Variable; isOutflow: boolean }[]>();
  for (const stock of stocks) {
    for (const flow of [...stock.inflows, ...stock.outflows]) {
      ends.set(flow, [...(ends.get(flow) ?? []), { stock, isOutflow: stock.outflows.includes(flow) }]);
    }
  }
  return (flow, { min, max }) =>
    (ends.get(flow) ?? [])
      .filter(({ isOutflow }) => (isOutflow ? max > 0 : min < 0))
      .map(({ stock }) => stock);
}

function firstValues({ variables, startTime }: System): Knowledge {
  const order = inOrder(variables, ({ formula }) => variablesIn(formula, 'start'));
  const time = startTime === undefined ? ANY : spanning(startTime);

  function pass(empty: readonly Variable[]): Knowledge {
    const drained = drainedStocks(empty);
    const values = new Map<Variable, Range>();
    for (const variable of order) {
      let value = variable.startsApart ? ANY : boundsOf(variable.formula, { values, time });
      if (drained(variable, value).length > 0) value = hull(value, ZERO);
      if (variable.isNonNegativeStock && value.max < 0) {
        const message = `${quoted(excerpt(variable.name))} is marked non-negative, but starts below 0.`;
        throw problem('xmile', variable.span, message);
      }
      values.set(variable, variable.isNonNegativeStock ? larger(value, ZERO) : value);
    }
    return { values, time };
  }

  // A stock that starts empty holds its outflows back at once, which the first pass cannot know.
  const { values } = pass([]);
  return pass(variables.filter((stock) => stock.isNonNegativeStock && values.get(stock)!.min <= 0));
}
