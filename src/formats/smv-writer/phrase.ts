/** How tightly the outermost operator of some SMV text binds. */
export const BINDING = { implies: 0, or: 1, and: 2, compare: 3, sum: 4, product: 5, atom: 6 };

export interface Phrase {
  text: string;
  binding: number;
}

export function atom(text: string): Phrase {
  return { text, binding: BINDING.atom };
}

/** In brackets, unless it binds at least so tightly. */
export function operand({ text, binding }: Phrase, least: number): string {
  return binding < least ? `(${text})` : text;
}

export function infix(left: Phrase, op: string, right: Phrase, binding: number): Phrase {
  const isChain = binding > BINDING.compare;
  const text = `${operand(left, isChain ? binding : binding + 1)} ${op} ${operand(right, binding + 1)}`;
  return { text, binding };
}

export function membership(subject: Phrase, values: readonly string[]): Phrase {
  if (values.length === 0) return atom('FALSE');
  const [op, set] = values.length === 1 ? ['=', values[0]] : ['in', `{${values.join(', ')}}`];
  return infix(subject, op, atom(set), BINDING.compare);
}

/** The last result stands for every other value too. */
export function caseOf(tests: readonly Phrase[], results: readonly Phrase[]): Phrase {
  const branches = results.map(
    ({ text }, i) => `${i < results.length - 1 ? tests[i].text : 'TRUE'} : ${text};`,
  );
  return atom(`case ${branches.join(' ')} esac`);
}
