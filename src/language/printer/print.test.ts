import { expect, test } from 'vitest';
import { analysisOf, examples, meaningOf } from '../testing/models.ts';
import { print } from './print.ts';

const printed = (text) => print(analysisOf(text).entry);

test('it sets spaces and indents, lines up labels and cells, and keeps comments', () => {
  const untidy = `// Top


output  a,b :0 .. 3   // beside
event E( n:-1..1 )
machine M{
initial state A
      // inside
first:A->A on E when a<- n&&!(b==0) do a:=min( a+1,3 )
a_longer_one :A -> A on E
when a==0?true:false
}
constraint table(a,b){
(0,_)
(1|2|3,0..2)
}
operation Op{ensures a'==b requires true}`;
  expect(printed(untidy)).toBe(`// Top

output a, b: 0..3  // beside
event E(n: -1..1)
machine M {
  initial state A
  // inside
  first:        A -> A on E when a < -n && !(b == 0) do a := min(a + 1, 3)
  a_longer_one: A -> A on E
    when a == 0 ? true : false
}
constraint table (a, b) {
  (0,         _)
  (1 | 2 | 3, 0..2)
}
operation Op { ensures a' == b  requires true }
`);
});

test.each(Object.keys(examples))('%s keeps its meaning, and a second printing changes nothing', (name) => {
  const once = printed(examples[name]);
  expect(meaningOf(once)).toEqual(meaningOf(examples[name]));
  expect(printed(once)).toBe(once);
});

test('a text that does not parse is left alone', () => {
  expect(printed('machine  M {')).toBe('machine  M {');
});
