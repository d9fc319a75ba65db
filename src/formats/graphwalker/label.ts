import { cited, oneLine, type Script, type Warn } from './models.ts';

/** What the text on a node or an edge in yEd says. */
export interface Label {
  name: string;
  guard?: Script;
  actions: Script[];
  sharedState: string;
  requirements: string[];
  isBlocked: boolean;
}

// With a semicolon after it, `weight = 3` is an action.
const STEERING = String.raw`(?:weight|dependency)\s*=\s*[\d.]+(?![\d.]|\s*[-+*;])`;
const KEYWORD = String.raw`(?:${STEERING}|(?:shared|init)\s*:|reqtag\s*[:=]|blocked(?!\S)(?!\s*=))`;

/** In the order in which they are tried. The group is the field's value. */
const FIELDS = Object.entries({
  nothing: String.raw`\s+|/\*[^]*?\*/|//.*|${STEERING}`,
  guard: String.raw`\[((?:[^[\]]|\[[^[\]]*\])*)\]`,
  actions: String.raw`(?:/|init\s*:)([^]*?)(?=(?<=[;\n])[ \t]*(?:${KEYWORD}|\[)|$)`,
  shared: String.raw`shared\s*:\s*(\S+)`,
  requirements: String.raw`reqtag\s*[:=]((?:,\s*|[^,\r\n])*?)(?=\s${KEYWORD}|[\r\n]|$)`,
  words: String.raw`([^[/\r\n]+?)(?=\s${KEYWORD}|[[/\r\n]|$)`,
  rest: String.raw`([^]+)`,
}).map(([field, pattern]) => ({ field, pattern: new RegExp(pattern, 'iy') }));

function* fieldsOf(text: string): Generator<{ field: string; value: string }> {
  for (let offset = 0; offset < text.length;) {
    for (const { field, pattern } of FIELDS) {
      pattern.lastIndex = offset;
      const match = pattern.exec(text);
      if (!match) continue;
      offset = pattern.lastIndex;
      if (field !== 'nothing') yield { field, value: match[1].trim() };
      break;
    }
  }
}

export function readLabel({ text, span }: Script, kind: 'node' | 'edge', warn: Warn): Label {
  const label: Label = { name: '', actions: [], sharedState: '', requirements: [], isBlocked: false };
  for (const { field, value } of fieldsOf(text)) {
    // In small letters it is a likely name, so there it blocks only what has a name already.
    const blocks = value === 'BLOCKED' || (label.name !== '' && value.toUpperCase() === 'BLOCKED');
    if (field === 'words' && blocks) label.isBlocked = true;
    else if (field === 'words' && !label.name) label.name = oneLine(value);
    else if (field === 'guard' && kind === 'edge' && !label.guard) {
      label.guard = value ? { text: value, span } : undefined;
    } else if (field === 'shared' && kind === 'node') label.sharedState = value;
    else if (field === 'actions') label.actions.push({ text: value, span });
    else if (field === 'requirements') {
      label.requirements.push(...value.split(',').map(oneLine).filter(Boolean));
    } else warn(span, `${cited(value)} is not understood in the label of this ${kind}, and is left out.`);
  }
  return label;
}
