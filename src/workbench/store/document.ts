import { create } from 'zustand';
import { isSmv } from '../../formats/importers.ts';
import type { SmvFile } from '../../formats/smv/read.ts';
import { type Analysis, analyse } from '../../language/analyse.ts';
import { type Bundle, readerOf } from '../../language/bundle.ts';
import {
  applyEdits,
  difference,
  type EditStep,
  inSequence,
  type TextEdit,
} from '../../language/edits/text.ts';
import { Problem } from '../../language/problem.ts';
import { isError } from '../../model/diagnostic.ts';
import { pathFor } from './model-paths.ts';

export type Opened = Analysis & { smv?: SmvFile };

/** The open model. Its text is the only source of truth, and has one history whoever changes it. */
interface DocumentState extends Bundle {
  /** Changes whenever another model is opened. */
  opening: number;
  /** It may lag behind while a long text is typed. */
  analysis: Opened;
  /** The latest analysis of a text that parsed, which is what the canvas and the forms show. */
  shown: Opened;
  /** Each edit turns the text into the one before, or after. */
  past: TextEdit[];
  future: TextEdit[];
}

const TYPING_PAUSE_MS = 700;
const LONGEST_INSTANT_TEXT = 40_000;

const nothing = analyse({ path: 'model.tell', text: '' });

export const useDocument = create<DocumentState>(() => ({
  path: nothing.entry.path,
  text: '',
  imports: [],
  opening: 0,
  analysis: nothing,
  shown: nothing,
  past: [],
  future: [],
}));

let lastKeystroke = 0;
let pendingAnalysis: ReturnType<typeof setTimeout> | undefined;
let analyseSmv: (source: Bundle) => Opened;

/** The reader of SMV is fetched only for a file that needs it. */
export async function prepareFor({ path }: Bundle): Promise<void> {
  if (isSmv(path)) ({ analyseSmv } = await import('../../formats/smv/analysis.ts'));
}

function analysed(bundle: Bundle, shownBefore?: Opened): Pick<DocumentState, 'analysis' | 'shown'> {
  const analysis = isSmv(bundle.path) ? analyseSmv(bundle) : analyse(bundle, readerOf(bundle));
  return { analysis, shown: analysis.entry.diagnostics.length === 0 ? analysis : (shownBefore ?? analysis) };
}

export function openDocument({ path, text, imports }: Bundle): void {
  const bundle = { path, text: text.replace(/\r\n?/g, '\n'), imports };
  lastKeystroke = 0;
  useDocument.setState(({ opening }) => ({
    ...bundle,
    ...analysed(bundle),
    opening: opening + 1,
    past: [],
    future: [],
  }));
}

/** All that was worked out from the model starts afresh, but the text keeps its history. */
export function reopenWith(imports: Bundle['imports']): void {
  useDocument.setState((state) => ({
    imports,
    ...analysed({ ...state, imports }),
    opening: state.opening + 1,
  }));
}

export function renameDocument(name: string): void {
  const path = pathFor(name, useDocument.getState());
  useDocument.setState((state) => ({ path, ...analysed({ ...state, path }, state.shown) }));
}

export function currentAnalysis(): Opened {
  const state = useDocument.getState();
  if (state.analysis.entry.text !== state.text) useDocument.setState(analysed(state, state.shown));
  return useDocument.getState().analysis;
}

function change(text: string, history: Pick<DocumentState, 'past' | 'future'>, mayLag = false): void {
  const state = useDocument.getState();
  const lags = mayLag && text.length > LONGEST_INSTANT_TEXT;
  useDocument.setState({ text, ...history, ...(lags ? {} : analysed({ ...state, text }, state.shown)) });
  clearTimeout(pendingAnalysis);
  if (lags) pendingAnalysis = setTimeout(currentAnalysis, TYPING_PAUSE_MS / 2);
}

/** Keystrokes without a pause between them are undone together. */
export function changeText(text: string, isKeystroke = false): void {
  const { text: before, past } = useDocument.getState();
  if (text === before) return;
  const continues = isKeystroke && Date.now() - lastKeystroke < TYPING_PAUSE_MS;
  lastKeystroke = isKeystroke ? Date.now() : 0;
  const origin = continues ? applyEdits(before, past.slice(-1)) : before;
  change(
    text,
    { past: [...(continues ? past.slice(0, -1) : past), difference(text, origin)], future: [] },
    isKeystroke,
  );
}

function travel(from: 'past' | 'future', to: 'past' | 'future'): void {
  const state = useDocument.getState();
  if (state[from].length === 0) return;
  const text = applyEdits(state.text, state[from].slice(-1));
  lastKeystroke = 0;
  change(text, {
    past: [],
    future: [],
    [from]: state[from].slice(0, -1),
    [to]: [...state[to], difference(text, state.text)],
  });
}

export function undo(): void {
  travel('past', 'future');
}

export function redo(): void {
  travel('future', 'past');
}

/** Changes the text on behalf of the canvas or a form, as one undoable command. Returns why it was refused. */
export function edit(...steps: EditStep[]): string | undefined {
  const { entry, smv } = currentAnalysis();
  if (smv) return 'An SMV file is changed in its text.';
  const [broken] = entry.diagnostics;
  if (broken) return `Mend the text first. Line ${broken.span.line}: ${broken.message}`;
  try {
    changeText(applyEdits(entry.text, [inSequence(entry, steps)]));
    return undefined;
  } catch (error) {
    if (error instanceof Problem) return error.message;
    throw error;
  }
}

/** As `edit`, for a field whose value must not leave the model with a new error. */
export function editSoundly(...steps: EditStep[]): string | undefined {
  return soundly(() => edit(...steps));
}

/** Takes a change back if it leaves the model with a new error. Returns why. */
export function soundly(change: () => string | void): string | undefined {
  const before = useDocument.getState();
  const known = new Set(currentAnalysis().diagnostics.map(({ message }) => message));
  const refusal =
    change() ??
    currentAnalysis().diagnostics.find((each) => isError(each) && !known.has(each.message))?.message;
  if (refusal) useDocument.setState(before);
  return refusal;
}
