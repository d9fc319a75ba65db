import { pathToFileURL } from 'node:url';
import { isObject } from '../../suites/run/foreign.ts';
import type { Bindings } from './protocol.ts';
import { Wire } from './wire.ts';

type Members = Record<string, unknown>;

export class MissingBinding extends Error {
  override name = 'MissingBinding';
}

/** A JavaScript adapter, in the process that hosts it. */
export class HostedAdapter {
  private readonly create: () => Members;
  private readonly bindings: Bindings;
  private instance: Members;
  private isUsed = false;
  private wire = new Wire();

  constructor(create: () => Members, bindings: Bindings) {
    this.create = create;
    this.bindings = bindings;
    this.instance = create();
  }

  static async load(path: string, bindings: Bindings): Promise<HostedAdapter> {
    const module = (await import(/* @vite-ignore */ pathToFileURL(path).href)) as Members;
    const fallback = module.default as Members | undefined;
    const exported = module.Adapter ?? fallback?.Adapter ?? fallback;
    if (typeof exported === 'function') {
      return new HostedAdapter(() => new (exported as new () => Members)(), bindings);
    }
    if (isObject(exported) && 'setup' in exported) return new HostedAdapter(() => exported, bindings);
    throw new Error('It must export a class named Adapter, or by default a class or an object with setup.');
  }

  /** Whether `real` has a mapped method shows only after `setup`. */
  methods(): string[] {
    const names = new Set(Object.keys(this.bindings).filter((name) => this.bindings[name].real));
    for (
      let owner = this.instance;
      owner && owner !== Object.prototype;
      owner = Object.getPrototypeOf(owner)
    ) {
      for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
        if (typeof value === 'function' && name !== 'constructor') names.add(name);
      }
    }
    return [...names];
  }

  async call(method: string, encoded: unknown[]): Promise<unknown> {
    if (method === 'setup' && this.isUsed) [this.instance, this.wire] = [this.create(), new Wire()];
    this.isUsed = true;
    const args = encoded.map((each) => this.wire.decode(each));
    const isOwn = typeof this.instance[method] === 'function';
    const returned = await (isOwn ? this.invoke([method], args) : this.invokeReal(method, args));
    const shape = this.bindings[method]?.returns;
    return shape ? this.wire.encode(returned, shape) : null;
  }

  private invokeReal(method: string, args: unknown[]): unknown {
    const { real, parameters } = this.bindings[method] ?? {};
    if (!real) throw new MissingBinding(`The adapter lacks ${method}.`);
    const mapped = real.args.map((each) =>
      'literal' in each ? each.literal : args[parameters.findIndex(({ name }) => name === each.name)],
    );
    return this.invoke(['real', ...real.callee], mapped, method);
  }

  private invoke(path: string[], args: unknown[], inPlaceOf?: string): unknown {
    let owner: Members | undefined = this.instance;
    for (const name of path.slice(0, -1)) owner = owner?.[name] as Members | undefined;
    const member = owner?.[path.at(-1)!];
    if (typeof member === 'function') return member.apply(owner, args);
    throw new MissingBinding(`The adapter has neither ${inPlaceOf} nor ${path.join('.')}.`);
  }
}
