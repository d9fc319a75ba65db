export const EXIT = { positive: 0, negative: 1, badInput: 2, undecided: 3 } as const;

/** Ends the command with a message and the status for bad input. */
export class Refusal extends Error {}

export function reasonFor(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  const reasons: Record<string, string> = {
    ENOENT: 'there is no such file',
    EISDIR: 'it is a folder',
    EEXIST: 'it is a file, and a folder is needed',
    ENOTDIR: 'it is a file, and a folder is needed',
    EACCES: 'permission is denied',
  };
  return reasons[code ?? ''] ?? message;
}

export function exitStatusOf(outcomes: readonly ('positive' | 'negative' | 'undecided')[]): number {
  return EXIT[
    (['negative', 'undecided'] as const).find((outcome) => outcomes.includes(outcome)) ?? 'positive'
  ];
}
