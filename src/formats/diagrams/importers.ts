import type { Importer } from '../importers.ts';

export const DIAGRAM_IMPORTERS: Importer[] = [
  {
    extensions: ['.mmd', '.mermaid', '.puml', '.plantuml', '.pu', '.iuml', '.wsd', '.md', '.markdown'],
    convert: async (source) =>
      (await import('./convert.ts')).convertChart(source, (await import('./find-diagram.ts')).chartOfDiagram),
  },
  {
    extensions: ['.csv', '.tsv'],
    convert: async (source) =>
      (await import('./convert.ts')).convertChart(source, (await import('./find-table.ts')).chartOfTable),
  },
];
