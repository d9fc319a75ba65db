import { groupBy } from '../../model/group-by.ts';
import { type Method, type Receiver, receiverOf, type Signature } from './contract.ts';
import { block, type ClassNames, isNumeric, MemberNames, writeValue } from './java-syntax.ts';
import type { JavaTypes } from './java-types.ts';

/** The interfaces for what the `map` declarations call, and the calls through them. */
export class JavaReal {
  readonly root: Receiver;
  private readonly types: JavaTypes;
  private readonly classes: ClassNames;
  private readonly names = new Map<Receiver, MemberNames>();

  constructor(methods: readonly Method[], types: JavaTypes, classes: ClassNames) {
    this.root = receiverOf(methods);
    this.types = types;
    this.classes = classes;
  }

  interfaces(owner = this.root, title = 'real'): string[][] {
    if (owner.members.size === 0) return [];
    const head = `public interface ${this.classes.of(owner, title)}`;
    const members = [...owner.members].flatMap(([name, member]) => {
      const methods = this.overloads(member).map(
        (alike) =>
          `${this.returnType(member)} ${this.nameIn(owner, name, 'call')}(${this.parameters(alike)}) throws Exception;`,
      );
      if (member.members.size === 0) return methods;
      return [
        ...methods,
        `${this.classes.of(member, `${title} ${name}`)} ${this.nameIn(owner, name, 'part')}();`,
      ];
    });
    const inner = [...owner.members].flatMap(([name, member]) => this.interfaces(member, `${title} ${name}`));
    return [block(head, members), ...inner];
  }

  /** The statement that is the body of a mapped method. */
  call({ real, returns }: Method, locals: MemberNames): string {
    const { callee, args } = real!;
    let receiver = this.root;
    const path = callee.map((name, i) => {
      const written = this.nameIn(receiver, name, i === callee.length - 1 ? 'call' : 'part');
      receiver = receiver.members.get(name)!;
      return written;
    });
    const passed = args.map((each) =>
      'literal' in each ? writeValue(each.literal, 'long') : locals.of(each, each.name),
    );
    const call = `real().${path.join('().')}(${passed.join(', ')})`;
    if (!returns) return `${call};`;
    const type = this.types.of(returns);
    if (type === this.returnType(receiver)) return `return ${call};`;
    if (!isNumeric(type)) return `return (${type}) ${call};`;
    // Narrowing by a cast could turn a wrong reading into the right one.
    return type === 'double'
      ? `return ((Number) ${call}).doubleValue();`
      : `return new BigDecimal(${call}.toString()).${type}ValueExact();`;
  }

  private nameIn(owner: Receiver, name: string, role: 'call' | 'part'): string {
    if (!this.names.has(owner)) this.names.set(owner, new MemberNames());
    return this.names.get(owner)!.of(`${role} ${name}`, name);
  }

  /** `Object` for such as `io.get("on")` and `io.get("volts")`. Overloads cannot differ in their results alone. */
  private returnType({ signatures }: Receiver): string {
    const types = new Set(signatures.flatMap(({ returns }) => (returns ? this.types.of(returns) : [])));
    return types.size > 1 ? 'Object' : ([...types][0] ?? 'void');
  }

  /** Nor can they differ in the elements of lists and maps alone. */
  private overloads({ signatures }: Receiver): Signature[][] {
    return groupBy(signatures, ({ parameters }) =>
      parameters.map(({ shape }) => withAnyElements(this.types.of(shape))).join(),
    );
  }

  private parameters(alike: readonly Signature[]): string {
    const locals = new MemberNames();
    const written = alike[0].parameters.map((parameter, i) => {
      const type = this.types.of(parameter.shape);
      const isShared = alike.every(({ parameters }) => this.types.of(parameters[i].shape) === type);
      return `${isShared ? type : withAnyElements(type)} ${locals.of(parameter, parameter.name)}`;
    });
    return written.join(', ');
  }
}

function withAnyElements(type: string): string {
  return type.replace(/^List<.*/, 'List<?>').replace(/^Map<.*/, 'Map<?, ?>');
}
