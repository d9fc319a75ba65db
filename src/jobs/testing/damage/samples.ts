import { drawing, edge, model } from '../../../formats/graphwalker/testing/files.ts';
import { aux, flow, gf, NON_NEGATIVE, stock, xmile } from '../../../formats/xmile/testing/files.ts';

// Valid files that use most of each format.

const SHOP = `<model name="Shop"><variables>${aux('rate', '0')}${aux('sales', 'rate * rate')}</variables></model>`;

export const XMILE = [
  xmile(
    [
      stock('Water\\nLevel', '100', `<inflow>fill</inflow><outflow>"out flow"</outflow>${NON_NEGATIVE}`),
      flow('out_flow', 'MAX(Water_Level {litres} / "drain time", 0) ^ 2', NON_NEGATIVE),
      flow('fill', 'IF Water_Level < 50 AND NOT TIME > 3 THEN SMTH1(demand, 2) ELSE STEP(1, 2)'),
      aux('drain time', '4', '<doc>In minutes</doc>'),
      aux('demand', 'Water_Level', gf([0, 1, 4], [2, 1, -2])),
      aux('late', 'DELAY3(fill, 3) + ABS(-demand) * EXP(1.5e-1) - SQRT(Shop.sales) + MIN(1, LN(fill))'),
      '<module name="shop"><connect to="shop.rate" from=".demand"/></module>',
    ],
    {
      inModel:
        '<views><view><stock name="Water\\nLevel" x="10" y="20" width="40" height="20"/></view></views>',
      inFile: SHOP,
    },
  ),
  xmile([
    stock('x', '1', '<outflow>k</outflow>'),
    flow('k', 'curve(x) - 3 * (x + 1) / 2'),
    '<gf name="curve"><xscale min="0" max="0.3"/><ypts sep=";">1;2;3;3</ypts></gf>',
  ]),
];

export const BENCH = [
  `# A comment
INPUT(a)
INPUT(2)
OUTPUT(q)
OUTPUT(z)
d = XOR(a, q)
q = DFF(d)
one = VDD
n = NOT(2)
z = NAND(n, d, one)
`,
];

export const DOT = [
  `digraph g {
  // The door
  __start0 [label="" shape="none"];
  node [shape=circle]; edge [label="knock / hush"]
  s0 [label="shut"];
  __start0 -> s0
  s0 -> open [label="push / creak"]
  subgraph cluster_a { open -> "far away" -> s0 }
  {open "far away"} -> s0 [label=<push | pull<br />slam!>]
}`,
];

export const QDIMACS = [
  'c A comment\np cnf 4 4\na 1 0\ne 2 3 0\n1 -2 0\n-1 2 3 0\n-3\n4 0 2 -4 0\n',
  'p cnf 2 2\n1 2 0\n-1 0\n',
];

const MODELS = [
  model(
    [
      { id: 'shut', name: 'v_Shut', properties: { x: -10.4, y: 5, description: 'At rest' } },
      { id: 'open', name: 'v_Open', sharedState: 'HALL', requirements: ['R1'], actions: ['n = 0;'] },
    ],
    [
      edge('', 'shut', 'e_Fit', { actions: ['locked = true; mode = "day";'] }),
      edge('shut', 'shut', 'e_Turn', { actions: ['locked = !locked; if (n < 3) { n++ } else n -= 1;'] }),
      edge('shut', 'open', 'e_Push', { guard: '!locked && mode == "day"', weight: 0.5 }),
      edge('shut', 'shut', 'e_Push', { guard: 'Math.max(n, 1) % 2 > 0 ? locked : false' }),
      edge('open', 'shut', '', { properties: { blocked: true } }),
    ],
    { name: 'Door', startElementId: 'e0', actions: ['var n = 0;'], generator: 'random(never)' },
  ),
  model([{ id: 'h', name: 'v_Hall', sharedState: 'HALL' }], [edge('h', 'h', 'e_Wait', { id: 'w' })], {
    startElementId: undefined,
  }),
];

export const GRAPHWALKER = [JSON.stringify({ models: MODELS }, null, 1)];

export const GRAPHML = [
  drawing(
    ['Start', 'v_Shut\nINIT: n = 0;\nREQTAG=R1, R2', 'v_Open\nSHARED: HALL', 'v_Gone\nBLOCKED'],
    [
      [0, 1, 'e_Fit / locked = true;'],
      [1, 1, 'e_Turn [n < 3] / locked = !locked; n++;\nweight=0.3'],
      [1, 2, 'e_Push [!locked]'],
      [2, 3, ''],
    ],
  ),
];

export const MERMAID = [
  `---
title: Door
---
stateDiagram-v2
  direction LR
  state "Wide open" as Open
  state pick <<choice>>
  [*] --> Shut : / n = 0
  Shut --> pick : push, pull [!locked and n < 3] / creak; n++
  pick --> Open : [mode == eco]
  pick --> Shut : [else]
  state Open {
    [*] --> Ajar
    Ajar --> [*] : after 2 s
  }
  Open --> Shut %% at last
  Open : entry / lamp = min(n, 2) + 1
  note left of Shut : exit / beep
`,
  '# Door\n```mermaid\nstateDiagram\n[*] --> A\nA --> B : [it rains]\nB --> A : GET /a / 200\nB --> [*]\n```\n',
];

export const PLANTUML = [
  `@startuml
skinparam state {
  Color red
}
/' A comment '/
state "Shut" as s #pink
state o as "Open" {
  state in <<entryPoint>>
  [*] -> Low
  in --> High
  Low -> High : lift [n <> 2] / n += 1
}
[*]->s
o <-[#red]- s : push() [NOT locked]\\n/ creak()
s --> o[H] : resume
s --> in : force
o -up-> s : [hot] for 3 minutes
note left of s
  entry / n = 0
end note
@enduml
`,
];

export const TABLES = [
  `State,Event,Guard,Next state,Action,Expected output,Requirement,Notes
Locked,coin,n < 3,Open,n++,green,R-1,"Paid, at ""last"""
,push,,-,,red,,
Open,push,!jammed,Locked,,red,R-2,
*,reset,,Locked,n = 0,,,
`,
  ';coin;push\nLocked;Open [paid] / unlock;-\nOpen;same / refund;"Locked [n > 1] / lock\nOpen [else] / n++"\n',
  '| From | Trigger | To |\n| --- | --- | --- |\n| A | after 2 s | B |\n| B | go | A |\n',
];
