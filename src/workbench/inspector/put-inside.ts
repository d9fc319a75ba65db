import { rehouseStates } from '../canvas/node-commands.ts';
import { automaticLayout } from '../diagram/automatic-layout.ts';
import { filledIn, freePlace } from '../diagram/free-places.ts';
import { Nesting } from '../diagram/nesting.ts';
import { viewOf } from '../diagram/view.ts';
import { useDocument } from '../store/document.ts';

/** As if the state were dragged to a free place in the group, or outside all groups. */
export async function putInside(machine: number, state: string, group?: string): Promise<void> {
  const { shown } = useDocument.getState();
  const { diagram, stored } = viewOf(shown, machine)!;
  const positions = stored.size > 0 ? filledIn(diagram, stored) : await automaticLayout(diagram);
  if (useDocument.getState().shown !== shown) return;
  const nesting = new Nesting(diagram);
  const from = positions.get(nesting.leavesOf(state)[0])!;
  const isFirstInside = group !== undefined && !nesting.isGroup(group);
  const to = isFirstInside ? positions.get(group)! : freePlace(diagram, positions, group);
  rehouseStates(
    machine,
    [state],
    group,
    { diagram, positions },
    nesting.shifted(positions, [state], from, to),
  );
}
