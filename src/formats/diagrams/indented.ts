export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
