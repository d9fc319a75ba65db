import { create } from 'zustand';
import type { DeriveRequest } from '../../jobs/derive.ts';
import type { HandMove } from '../../jobs/walk.ts';
import type { Value } from '../../model/types.ts';
import { useDocument } from './document.ts';

/** What has been chosen. The derivation itself follows from it, and from the model as it is now. */
interface DerivationState {
  /** Without one, it is the first. */
  goal?: string;
  isByHand: boolean;
  moves: HandMove[];
  ending: NonNullable<DeriveRequest['ending']>;
}

const UNBEGUN = { moves: [{ values: {} }], ending: 'open' } satisfies Partial<DerivationState>;

export const useDerivation = create<DerivationState>(() => ({ ...UNBEGUN, isByHand: false }));

export function deriveFor(goal: string): void {
  useDerivation.setState({ ...UNBEGUN, goal });
}

export function chooseCall(call: HandMove['call']): void {
  useDerivation.setState(({ moves }) => ({ moves: [...moves, { call, values: {} }] }));
}

export function chooseInput(name: string, value: Value): void {
  useDerivation.setState(({ moves }) => {
    const last = moves.at(-1)!;
    return { moves: moves.with(-1, { ...last, values: { ...last.values, [name]: value } }) };
  });
}

export function undoChoice(): void {
  useDerivation.setState(({ moves, ending }) =>
    ending === 'open' ? { moves: moves.slice(0, -1) } : { ending: 'open' },
  );
}

useDocument.subscribe((now, before) => {
  if (now.opening !== before.opening) useDerivation.setState({ ...UNBEGUN, isByHand: false }, true);
});
