import type { Importer } from '../importers.ts';

export const DIAGRAM_IMPORTERS: Importer[] = [];
