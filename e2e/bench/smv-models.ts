const upTo = (count) => Array.from({ length: count }, (_, i) => i);

/** Processes that take a fork on each side. The last is left-handed, so neighbours never eat together and nobody is stuck. */
export function philosophers(count) {
  const seat = (i) => {
    const forks = [`fork[${i}]`, `fork[${(i + 1) % count}]`];
    return `  p${i} : process philosopher(${(i === count - 1 ? forks.toReversed() : forks).join(', ')});`;
  };
  return `MODULE philosopher(first, second)
VAR state : {thinking, holding, eating};
DEFINE takes_first := state = thinking & !first; takes_second := state = holding & !second;
ASSIGN
  init(state) := thinking;
  next(state) := case takes_first : holding; takes_second : eating; state = eating : thinking; TRUE : state; esac;
  next(first) := takes_first | (first & state != eating);
  next(second) := takes_second | (second & state != eating);
FAIRNESS running
MODULE main
VAR
  fork : array 0..${count - 1} of boolean;
${upTo(count).map(seat).join('\n')}
ASSIGN
${upTo(count)
  .map((i) => `  init(fork[${i}]) := FALSE;`)
  .join('\n')}
INVARSPEC !(p0.state = eating & p1.state = eating)
SPEC AG EF p0.state = eating`;
}

/** A token goes round, and its holder serves a request. */
export function tokenRing(count) {
  const cell = (i) => `  c${i} : cell(c${(i + count - 1) % count}.token, ${i === 0 ? 'TRUE' : 'FALSE'});`;
  return `MODULE cell(incoming, starts)
VAR token : boolean; request : boolean; waiting : boolean;
ASSIGN
  init(token) := starts;
  next(token) := incoming;
  init(waiting) := FALSE;
  next(waiting) := (waiting | request) & !token;
MODULE main
VAR
${upTo(count).map(cell).join('\n')}
LTLSPEC G (c1.waiting -> F !c1.waiting)
LTLSPEC G F c1.waiting`;
}

/** Money moves between two accounts, and its sum stays the same. */
export function transfers(width) {
  return `MODULE main
IVAR amount : word[${width}];
VAR a : word[${width}]; b : word[${width}];
ASSIGN
  init(a) := 0ud${width}_100;
  init(b) := 0ud${width}_0;
  next(a) := a - amount;
  next(b) := b + amount;
INVARSPEC a + b = 0ud${width}_100`;
}

export function wrappingCounter(width) {
  return `MODULE main
VAR n : word[${width}];
ASSIGN init(n) := 0ud${width}_0; next(n) := n + 0ud${width}_1;
LTLSPEC G F n = 0ud${width}_0`;
}
