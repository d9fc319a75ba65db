import type { Method } from '../contract.ts';
import { type ExportedFile, fileOf, GENERATED, paragraphs } from '../file.ts';
import { indent, Names } from '../naming.ts';
import { INDENT, type PythonAdapter } from '../python.ts';
import { RobotNames } from './robot-syntax.ts';

const EXPECT = `def _expect(what, actual, expected):
    is_met = actual is expected if isinstance(expected, bool) else actual == expected
    if not is_met:
        raise AssertionError(f"{what} gives {actual!r}, but should give {expected!r}.")`;

const COMMON_KEYWORDS = `def __init__(self):
    self._cleanup = ExitStack()

def start_system(self, /, **initial):
    self._system = self._cleanup.enter_context(running(Adapter()))
    self._system.setup(initial)

def stop_system(self):
    self._cleanup.close()

def wait(self, time):
    self._system.wait(timestr_to_secs(time, round_to=None))`;

/** The library that gives each method of the Python adapter a keyword. */
export class RobotKeywords {
  readonly name: string;
  private readonly stem: string;
  private readonly adapter: PythonAdapter;
  private readonly names = new RobotNames([]);

  constructor(stem: string, adapter: PythonAdapter) {
    this.stem = stem;
    this.adapter = adapter;
    this.name = new Names('pascal', []).of(stem, `${stem} keywords`);
    // In the order of the contract, so that no name depends on the tests.
    adapter.contract.methods.forEach((method) => this.functionFor(method));
  }

  invoking(method: Method): string {
    return titleOf(this.functionFor(method));
  }

  /** It takes the indices, and then the value that must be read. */
  expecting(method: Method): string {
    return titleOf(this.expectationFor(method));
  }

  file(): ExportedFile {
    const { stem, adapter } = this;
    const members = paragraphs([
      COMMON_KEYWORDS.split('\n'),
      ...adapter.contract.methods.flatMap((method) => this.definitions(method)),
    ]);
    const header = [
      `# ${GENERATED}`,
      '',
      'from contextlib import ExitStack',
      '',
      'from robot.utils import timestr_to_secs',
      '',
      `from ${stem}_adapter import Adapter`,
      `from ${stem}_contract import running`,
    ];
    const blocks = [header, EXPECT.split('\n'), [`class ${this.name}:`, ...indent(members, INDENT)]];
    return fileOf(`${this.name}.py`, paragraphs(blocks, 2));
  }

  private definitions(method: Method): string[][] {
    const name = this.adapter.nameOf(method);
    const invocation = [
      `def ${this.functionFor(method)}(self, *args):`,
      `${INDENT}return self._system.${name}(*args)`,
    ];
    if (method.kind !== 'read') return [invocation];
    const expectation = [
      `def ${this.expectationFor(method)}(self, *args):`,
      `${INDENT}_expect("${name}", self._system.${name}(*args[:-1]), args[-1])`,
    ];
    return [invocation, expectation];
  }

  /** Each begins with a verb of ours, so that an operation named Skip or Fail hides nothing that the tests use. */
  private functionFor(method: Method): string {
    return this.names.of(method, method.kind === 'call' ? `call ${method.title}` : method.title);
  }

  private expectationFor(method: Method): string {
    return this.functionFor(method).replace(/^read/, 'expect');
  }
}

function titleOf(functionName: string): string {
  return functionName.replaceAll('_', ' ').replace(/(?<=^| )[a-z]/g, (first) => first.toUpperCase());
}
