import type { SourceFile } from '../../../language/syntax/tree.ts';
import { isSection, type Token, tokenize } from '../lexer.ts';
import { type Declared, type ModuleOutline, type Outline, outlineOf, pathEndingAt } from './outline.ts';

interface Found {
  member: Declared;
  module: ModuleOutline;
}

/** Resolves names in a file's outline. A position is that of a token. */
export class Scopes {
  readonly tokens: readonly Token[];
  readonly outline: Outline;
  /** Parameters that are being followed, which a circle of them would meet again. */
  private readonly followed = new Set<Declared>();

  constructor(source: SourceFile) {
    this.tokens = tokenize(source).tokens;
    this.outline = outlineOf(this.tokens);
  }

  moduleNamed(name: string): ModuleOutline | undefined {
    return this.outline.modules.find((module) => module.name === name);
  }

  moduleAround(position: number): ModuleOutline | undefined {
    return this.outline.modules.findLast((module) => module.position <= position);
  }

  expectsModuleAt(position: number): boolean {
    const before = this.tokens[position - 1]?.text;
    if (before !== ':') return before === 'MODULE' || before === 'ISA' || before === 'process';
    return this.tokens.slice(0, position).findLast(isSection)?.text === 'VAR';
  }

  /** With those that it takes in through ISA. */
  membersOf(module: ModuleOutline | undefined): Declared[] {
    const family = new Set([module]);
    for (const each of family) each?.bases.forEach((base) => family.add(this.moduleNamed(base)));
    return [...family].flatMap((each) => each?.members ?? []);
  }

  /** What the path that ends at a position names. */
  declarationAt(position: number): Found | undefined {
    const names = pathEndingAt(this.tokens, position).parts.map(({ text }) => text);
    let module = this.moduleAround(position);
    for (const [i, name] of names.entries()) {
      if (!module) return undefined;
      const members = this.membersOf(module);
      const rest = names.slice(i).join('.');
      const member = members.find((each) => each.name === rest);
      if (member) return { member, module };
      const step = members.find((each) => each.name === name);
      if (name !== 'self') module = step && this.moduleOf({ member: step, module });
    }
    return undefined;
  }

  /** The module of the instance that the path ending at a position names. */
  instanceAt(position: number): ModuleOutline | undefined {
    if (this.tokens[position]?.text === 'self') return this.moduleAround(position);
    const found = this.declarationAt(position);
    return found && this.moduleOf(found);
  }

  /** A parameter stands for what the first use of its module passes. */
  private moduleOf({ member, module }: Found): ModuleOutline | undefined {
    if (member.use) return this.moduleNamed(member.use.module);
    if (member.sort !== 'parameter' || this.followed.has(member)) return undefined;
    const user = this.outline.modules
      .flatMap(({ members }) => members)
      .find(({ use }) => use?.module === module.name);
    const argument = user?.use?.argumentEnds[module.members.indexOf(member)];
    if (argument === undefined) return undefined;
    this.followed.add(member);
    const passed = this.instanceAt(argument);
    this.followed.delete(member);
    return passed;
  }
}
