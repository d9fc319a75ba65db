import { chmodSync, cpSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from '@playwright/test';
import { analyse } from '../../src/language/analyse.ts';
import { parse } from '../../src/language/syntax/parse.ts';
import { CLI, run, writeInto } from '../support/processes.ts';
import { applied, fileOf } from './pages.ts';

// What follows the three backticks says how a code block of the manual is tested.
//
//   tell                  A whole model, which must load without an error or a warning
//   tell fragment         It must parse
//   console               Each `$` line is run, and must print what follows it. `…` is any text in a line, or
//                         alone any lines. The status is 0, unless the line ends in `# exit status N`
//   console python        The same, but only in `npm run test:pytest`
//   … file=NAME           Writes that file for later commands. `append=NAME` extends it
//   diff patch=NAME       Replaces the `-` lines of that file by the `+` lines
//   … from=NAME           An excerpt of a file that a command has written, but for indentation
//   … tested-by=PATH      Another test covers it
//   … untested="reason"

/** A reader's folder, with the gallery's files and `telltale` on the path. */
export class Desk {
  constructor(folder) {
    this.folder = folder;
    for (const place of ['.', 'src/examples']) {
      cpSync('src/examples', join(folder, place), { recursive: true });
    }
    writeInto(folder, {
      '.bin/telltale': `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
      // Without it, Vitest would take this repository's.
      'vitest.config.js': 'export default {};',
    });
    chmodSync(join(folder, '.bin/telltale'), 0o755);
  }

  read(name) {
    return readFileSync(join(this.folder, name), 'utf8');
  }

  follow(block) {
    const { language, marks, text, place } = block;
    const file = fileOf(block);
    if (file) {
      writeInto(this.folder, { [file]: applied(block, () => this.read(file)) });
      if (file.endsWith('.tell')) this.checkModel(this.read(file), place);
    } else if (marks.from) {
      const excerpt = patternOf(unindented(`…\n${text}…\n`));
      expect(unindented(`${this.read(marks.from)}\n`), place).toMatch(excerpt);
    } else if (language === 'tell' && marks.fragment) {
      expect(parse({ path: 'model.tell', text }).diagnostics, place).toEqual([]);
    } else if (language === 'tell') {
      this.checkModel(text, place);
    } else if (language === 'console') {
      this.runSession(text, place);
    } else if (marks['tested-by']) {
      expect(existsSync(marks['tested-by']), `${place}: its test exists`).toBe(true);
    } else {
      expect(marks.untested, `${place}: the block says how it is tested`).toEqual(expect.any(String));
    }
  }

  checkModel(text, place) {
    const readImport = (path) => ({ path, text: this.read(path) });
    const { diagnostics } = analyse({ path: 'model.tell', text }, readImport);
    expect(
      diagnostics.map(({ message }) => message),
      place,
    ).toEqual([]);
  }

  runSession(text, place) {
    const [before, ...exchanges] = text.split(/^\$ /m);
    expect(before, `${place}: the block begins with a command`).toBe('');
    for (const exchange of exchanges) {
      const [, command, shown] = /^(.*)\n([^]*)$/.exec(exchange);
      const { status, stdout } = run('sh', ['-c', `exec 2>&1\n${command}`], this.folder, {
        PATH: [join(this.folder, '.bin'), process.env.PATH].join(delimiter),
      });
      if (shown) expect(stdout, `${place}: ${command}`).toMatch(patternOf(shown));
      const shownStatus = Number(/# exit status (\d+)$/.exec(command)?.[1] ?? 0);
      expect(status, `${place}: ${command}\n${stdout}`).toBe(shownStatus);
    }
  }
}

const unindented = (text) => text.replace(/^[ \t]+/gm, '');

function patternOf(shown) {
  const lines = shown
    .trimEnd()
    .split('\n')
    .map((line) => {
      if (line.trim() === '…') return '(?:.*\\n)*';
      return `${line.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('…', '.*')} *\\r?\\n`;
    });
  return new RegExp(`^${lines.join('')}\\s*$`);
}
