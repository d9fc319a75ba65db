import { type Label, oneLine } from './chart.ts';

const UNITS: [unit: string, spellings: RegExp][] = [
  ['ms', /^(ms|msecs?|milliseconds?)$/i],
  ['s', /^(s|secs?|seconds?)$/i],
  ['min', /^(m|mins?|minutes?)$/i],
  ['h', /^(h|hrs?|hours?)$/i],
  ['d', /^(d|days?)$/i],
];

const AFTER = /(?:^| )after[ :(]+(\d+(?:\.\d+)?)[ ,]*([a-z]+) ?\)?$/i;
const HELD = /^for (\d+(?:\.\d+)?) ?([a-z]+)$/i;
const CONDITION = /^(?:if|when)(?: |(?=\())(.+)$|^([\p{L}_][\p{L}\w.]* ?(?:[<>]=?|[=!]=) ?[-\p{L}\w].*)$/iu;

/** Reads `event after 2 s [guard] / action`. Escapes are undone last, so that an escaped slash is only text. */
export function readLabel(text: string, unescape = (part: string): string => part): Label {
  const [head, action] = splitAtSlash(oneLine(text));
  const [, trigger = head, guard, rest = ''] = /^([^[]*)\[(.*)\]( ?for [^\]]*)?$/i.exec(head) ?? [];
  const held = durationIn(HELD.exec(rest.trim()));
  const label = rest && !held ? readTrigger(head) : readTrigger(trigger.trim(), guard);
  const plain = (part?: string): string | undefined => oneLine(unescape(part ?? '')) || undefined;
  return {
    after: label.after,
    held,
    event: plain(label.event),
    guard: plain(label.guard),
    action: plain(action),
  };
}

/** An event, a time, or a condition that lacks its brackets. */
export function readTrigger(text: string, guard?: string): Label {
  const timing = AFTER.exec(text);
  const after = durationIn(timing);
  const event = after ? text.slice(0, timing!.index) : text;
  const condition = guard ? null : CONDITION.exec(event);
  if (condition) return { after, guard: condition[1] ?? condition[2] };
  return { after, guard, event: event.replace(/(?<=\w)\(\)$/, '') || undefined };
}

function durationIn(match: RegExpExecArray | null): string | undefined {
  const unit = match && UNITS.find(([, spellings]) => spellings.test(match[2]));
  return unit ? `${match[1]} ${unit[0]}` : undefined;
}

/** A slash between spaces wins over an earlier one, so that `GET /a / 200` works. One in brackets is a division. */
function splitAtSlash(text: string): [head: string, action?: string] {
  const masked = text.replace(/\[[^\]]*\]/g, (guard) => '_'.repeat(guard.length));
  const spaced = ` ${masked} `.indexOf(' / ');
  const at = spaced >= 0 ? spaced : masked.indexOf('/');
  return at < 0 ? [text] : [text.slice(0, at).trim(), text.slice(at + 1)];
}
