const LONGEST_EXCERPT = 100;

/** Text from the file, made safe for one line of a comment or a message. */
export function excerpt(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  if (line.length <= LONGEST_EXCERPT) return line;
  return `${line.slice(0, LONGEST_EXCERPT - 1).replace(/\p{Surrogate}$/u, '')}…`;
}
