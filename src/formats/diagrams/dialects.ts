import { characterFor } from '../mealy/labels.ts';

/** Where Mermaid and PlantUML differ. They write states and arrows alike. */
export interface Dialect {
  name: string;
  /** The line that a diagram begins with. */
  opening: RegExp;
  example: string;
  closing?: RegExp;
  /** Comments and style marks within a line. */
  decoration: RegExp;
  /** Lines that only affect the drawing. */
  styling: RegExp;
  /** The first and last lines of longer stretches that do. */
  styleBlocks: [RegExp, RegExp][];
  /** Whether a state is drawn inside the last state that mentions it, and not the first. */
  lastMentionPlaces: boolean;
  unescape: (text: string) => string;
}

export const MERMAID: Dialect = {
  name: 'Mermaid',
  opening: /^stateDiagram(-v2)?( ?%%.*|;)?$/i,
  example: 'stateDiagram-v2',
  decoration: /%%.*|^#.*|:::[\w-]+|(?<!#\w+);$/g,
  styling:
    /^(direction (TB|BT|LR|RL)$|(classDef|class|style|click|scale|hide) [^-:]|acc(Title|Descr) ?[:{])/i,
  styleBlocks: [
    [/^accDescr ?\{[^}]*$/i, /\}/],
    [/^%%\{(?!.*\}%%)/, /\}%%/],
  ],
  lastMentionPlaces: true,
  unescape: (text) =>
    text
      .replace(/<br ?\/?>|\\n/gi, ' ')
      .replace(/&?#(\w+);|&(\w+);/g, (whole, code?: string, name?: string) => {
        const entity = code ?? name!;
        return characterFor(/^\d/.test(entity) ? `#${entity}` : entity) ?? whole;
      }),
};

export const PLANTUML: Dialect = {
  name: 'PlantUML',
  opening: /^@startuml\b/i,
  example: '@startuml',
  closing: /^@enduml\b/i,
  decoration: /^'.*|\/'.*?'\//g,
  styling:
    /^((skinparam|skin|hide|show|scale|header|footer|caption|!theme|!pragma) [^-:]|(left to right|top to bottom) direction$)/i,
  styleBlocks: [
    [/^\/'(?!.*'\/)/, /'\//],
    [/^skinparam .*\{$/i, /^\}/],
    [/^<style>$/i, /<\/style>/i],
    [/^(legend( \w+)*|header|footer|title)$/i, /^end ?(legend|header|footer|title)$/i],
  ],
  lastMentionPlaces: false,
  unescape: (text) => text.replace(/\\[nlr]/g, ' '),
};
