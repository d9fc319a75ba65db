import { problem } from '../../language/problem.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { quoted } from '../../model/wording.ts';
import { excerpt } from '../excerpt.ts';
import { checkLimit } from './limits.ts';
import { keyOf, plainName } from './names.ts';
import { childOf, childrenOf, type Element, numberIn } from './xml.ts';

/** A stock, flow, auxiliary or graphical function, in one use of its model. */
export interface Declaration {
  element: Element;
  /** With the names of the modules that it is in. */
  name: string;
  /** The keys of those modules, each followed by a dot. */
  scope: string;
  isNonNegative: boolean;
  position?: { x: number; y: number };
  /** What a module's input is connected to, which then stands in for it. */
  source?: Declaration;
}

const VARIABLE_TAGS = ['stock', 'flow', 'aux', 'gf'];
const GAP_BETWEEN_VIEWS = 120;

/** Everything that the top model declares, directly or through modules. */
export class Declarations {
  readonly warnings: Diagnostic[] = [];
  private readonly byKey = new Map<string, Declaration>();
  private readonly root: Element;
  private readonly models: Map<string, Element>;
  private readonly connections: { connect: Element; outer: string; inner: string }[] = [];
  private moduleCount = 0;
  /** A model counts once for each use. */
  private characters = 0;
  /** Where the next view goes, so that no two overlap. */
  private top = 0;

  constructor(root: Element) {
    this.root = root;
    const models = childrenOf(root, 'model');
    if (models.length === 0) throw problem('xmile', root.span, 'This XMILE file has no <model>.');
    this.models = new Map(models.map((model) => [keyOf(model.attributes.name ?? ''), model]));
    const unused = new Set(models);
    this.addModel(models.find(({ attributes }) => !attributes.name) ?? models[0], '', '', [], unused);
    for (const { span } of unused) {
      this.warnings.push(warning('left-out', span, 'No module uses this model, so it is left out.'));
    }
    this.connections.forEach(({ connect, outer, inner }) => this.connect(connect, outer, inner));
  }

  /** Without the inputs that are connected to something else. */
  get all(): Declaration[] {
    return [...this.byKey.values()].filter(({ source }) => !source);
  }

  find(written: string, scope: string): Declaration | undefined {
    let found = this.declaredIn([scope], written);
    while (found?.source) found = found.source;
    return found;
  }

  /** A name that begins with a dot is in the top model. */
  private declaredIn(scopes: string[], written: string): Declaration | undefined {
    const key = keyOf(written);
    const keys = [...scopes.map((scope) => scope + key), ...(key.startsWith('.') ? [key.slice(1)] : [])];
    return keys.map((each) => this.byKey.get(each)).find((found) => found !== undefined);
  }

  private addModel(
    model: Element,
    scope: string,
    prefix: string,
    above: Element[],
    unused: Set<Element>,
  ): void {
    unused.delete(model);
    checkLimit('characters', (this.characters += model.span.end - model.span.start), model.span);
    // Files from before XMILE 1.0 have the variables directly in the model, each with its own <display>.
    const members = [model, ...childrenOf(model, 'variables')].flatMap(({ children }) => children);
    const views = childrenOf(childOf(model, 'views'), 'view').map(({ children }) => children);
    const positions = this.positionsIn([...views, members]);
    const defaults = [model, this.root].map((each) => childOf(each, 'behavior'));
    for (const element of members.filter(({ tag }) => VARIABLE_TAGS.includes(tag))) {
      const name = nameOf(element, prefix);
      const key = name.toLowerCase();
      if (this.byKey.has(scope + key)) {
        throw problem('duplicate', element.span, `${quoted(excerpt(name))} is declared twice.`);
      }
      const isNonNegative = isMarkedNonNegative(element, defaults);
      const position = positions.get(key);
      this.byKey.set(scope + key, { element, name: prefix + name, scope, isNonNegative, position });
      checkLimit('variables', this.byKey.size, element.span);
    }

    const path = [...above, model];
    for (const module of members.filter(({ tag }) => tag === 'module')) {
      checkLimit('modules', ++this.moduleCount, module.span);
      checkLimit('nesting', path.length, module.span);
      const name = nameOf(module, prefix);
      const used = this.models.get(keyOf(module.attributes.model_name ?? module.attributes.name!));
      if (!used || path.includes(used)) {
        const fault = used ? 'contains itself' : 'has no <model> in this file';
        throw problem('xmile', module.span, `The module ${quoted(excerpt(name))} ${fault}.`);
      }
      const inner = `${scope}${name.toLowerCase()}.`;
      for (const connect of childrenOf(module, 'connect')) {
        this.connections.push({ connect, outer: scope, inner });
      }
      this.addModel(used, inner, `${prefix}${name}_`, path, unused);
    }
  }

  private connect({ attributes: { to = '', from = '' }, span }: Element, outer: string, inner: string): void {
    const input = this.declaredIn([inner, outer], to);
    const source = this.find(from, outer) ?? this.find(from, inner) ?? this.find(from, '');
    if (!input || !source) {
      const missing = quoted(excerpt(input ? from : to));
      throw problem('unknown-name', span, `This connects ${missing}, which is not declared.`);
    }
    if (source !== input) input.source = source;
  }

  private positionsIn(views: Element[][]): Map<string, Declaration['position']> {
    const positions = new Map<string, Declaration['position']>();
    for (const view of views) {
      const { top } = this;
      for (const shape of view.filter(({ tag }) => VARIABLE_TAGS.includes(tag))) {
        const attributes = { ...childOf(shape, 'display')?.attributes, ...shape.attributes };
        // With a size, x and y are the top left corner. Without, they are the centre.
        const x = Math.round(numberIn(attributes.x) + (numberIn(attributes.width) || 0) / 2);
        const y = Math.round(numberIn(attributes.y) + (numberIn(attributes.height) || 0) / 2) + top;
        const key = keyOf(attributes.name ?? '');
        if (![x, y].every(Number.isSafeInteger) || positions.has(key)) continue;
        positions.set(key, { x, y });
        this.top = Math.max(this.top, y + GAP_BETWEEN_VIEWS);
      }
    }
    return positions;
  }
}

function nameOf({ attributes, tag, span }: Element, prefix: string): string {
  const name = plainName(attributes.name ?? '');
  if (!name) throw problem('xmile', span, `This <${tag}> has no name.`);
  checkLimit('name', prefix.length + name.length, span);
  return name;
}

/** The variable's own mark counts first, and then the <behavior> of its model and of the file. */
function isMarkedNonNegative(element: Element, defaults: (Element | undefined)[]): boolean {
  if (element.tag !== 'stock' && element.tag !== 'flow') return false;
  const places = [element, ...defaults.flatMap((behavior) => [childOf(behavior, element.tag), behavior])];
  const mark = places.map((place) => childOf(place, 'non_negative')).find((each) => each !== undefined);
  if (!mark) return false;
  if (/^(true|1|)$/i.test(mark.text)) return true;
  if (/^(false|0)$/i.test(mark.text)) return false;
  throw problem(
    'xmile',
    mark.span,
    `<non_negative> is empty, true or false, not ${quoted(excerpt(mark.text))}.`,
  );
}
