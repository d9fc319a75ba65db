import { convertNetlist } from '../../formats/netlist/convert.ts';
import { modelOf } from '../../language/testing/models.ts';
import { seeded } from './seeded.ts';

const GATES = ['AND', 'NAND', 'OR', 'NOR', 'XOR', 'XNOR', 'NOT', 'BUFF'];

/** A `.bench` text. Some operands repeat, some signals go nowhere, and an input may be an output too. */
export function randomNetlist(seed, { inputs = 4, gates = 12, flipFlops = 0, outputs = 2 } = {}) {
  const { below, chance, pick } = seeded(seed);
  const named = (prefix, count) => Array.from({ length: count }, (_, i) => `${prefix}${i}`);
  const signals = [...named('i', inputs), ...named('q', flipFlops)];
  const recent = () => pick(chance(0.6) ? signals.slice(-5) : signals);
  const lines = named('i', inputs).map((name) => `INPUT(${name})`);
  for (const name of named('g', gates)) {
    const kind = pick(GATES);
    const operands = Array.from({ length: kind === 'NOT' || kind === 'BUFF' ? 1 : 2 + below(2) }, recent);
    lines.push(`${name} = ${chance(0.03) ? pick(['vdd', 'gnd']) : `${kind}(${operands.join(', ')})`}`);
    signals.push(name);
  }
  lines.push(...named('q', flipFlops).map((name) => `${name} = DFF(${recent()})`));
  lines.push(...Array.from({ length: outputs }, () => `OUTPUT(${recent()})`));
  return lines.join('\n');
}

export function netlistModel(text) {
  return modelOf(convertNetlist({ path: 'circuit.bench', text }).text);
}
