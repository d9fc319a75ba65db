/** The words that start a declaration, with the line of help that the editor shows. */
export const DECLARATION_KEYWORDS = {
  input: 'A variable that the tester sets.',
  uncontrolled: 'A variable that changes freely; the tester sees it but cannot set it.',
  output: 'A variable that the tester observes.',
  var: 'A hidden variable.',
  frozen: 'A hidden variable that never changes.',
  type: 'A named type.',
  const: 'A named constant.',
  define: 'A named expression.',
  init: 'Holds in the first state. What it leaves open is unknown.',
  constraint: 'Holds in every state.',
  when: 'Constraints that hold only in some states, or the guard of a transition.',
  operation: 'A call with a contract.',
  event: 'A call that state machines react to.',
  machine: 'A state machine.',
  ordered: 'A state machine in which, of several enabled transitions, the first in the text is taken.',
  goal: 'Something that a test should reach.',
  hazard: 'Something that should never happen.',
  invariant: 'A property of every reachable state.',
  ltl: 'A property of every path.',
  ctl: 'A branching-time property.',
  fair: 'Only paths on which this holds again and again count.',
  fault: 'A variant of the model; each declaration replaces the one of the same name.',
  refine: 'Numbers and durations for values and landmarks.',
  map: 'The real call behind a variable, event or operation.',
  test: 'A test kept in the model.',
  component: 'Declarations to use more than once.',
  part: 'One use of a component.',
  import: 'Adds the declarations of another file.',
  layout: 'Positions on the canvas. They have no effect on results.',
} as const;

export type DeclarationKeyword = keyof typeof DECLARATION_KEYWORDS;

export function isDeclarationKeyword(text: string): text is DeclarationKeyword {
  return Object.hasOwn(DECLARATION_KEYWORDS, text);
}

export const MACHINE_KEYWORDS = [
  'initial',
  'state',
  'on',
  'when',
  'for',
  'after',
  'do',
  'ensures',
  'entry',
  'exit',
  'history',
];
export const OPERATION_KEYWORDS = ['requires', 'else', 'ensures', 'do'];
export const TEST_KEYWORDS = ['start', 'call', 'next', 'wait', 'given', 'set', 'expect'];
export const REFINEMENT_SETTINGS = ['tolerance', 'within', 'every'] as const;
export const TYPE_KEYWORDS = ['bool', 'int', 'quantity', 'record', 'handle'];
export const FUNCTIONS = ['min', 'max', 'abs', 'count', 'sum', 'enabled', 'called', 'rate'];

export const LTL_PREFIXES = ['G', 'F', 'X', 'H', 'O', 'Y', 'Z'];
export const LTL_INFIXES = ['U', 'R', 'S'];
export const CTL_PREFIXES = ['AG', 'AF', 'AX', 'EG', 'EF', 'EX'];

export const SECONDS_PER_UNIT = new Map([
  ['ms', 0.001],
  ['s', 1],
  ['min', 60],
  ['h', 3600],
  ['d', 86_400],
]);
