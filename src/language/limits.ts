/** Far above real use, and low enough that nothing overflows a stack or hangs the page. */
export const LIMITS = {
  fileCharacters: 5_000_000,
  importedFiles: 200,
  handles: 100,
  /** The longest deadline. */
  days: 3650,
  nesting: 200,
  variables: 20_000,
  parts: 2_000,
  expressionNodes: 1_000_000,
  diagnostics: 100,
} as const;
