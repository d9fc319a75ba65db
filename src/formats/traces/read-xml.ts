import { problem } from '../../language/problem.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import { quoted } from '../../model/wording.ts';
import { locator } from '../locator.ts';
import { childrenOf, type Element, readXml } from '../xmile/xml.ts';
import type { RecordedState, RecordedTrace, Setting } from './record.ts';

/** Up to its end tag or, if that is missing, the end of the file. The title of a trace in text is none. */
const DOCUMENT = /<(counter-example)(?<!Trace Description:.{0,200})[\s>][^]*?(?:<\/\1\s*>|$)/g;

function settingsIn(section: Element): Setting[] {
  return section.children.map(({ tag, attributes: { variable }, text, span }) => {
    if (tag !== 'value' || variable === undefined) {
      throw problem('syntax', span, 'Expected a value such as <value variable="x">1</value>.');
    }
    return { name: { text: variable.trim(), span }, value: { text, span } };
  });
}

function statesIn(root: Element): RecordedState[] {
  const states: RecordedState[] = [];
  for (const section of root.children.flatMap((child) => (child.tag === 'node' ? child.children : child))) {
    const { tag, attributes, span } = section;
    if (tag === 'loops' || tag === 'combinatorial') continue;
    if (tag !== 'state' && tag !== 'input') {
      throw problem('syntax', span, `A trace has no element ${quoted(tag)}.`);
    }
    // An input has the number of the state that it leads to.
    const expected = states.length + 1;
    if (Number(attributes.id ?? expected) !== expected || (tag === 'input' && states.length === 0)) {
      throw problem(
        'syntax',
        span,
        `Expected state ${expected} next. A trace lists every state, from the first.`,
      );
    }
    if (tag === 'state') states.push({ settings: settingsIn(section), inputs: [], span });
    else states.at(-1)!.inputs = settingsIn(section);
  }
  if (states.length === 0) throw problem('syntax', root.span, 'This trace has no state.');
  return states;
}

function traceIn(root: Element): RecordedTrace {
  const states = statesIn(root);
  const loops = childrenOf(root, 'loops').flatMap(({ text, span }) =>
    (text.match(/[^\s,]+/g) ?? []).map((written) => {
      if (/^[1-9]\d*$/.test(written) && Number(written) <= states.length) return Number(written) - 1;
      throw problem('syntax', span, `The loop starts at ${quoted(written)}, but there is no such state.`);
    }),
  );
  return {
    title: root.attributes.desc?.trim() || 'Trace',
    span: root.span,
    states,
    loops,
    listsChanges: false,
  };
}

/** NuSMV puts several documents in one file, and prints them among its other output. */
export function readXmlTraces(source: SourceFile): RecordedTrace[] {
  const spanAt = locator(source);
  return Array.from(source.text.matchAll(DOCUMENT), ({ 0: text, index }) =>
    traceIn(readXml({ ...source, text }, (start, end = start) => spanAt(index + start, index + end))),
  );
}
