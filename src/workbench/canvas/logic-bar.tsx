import type { ReactNode } from 'react';
import { changeJunction, isJunction, JUNCTIONS, negate } from '../../language/edits/gates.ts';
import { type LogicNode, membershipId } from '../../language/logic/graph.ts';
import { logicGraphOf } from '../../language/logic/read-graph.ts';
import type { ParsedFile } from '../../language/syntax/tree.ts';
import { RULE_WORDS } from '../diagram/logic-diagram.ts';
import { Toggles } from '../shell/controls.tsx';
import { deleteSelection, succeeds } from './commands.ts';

interface Props {
  file: ParsedFile;
  /** Of what is selected. */
  id: string;
  toggle: (id: string) => void;
}

/** What can be done to the selected part of a Boolean graph. */
export function LogicBar({ file, id, toggle }: Props): ReactNode {
  const { nodes, wires, masks, rules } = logicGraphOf(file);
  const remove = <button onClick={deleteSelection}>Delete</button>;

  const node = nodes.get(id);
  if (node) {
    return (
      <>
        {node.role === 'cause' && <button onClick={() => toggle(id)}>Toggle</button>}
        <JunctionChoice file={file} node={node} />
        {remove}
      </>
    );
  }
  const wire = wires.find((each) => each.id === id);
  if (wire) {
    const { operand, isNegated } = wire;
    if (!operand) return <span>This input is part of a formula, which is changed in the text.</span>;
    return (
      <>
        <button aria-pressed={isNegated} onClick={() => succeeds(() => negate(file, operand))}>
          Negate
        </button>
        {remove}
      </>
    );
  }
  const rule = rules.find(
    (each) => each.id === id || each.members.some((member) => membershipId(each, member) === id),
  );
  const kind = masks.some((mask) => mask.id === id) ? 'M' : rule?.kind;
  if (!kind) return null;
  const isMember = rule !== undefined && rule.id !== id;
  return (
    <>
      <span>
        <b>{RULE_WORDS[kind].name}</b>: {RULE_WORDS[kind].meaning}
      </span>
      {!isMember && remove}
      {isMember && kind !== 'C' && <button onClick={deleteSelection}>Take this cause out</button>}
    </>
  );
}

function JunctionChoice({ file, node: { gate, role } }: { file: ParsedFile; node: LogicNode }): ReactNode {
  if (!gate || !isJunction(gate.kind)) return null;
  // A gate within another is negated on its edge.
  const kinds = role === 'nested' ? JUNCTIONS.slice(0, 2) : JUNCTIONS;
  return (
    <Toggles
      label="Kind of gate"
      value={gate.kind}
      options={kinds.map((kind) => [kind, kind] as const)}
      choose={(kind) => succeeds(() => changeJunction(file, gate, kind))}
    />
  );
}
