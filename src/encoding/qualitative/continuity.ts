import { type Expr, negation, variable } from '../../model/expr.ts';
import { finiteEndsOf, infinitiesOf, isLandmark } from '../../model/quantity.ts';
import { everyCode } from '../../model/types.ts';
import { all, any, either, implies, is, isAmong, plus } from './logic.ts';
import type { Quantity } from './quantities.ts';

// The transition tables of QSIM. A rate with a curvature is a quantity too, whose one landmark is 0.

const now = (id: number): Expr => variable(id);
const next = (id: number): Expr => variable(id, true);

interface Mover {
  position: number;
  direction: number;
  isOnLandmark: Expr;
}

export interface Continuity {
  magnitude: Expr;
  directions: Expr;
}

function magnitudeOf({ id, type, direction }: Quantity): Mover {
  return { position: id, direction, isOnLandmark: isAmong(now(id), everyCode(type).filter(isLandmark)) };
}

function rateOf({ rate, curvature }: Quantity): Mover[] {
  return curvature === undefined
    ? []
    : [{ position: rate, direction: curvature, isOnLandmark: is(now(rate), '==', 0) }];
}

export function isInfinite(quantities: readonly Quantity[], at: (id: number) => Expr = now): Expr {
  return any(...quantities.map(({ id, type }) => isAmong(at(id), infinitiesOf(type))));
}

export function isStill(quantities: readonly Quantity[], at: (id: number) => Expr = now): Expr {
  return all(...quantities.map(({ direction }) => is(at(direction), '==', 0)));
}

export function pushesOutward({ id, type }: Quantity, direction: Expr): Expr {
  return any(
    ...finiteEndsOf(type).map((end) => all(is(now(id), '==', end), is(direction, end === 0 ? '<' : '>', 0))),
  );
}

/** What holds of one quantity in every state. */
export function isPossible(quantity: Quantity, isPoint: Expr): Expr {
  const { direction, rate } = quantity;
  const restsOnLandmarks = [magnitudeOf(quantity), ...rateOf(quantity)].map((mover) =>
    implies(mover.isOnLandmark, is(now(mover.direction), '==', 0)),
  );
  const followsItsRate =
    rate === direction
      ? []
      : [
          either(
            pushesOutward(quantity, now(rate)),
            is(now(direction), '==', 0),
            is(now(direction), '==', now(rate)),
          ),
        ];
  return all(any(isPoint, all(...restsOnLandmarks, negation(isInfinite([quantity])))), ...followsItsRate);
}

/** From a point to the interval after it: what moves goes on moving, and what is steady may start. */
export function leaves(quantity: Quantity): Continuity {
  const goesOn = (id: number): Expr => any(is(now(id), '==', 0), is(next(id), '==', now(id)));
  const moves = ({ position, direction, isOnLandmark }: Mover): Expr =>
    either(
      isOnLandmark,
      is(next(position), '==', plus(now(position), next(direction))),
      is(next(position), '==', now(position)),
    );
  const ofRate = rateOf(quantity).flatMap((mover) => [moves(mover), goesOn(mover.direction)]);
  return {
    magnitude: moves(magnitudeOf(quantity)),
    directions: all(goesOn(quantity.direction), goesOn(quantity.rate), ...ofRate),
  };
}

/** From an interval to the point that ends it. `last` gives a direction as it is at the end of the interval. */
export function arrives(quantity: Quantity, last: (id: number) => Expr): Continuity {
  const advances = ({ position, direction }: Mover): Expr =>
    any(
      is(next(position), '==', now(position)),
      is(next(position), '==', plus(now(position), last(direction))),
    );
  const goesOnOrStops = (id: number): Expr => any(is(next(id), '==', last(id)), is(next(id), '==', 0));
  const ofRate = rateOf(quantity).flatMap((mover) => [advances(mover), goesOnOrStops(mover.direction)]);
  return {
    magnitude: advances(magnitudeOf(quantity)),
    directions: all(goesOnOrStops(quantity.direction), goesOnOrStops(quantity.rate), ...ofRate),
  };
}

export function reachesSaturation({ id, type, rate, direction }: Quantity): Expr {
  return rate === direction ? any() : all(is(next(id), '!=', now(id)), isAmong(next(id), finiteEndsOf(type)));
}
