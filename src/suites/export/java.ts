import { ABOUT_HANDLES, type Contract, describeMethod, type Method } from './contract.ts';
import { type ExportedFile, GENERATED, paragraphs, SKELETON } from './file.ts';
import { JavaReal } from './java-real.ts';
import { block, ClassNames, comment, importsFor, javaFile, MemberNames, writeValue } from './java-syntax.ts';
import { JavaTypes } from './java-types.ts';
import { recordsIn } from './shapes.ts';

// The adapter's contract and skeleton in Java.

const LIBRARY = ['java.math.BigDecimal', 'java.util.List', 'java.util.Map', 'java.util.concurrent.TimeUnit'];

const SETUP = 'void setup(Map<String, Object> initial) throws Exception';

export class JavaAdapter {
  readonly contract: Contract;
  readonly types: JavaTypes;
  readonly classes = new ClassNames();
  readonly testClass: string;
  readonly contractClass: string;
  readonly adapterClass: string;
  private readonly real: JavaReal;
  private readonly names = new MemberNames('setup', 'teardown', 'waitSeconds', 'real');

  constructor(modelName: string, contract: Contract) {
    this.contract = contract;
    this.testClass = this.classes.of('test', modelName, 'test');
    this.contractClass = this.classes.of('contract', modelName, 'contract');
    this.adapterClass = this.classes.of('adapter', modelName, 'adapter');
    this.types = new JavaTypes(this.classes);
    this.real = new JavaReal(contract.methods, this.types, this.classes);
    // Names are given in the order of the model, so that they do not depend on the tests.
    this.contractMembers();
  }

  nameOf(method: Method): string {
    return this.names.of(method, method.title);
  }

  contractFile(): ExportedFile {
    const code = [
      '/** All that the tests do to the system. */',
      ...block(`public abstract class ${this.contractClass}`, this.contractMembers()),
    ];
    const blocks = [[comment(GENERATED)], importsFor(code, ...LIBRARY), code];
    return javaFile(this.contractClass, paragraphs(blocks));
  }

  skeletonFile(): ExportedFile {
    const roots = [...this.real.root.members.keys()];
    const unbound = (head: string, what: string): string[] => [
      '@Override',
      ...block(`public ${head}`, [`throw new MissingBinding(${writeValue(what)});`]),
    ];
    const members = paragraphs([
      roots.length > 0 ? unbound('Real real()', `real, which has ${roots.join(' and ')},`) : [],
      unbound(SETUP, 'setup'),
      ...this.contract.methods
        .filter(({ real }) => !real)
        .map((method) => unbound(this.head(method), describeMethod(method))),
    ]);
    const code = block(`public class ${this.adapterClass} extends ${this.contractClass}`, members);
    return javaFile(
      this.adapterClass,
      paragraphs([[comment(SKELETON)], importsFor(code, ...LIBRARY), code]),
      true,
    );
  }

  private contractMembers(): string[] {
    const { methods, hasHandles } = this.contract;
    const interfaces = this.real.interfaces();
    const records = methods.flatMap(({ results }) => (results ? recordsIn(results) : []));
    return paragraphs([
      [
        '/** An error, so that no test takes it for a refusal by the system. */',
        '@SuppressWarnings("serial")',
        ...block(
          'public static class MissingBinding extends Error',
          block('public MissingBinding(String what)', [
            `super("Bind " + what + " in ${this.adapterClass}.java.");`,
          ]),
        ),
      ],
      hasHandles ? [comment(`A handle is any Object with equals and hashCode. ${ABOUT_HANDLES}`)] : [],
      ...records.map((record) => [this.types.declaration(record)]),
      ...interfaces,
      interfaces.length > 0
        ? ['/** What the map declarations of the model call. */', 'public abstract Real real();']
        : [],
      [
        '/** Brings a fresh system into its first state, which has these inputs. */',
        `public abstract ${SETUP};`,
      ],
      ['public void teardown() throws Exception {}'],
      block('public void waitSeconds(double seconds) throws Exception', [
        'TimeUnit.NANOSECONDS.sleep(Math.round(seconds * 1e9));',
      ]),
      ...methods.map((method) => this.declaration(method)),
    ]);
  }

  private declaration(method: Method): string[] {
    const locals = new MemberNames();
    const head = this.head(method, locals);
    const note = comment(describeMethod(method).replace(/^./, (first) => first.toUpperCase()));
    if (!method.real) return [note, `public abstract ${head};`];
    return [note, ...block(`public ${head}`, [this.real.call(method, locals)])];
  }

  private head(method: Method, locals?: MemberNames): string {
    const parameters = this.types.parameters(method.parameters, locals);
    return `${this.types.returned(method.returns)} ${this.nameOf(method)}(${parameters}) throws Exception`;
  }
}
