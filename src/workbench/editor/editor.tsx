import { AlignLeft } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { difference } from '../../language/edits/text.ts';
import { type Diagnostic, isError } from '../../model/diagnostic.ts';
import { IconButton } from '../shell/controls.tsx';
import { changeText, redo, undo, useDocument } from '../store/document.ts';
import { useProblems } from '../store/problems.ts';
import { selectAt, spanOf, useSelection } from '../store/selection.ts';
import { LANGUAGE } from './language.ts';
import { editor, KeyCode, KeyMod, MarkerSeverity } from './monaco.ts';
import { rangeOf } from './ranges.ts';
import { SMV } from './smv-language.ts';

type CodeEditor = editor.IStandaloneCodeEditor;

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  ariaLabel: 'Model text',
  placeholder: 'Draw on the canvas, or type here.',
  automaticLayout: true,
  fixedOverflowWidgets: true,
  minimap: { enabled: false },
  scrollBeyondLastLine: false,
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 2,
  padding: { top: 8, bottom: 8 },
  fontSize: 12.5,
  tabSize: 2,
  tabFocusMode: true,
  detectIndentation: false,
  wordWrap: 'on',
  wrappingIndent: 'indent',
  wordBasedSuggestions: 'off',
  acceptSuggestionOnEnter: 'smart',
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  unicodeHighlight: { ambiguousCharacters: false },
  'semanticHighlighting.enabled': true,
};

export default function Editor(): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<CodeEditor>();
  const problems = useProblems();
  const canFormat = useDocument(({ analysis }) => !analysis.smv && analysis.entry.diagnostics.length === 0);

  useEffect(() => {
    const { text: value, analysis } = useDocument.getState();
    const created = editor.create(holder.current!, {
      ...OPTIONS,
      value,
      language: analysis.smv ? SMV : LANGUAGE,
    });
    created.getModel()!.setEOL(editor.EndOfLineSequence.LF);
    letTabLeave(created);
    const disconnections = [connectText(created), connectSelection(created)];
    setView(created);
    return () => {
      disconnections.forEach((disconnect) => disconnect());
      created.dispose();
    };
  }, []);

  useEffect(() => {
    const model = view?.getModel();
    if (model) editor.setModelMarkers(model, LANGUAGE, markersFor(model, problems));
  }, [view, problems]);

  return (
    <section className="pane" aria-label="Text">
      <div className="bar">
        <h2 className="heading">Text</h2>
        <small className="way-out">Esc, then Tab, leaves</small>
        <IconButton
          label="Format the text"
          icon={AlignLeft}
          disabled={!canFormat}
          onClick={() => void view?.getAction('editor.action.formatDocument')?.run()}
        />
      </div>
      <div className="fill nokey" ref={holder} />
    </section>
  );
}

/** Tab indents once the user types or clicks in the text. Before that, and after Escape, it moves the focus on. */
function letTabLeave(view: CodeEditor): void {
  const leaveByTab = (tabFocusMode: boolean): void => view.updateOptions({ tabFocusMode });
  view.onKeyDown(({ keyCode }) => {
    if (keyCode !== KeyCode.Tab && keyCode !== KeyCode.Shift) leaveByTab(keyCode === KeyCode.Escape);
  });
  view.onMouseDown(() => leaveByTab(false));
  view.onDidBlurEditorWidget(() => leaveByTab(true));
}

function markersFor(model: editor.ITextModel, problems: readonly Diagnostic[]): editor.IMarkerData[] {
  const { path } = useDocument.getState();
  return problems
    .filter(({ span }) => span.file === path)
    .map((problem) => {
      const { startLineNumber, startColumn, endLineNumber, endColumn } = rangeOf(model, problem.span);
      const severity = isError(problem) ? MarkerSeverity.Error : MarkerSeverity.Warning;
      return { startLineNumber, startColumn, endLineNumber, endColumn, severity, message: problem.message };
    });
}

/** The document has the history, so that typing and drawing are undone in one order. Monaco's own is not used. */
function connectText(view: CodeEditor): () => void {
  const model = view.getModel()!;
  let isFollowing = false;
  view.onDidChangeModelContent(({ changes }) => {
    const isKeystroke =
      changes.length === 1 && changes[0].text.trim().length <= 2 && changes[0].rangeLength <= 2;
    if (!isFollowing) changeText(model.getValue(), isKeystroke);
  });
  const { CtrlCmd, Shift } = KeyMod;
  const actions = [
    view.addAction({
      id: 'history.undo',
      label: 'Undo',
      keybindings: [CtrlCmd | KeyCode.KeyZ],
      keybindingContext: 'editorTextFocus',
      run: undo,
    }),
    view.addAction({
      id: 'history.redo',
      label: 'Redo',
      keybindings: [CtrlCmd | KeyCode.KeyY, CtrlCmd | Shift | KeyCode.KeyZ],
      keybindingContext: 'editorTextFocus',
      run: redo,
    }),
  ];

  const unsubscribe = useDocument.subscribe(({ text }, before) => {
    if (text === before.text || text === model.getValue()) return;
    const edit = difference(model.getValue(), text);
    isFollowing = true;
    model.applyEdits([{ range: rangeOf(model, edit), text: edit.text }]);
    isFollowing = false;
    if (!view.hasTextFocus()) return;
    view.setPosition(model.getPositionAt(edit.start + edit.text.length));
    view.revealPosition(view.getPosition()!);
  });
  return () => {
    unsubscribe();
    actions.forEach((action) => action.dispose());
  };
}

function connectSelection(view: CodeEditor): () => void {
  const model = view.getModel()!;
  const highlight = view.createDecorationsCollection();
  view.onDidChangeCursorPosition(({ position, source }) => {
    if (source === 'mouse' || source === 'keyboard') selectAt(model.getOffsetAt(position));
  });

  function markSelection(): void {
    const { shown, text, path } = useDocument.getState();
    const span = spanOf(shown, useSelection.getState().selection);
    const isInText = span?.file === path && shown.entry.text === text && !view.hasTextFocus();
    highlight.set(isInText ? [{ range: rangeOf(model, span), options: { className: 'selected-text' } }] : []);
  }

  function scrollToRevealed(): void {
    const { revealed } = useSelection.getState();
    if (revealed?.span.file !== useDocument.getState().path) return;
    const range = rangeOf(model, revealed.span);
    view.revealRangeInCenterIfOutsideViewport(range);
    if (revealed.opensText) view.setSelection(range);
  }

  scrollToRevealed();
  const unsubscriptions = [
    useDocument.subscribe(markSelection),
    useSelection.subscribe((now, before) => {
      markSelection();
      if (now.revealed !== before.revealed) scrollToRevealed();
    }),
  ];
  return () => unsubscriptions.forEach((unsubscribe) => unsubscribe());
}
