import { modelOf } from '../../../language/testing/models.ts';
import { importerFor } from '../../importers.ts';

/** Whatever is imported must check. `lines` are without indentation, and `messages` begin with their line. */
export async function imported(path, original) {
  const { text, diagnostics } = await importerFor(path).convert({ path, text: original });
  return {
    text,
    model: text && modelOf(text),
    lines: text?.split('\n').map((line) => line.trim()),
    messages: diagnostics.map(({ severity, span, message }) => `${severity} ${span.line}: ${message}`),
  };
}
