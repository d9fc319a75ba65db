import { withMapping } from '../../formats/smv/edits.ts';
import { addDeclaration } from '../../language/edits/declarations.ts';
import { removeStatement } from '../../language/edits/text.ts';
import { writePath } from '../../language/printer/names.ts';
import type { Mapping, Model } from '../../model/model.ts';
import { contractOf, type Method } from '../../suites/export/contract.ts';
import { changeText, currentAnalysis, editSoundly, type Opened, soundly } from '../store/document.ts';

/** Something that a test does, with the real call for it as that is written. */
export interface MappingRow {
  method: Method;
  mapping?: Mapping;
  call: string;
}

/** Up to the arrow of a mapping. One within a name is passed over. */
const HEAD = { tell: /^(?:`[^`]*`|[^`])*?->/, smv: /^(?:"[^"]*"|[^"])*?\s->/ };

export function mappingRows({ files, smv }: Opened, model: Model): MappingRow[] {
  return contractOf(model).methods.map((method) => {
    const kind = method.kind === 'call' ? 'action' : 'variable';
    const mapping = model.mappings.find(
      ({ subject }) => subject.kind === kind && subject.name === method.subject,
    );
    if (!mapping) return { method, call: '' };
    const { file, start, end } = mapping.span;
    const text = files.find(({ path }) => path === file)!.text.slice(start, end);
    return { method, mapping, call: text.replace(smv ? HEAD.smv : HEAD.tell, '').trim() };
  });
}

/** What a call for it might look like. */
export function suggestionFor({ kind, subject, parameters }: Method): string {
  const name = subject.replace(/(?:^|[\W_]+)(\w?)/g, (_, first: string) => first.toUpperCase());
  const verb = kind === 'call' ? name.replace(/^./, (first) => first.toLowerCase()) : kind + name;
  return `rig.${verb}(${parameters.map((parameter) => parameter.name).join(', ')})`;
}

/** An empty call removes the mapping. Returns why it was refused. */
export function setMapping({ method: { subject }, mapping }: MappingRow, call: string): string | undefined {
  const { entry, smv, context } = currentAnalysis();
  if (smv) return soundly(() => changeText(withMapping(entry.text, smv.directives, subject, call)));
  if (mapping && mapping.span.file !== entry.path) return `This is mapped in ${mapping.span.file}.`;
  const text = `map ${writePath(context.root, subject)} -> ${call}`;
  if (!mapping) return editSoundly((file) => addDeclaration(file, 'map', text));
  const { start, end } = mapping.span;
  const [head] = HEAD.tell.exec(entry.text.slice(start, end))!;
  return editSoundly((file) =>
    call ? { start, end, text: `${head} ${call}` } : removeStatement(file, mapping),
  );
}
