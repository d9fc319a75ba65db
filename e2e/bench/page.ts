import { CASES } from './cases.ts';
import { median, type Row } from './measure.ts';
import { pickFile, withPages } from './pages.ts';

const ROUNDS = 3;

async function millisecondsToOpen(page, text: string): Promise<number> {
  const start = performance.now();
  await pickFile(page, 'model.tell', text);
  await page.waitForFunction(
    () => document.querySelector('.steps [role=row]') && document.querySelector('.react-flow__node'),
  );
  return performance.now() - start;
}

/** From picking a file in an open workbench until its diagram and its test are both on the screen. */
export function benchmarkPage(): Promise<Row[]> {
  return withPages(async (inNewPage) => {
    const rows: Row[] = [];
    for (const { name, text } of CASES) {
      const times: number[] = [];
      while (times.length < ROUNDS) times.push(await inNewPage((page) => millisecondsToOpen(page, text)));
      rows.push({ name: `Page: ${name}`, value: median(times), unit: 'ms' });
    }
    return rows;
  });
}
