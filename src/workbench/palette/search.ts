import type { Command, CommandGroup } from '../shell/command.ts';

const MOST_IN_GROUP = 30;

/** Lower is better. Every word must occur in the label, the detail or the heading. */
function rankOf({ label, detail = '' }: Command, heading: string, query: string): number {
  const own = label.toLowerCase();
  const words = query.split(/\s+/);
  const tests = [
    own === query,
    own.startsWith(query),
    words.every((word) => ` ${own}`.includes(` ${word}`)),
    words.every((word) => own.includes(word)),
    words.every((word) => `${own} ${detail} ${heading}`.toLowerCase().includes(word)),
  ];
  return tests.indexOf(true);
}

/** The commands that fit, the best first. Only so many are kept, since a model may have thousands of names. */
export function search(groups: readonly CommandGroup[], typed: string): CommandGroup[] {
  const query = typed.trim().toLowerCase();
  return groups
    .map(({ heading, commands }) => ({
      heading,
      ranked: commands
        .map((command) => ({ command, rank: rankOf(command, heading, query) }))
        .filter(({ rank }) => rank >= 0)
        .sort((a, b) => a.rank - b.rank),
    }))
    .filter(({ ranked }) => ranked.length > 0)
    .sort((a, b) => a.ranked[0].rank - b.ranked[0].rank)
    .map(({ heading, ranked }) => ({
      heading,
      commands: ranked.slice(0, MOST_IN_GROUP).map(({ command }) => command),
    }));
}
