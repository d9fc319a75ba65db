import { create } from 'zustand';
import type { TableReport } from '../../jobs/review.ts';
import { isError, warning } from '../../model/diagnostic.ts';
import type { Model } from '../../model/model.ts';
import { reviewWorker } from '../workers/workers.ts';
import { currentAnalysis, type Opened, useDocument } from './document.ts';
import { messageOf } from './notice.ts';

/** What a solver has found wrong with the text as it is now. Layouts outlast an edit, so that a grid keeps still. */
export const useReview = create<TableReport>(() => ({ findings: [], layouts: [] }));

const EDITING_PAUSE_MS = 150;

let latest: { analysis: Opened; done: Promise<void> } | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

async function review(analysis: Opened, model: Model): Promise<void> {
  const { path, text } = analysis.entry;
  reviewWorker.stop();
  if (!analysis.smv && model.tables.length === 0) return;
  const { findings, layouts } = await reviewWorker
    .run(async (jobs) =>
      analysis.smv
        ? { findings: await jobs.reviewSmvText({ path, text }), layouts: [] }
        : jobs.reviewTablesOf(model),
    )
    .catch((error: unknown): TableReport => {
      const message = `The review failed, through no fault of the model: ${messageOf(error)}`;
      const { span } = model.variables[0] ?? model.actions[0];
      return { findings: [warning('unreviewed', span, message)], layouts: [] };
    });
  if (useDocument.getState().analysis !== analysis) return;
  if (!findings.some(isError)) return useReview.setState({ findings, layouts });
  useDocument.setState({
    analysis: { ...analysis, model: undefined, diagnostics: [...findings, ...analysis.diagnostics] },
  });
}

/** The analysis of the text. An SMV file in which an expression can lack a value turns out to have no model. */
export async function reviewedAnalysis(): Promise<Opened> {
  const analysis = currentAnalysis();
  if (!analysis.model) return analysis;
  if (latest?.analysis !== analysis) latest = { analysis, done: review(analysis, analysis.model) };
  if (!analysis.smv) return analysis;
  await latest.done;
  return currentAnalysis().entry === analysis.entry ? currentAnalysis() : reviewedAnalysis();
}

useDocument.subscribe((now, before) => {
  if (now.analysis === before.analysis) return;
  useReview.setState({ findings: [] });
  clearTimeout(timer);
  timer = setTimeout(() => void reviewedAnalysis(), EDITING_PAUSE_MS);
});
