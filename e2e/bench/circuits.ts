const upTo = (count) => Array.from({ length: count }, (_, i) => i);

/** Writes a `.bench` text gate by gate. */
class Netlist {
  lines = [];

  inputs(prefix, count) {
    const names = upTo(count).map((i) => `${prefix}${i}`);
    this.lines.push(...names.map((name) => `INPUT(${name})`));
    return names;
  }

  gate(kind, ...operands) {
    const name = `g${this.lines.length}`;
    this.lines.push(`${name} = ${kind}(${operands.join(', ')})`);
    return name;
  }

  /** The sum, from the lowest bit, with the carry last. The second number may be the shorter. */
  add(first, second) {
    let carry;
    const sum = first.map((bit, i) => {
      const [other, third] = [second[i], carry].filter(Boolean);
      const half = this.gate('XOR', bit, other);
      carry = this.gate('AND', bit, other);
      if (!third) return half;
      carry = this.gate('OR', carry, this.gate('AND', half, third));
      return this.gate('XOR', half, third);
    });
    return [...sum, carry];
  }

  textWith(outputs) {
    return [...this.lines, ...outputs.map((name) => `OUTPUT(${name})`)].join('\n');
  }
}

export function multiplier(width) {
  const netlist = new Netlist();
  const [a, b] = ['a', 'b'].map((prefix) => netlist.inputs(prefix, width));
  const [first, ...rows] = b.map((factor) => a.map((bit) => netlist.gate('AND', bit, factor)));
  const low = [];
  let sum = first;
  for (const row of rows) {
    low.push(sum[0]);
    sum = netlist.add(row, sum.slice(1));
  }
  return netlist.textWith([...low, ...sum]);
}

/** Each says whether a sum equals a third number, which random patterns never make true. */
export function checkedAdders(count, width) {
  const netlist = new Netlist();
  const outputs = upTo(count).map((unit) => {
    const [a, b, c] = ['a', 'b', 'c'].map((prefix) => netlist.inputs(`${prefix}${unit}_`, width));
    const sum = netlist.add(a, b);
    return netlist.gate('NOR', sum[width], ...c.map((bit, i) => netlist.gate('XOR', bit, sum[i])));
  });
  return netlist.textWith(outputs);
}

/** Adds its input to a register on every tick, and shows only the overflow. */
export function accumulator(width) {
  const netlist = new Netlist();
  const held = upTo(width).map((i) => `q${i}`);
  const sum = netlist.add(netlist.inputs('a', width), held);
  netlist.lines.push(...held.map((name, i) => `${name} = DFF(${sum[i]})`));
  return netlist.textWith([sum[width]]);
}
