import type { Span } from '../../model/diagnostic.ts';
import { variable } from '../../model/expr.ts';
import type { Role, Slot } from '../../model/model.ts';
import { isHandle } from '../../model/queries.ts';
import { codeOf, describeType, fits } from '../../model/types.ts';
import { countOf, quoted } from '../../model/wording.ts';
import { LIMITS, pastLimit } from '../limits.ts';
import { problem } from '../problem.ts';
import type { Declaration, DeclarationOf, Name, VariableKeyword } from '../syntax/tree.ts';
import { declareStates } from './chart.ts';
import type { Context } from './context.ts';
import type { Env } from './env.ts';
import { checkAs } from './expressions.ts';
import { lookUp } from './lookup.ts';
import { constantOf } from './operators.ts';
import { type Definition, type EntityOf, type Namespace, Scope } from './scope.ts';
import { declareAction } from './signatures.ts';
import { intoSlots } from './slots.ts';
import { areCompatible, leavesOf, quantity, scalar, type Type, type Typed } from './typed.ts';
import { checkType } from './types.ts';

const ROLES: Record<VariableKeyword, Role> = {
  input: 'input',
  uncontrolled: 'uncontrolled',
  output: 'output',
  var: 'hidden',
  'frozen var': 'hidden',
};

/** Gives every name its entity and expands the parts. Returns what is left to resolve, in the order of the text. */
export function declareAll(context: Context, declarations: readonly Declaration[]): (() => unknown)[] {
  const declarer = new Declarer(context);
  declarer.declareBody(context.root, declarations);
  return declarer.pending;
}

class Declarer {
  readonly pending: (() => unknown)[] = [];
  private readonly context: Context;
  private readonly expanding: Definition[] = [];
  private parts = 0;
  private faults = 0;

  constructor(context: Context) {
    this.context = context;
  }

  declareBody(scope: Scope, declarations: readonly Declaration[]): void {
    // Components come first, because a part is expanded as soon as it is met.
    const components = declarations.filter(({ kind }) => kind === 'component');
    for (const syntax of [...components, ...declarations.filter(({ kind }) => kind !== 'component')]) {
      this.context.attempt(() => {
        this.declare(scope, syntax);
        const count = this.context.items.push({ syntax, scope });
        this.context.rejectPast(
          LIMITS.declarations,
          count,
          syntax.span,
          'declarations, with parts written out',
        );
      });
    }
  }

  private declare(scope: Scope, syntax: Declaration): void {
    const { context } = this;
    const source = syntax.span;
    switch (syntax.kind) {
      case 'variables':
        return this.declareVariables(scope, syntax);
      case 'machine':
        return this.declareMachine(scope, syntax);
      case 'part':
        return this.declarePart(scope, syntax);
      case 'type': {
        const definition = { name: syntax.name, sort: 'type', source };
        const name = scope.prefix + syntax.name.text;
        const resolve = context.lazy(definition, () => checkType({ context, scope }, syntax.type, name));
        this.pending.push(resolve);
        return context.declare(scope, 'type', { ...definition, kind: 'type', resolve });
      }
      case 'definition': {
        const { name, keyword: sort, value, parameters } = syntax;
        return context.declare(scope, 'value', {
          kind: 'alias',
          name,
          sort,
          source,
          value,
          scope,
          parameters,
        });
      }
      case 'event':
      case 'operation': {
        const { name, kind: sort } = syntax;
        if (scope.prefix + name.text === 'tick') {
          throw problem(
            'duplicate',
            name.span,
            '‘tick’ is the built-in step without a call. Choose another name.',
          );
        }
        this.pending.push(declareAction(context, scope, { name, sort, source }, syntax));
        return;
      }
      case 'component': {
        const { name } = syntax;
        return context.declare(scope, 'component', {
          kind: 'component',
          name,
          sort: 'component',
          source,
          syntax,
          scope,
        });
      }
      case 'constraint':
        if (syntax.label && syntax.label.length > 1) {
          throw problem('syntax', syntax.label[1].span, 'Only a fault can name the constraint of a part.');
        }
        return this.declareLabel(scope, 'constraint', syntax.label?.[0], 'constraint', source);
      case 'when':
        return syntax.body.forEach((inner) => {
          if (inner.kind === 'constraint' || inner.kind === 'when') this.declare(scope, inner);
        });
      case 'goal':
      case 'property':
        return this.declareLabel(scope, 'goal', syntax.name, syntax.keyword, source);
      case 'test':
        return this.declareLabel(scope, 'goal', syntax.name, 'test', source);
      case 'fault':
        context.rejectPast(LIMITS.faults, ++this.faults, source, 'faults');
        return this.declareLabel(scope, 'fault', syntax.name, 'fault', source);
      case 'import':
      case 'layout':
        if (scope === context.root) return;
        throw problem('syntax', source, `${quoted(syntax.kind)} belongs at the top level of a file.`);
      default:
        return;
    }
  }

  private declareLabel(
    scope: Scope,
    namespace: Namespace,
    name: Name | undefined,
    sort: string,
    source: Span,
  ): void {
    if (name) this.context.declare(scope, namespace, { kind: 'label', name, sort, source });
  }

  private declareVariables(scope: Scope, syntax: DeclarationOf<'variables'>): void {
    const { context } = this;
    const env = { context, scope };
    const about = { sort: syntax.keyword, source: syntax.span };
    const resolveType = context.lazy({ name: syntax.names[0], ...about }, () => checkType(env, syntax.type));
    context.attemptEach(syntax.names, (name) => {
      const resolve = this.declareVariable(scope, { name, ...about }, syntax.keyword, resolveType);
      if (syntax.default) this.pending.push(() => checkDefault(env, syntax, resolve(), resolveType()));
    });
  }

  private declareMachine(scope: Scope, syntax: DeclarationOf<'machine'>): void {
    const { name, states, span } = syntax;
    if (states.length === 0) {
      throw problem('type', name.span, `${quoted(name.text)} needs at least one state.`);
    }
    const origin = { name: scope.prefix + name.text, sort: 'state', source: name.span };
    const definition = { name, sort: 'machine', source: span };
    this.declareVariable(scope, definition, 'var', () => declareStates(this.context, syntax, origin));
  }

  private declareVariable(
    scope: Scope,
    definition: Definition,
    keyword: VariableKeyword,
    type: () => Type,
  ): () => Typed {
    const { context } = this;
    const { variables } = context;
    const addSlot = (slot: Slot): Typed => {
      const id = variables.length;
      if (isHandle(slot.type) && ROLES[keyword] !== 'hidden') {
        throw problem(
          'type',
          slot.span,
          'A handle can be an argument, a result or a ‘var’, and nothing else.',
        );
      }
      const stored = keyword === 'frozen var' || definition.sort === 'machine';
      variables.push({ ...slot, role: ROLES[keyword], stored });
      if (keyword === 'frozen var') context.frozen.add(id);
      if (slot.type.kind !== 'quantity') return scalar(slot.type, variable(id));
      return quantity({ kind: 'quantity', id, next: false }, slot.type);
    };
    const fullName = { ...definition.name, text: scope.prefix + definition.name.text };
    const resolve = context.lazy(definition, () => intoSlots(fullName, type(), variables.length, addSlot));
    context.declare(scope, 'value', { ...definition, kind: 'variable', resolve });
    this.pending.push(resolve);
    return resolve;
  }

  private declarePart(scope: Scope, { name, component: used, args, span }: DeclarationOf<'part'>): void {
    const { context } = this;
    const component = lookUp({ context, scope }, 'component', [used]) as EntityOf<'component'>;
    const { parameters, body } = component.syntax;
    if (args.length !== parameters.length) {
      throw problem('arity', span, `${quoted(used.text)} takes ${countOf(parameters.length, 'argument')}.`);
    }
    if (this.expanding.includes(component)) {
      throw problem('circular', used.span, `${quoted(used.text)} contains itself.`);
    }
    context.rejectPast(LIMITS.parts, ++this.parts, span, 'parts');
    if (this.expanding.length === LIMITS.nesting) {
      throw pastLimit(span, LIMITS.nesting, 'parts within each other');
    }

    const members = new Scope(component.scope, `${scope.prefix}${name.text}.`);
    context.declare(scope, 'value', { kind: 'part', name, sort: 'part', source: span, members });
    parameters.forEach((parameter, i) => {
      const definition = { name: parameter, sort: 'parameter', source: parameter.span };
      context.declare(members, 'value', { ...definition, kind: 'alias', value: args[i], scope });
    });
    this.expanding.push(component);
    this.declareBody(members, body);
    this.expanding.pop();
  }
}

function checkDefault(env: Env, syntax: DeclarationOf<'variables'>, input: Typed, type: Type): void {
  const node = syntax.default!;
  if (syntax.keyword !== 'input') {
    throw problem(
      'type',
      node.span,
      'Only an input has a default. Give the first value of anything else with ‘init’.',
    );
  }
  const leaves = leavesOf(input);
  // One value serves for every element of an array.
  const defaults = leavesOf(
    checkAs(
      env,
      node,
      node.kind === 'list' ||
        node.kind === 'record' ||
        leaves.some((leaf) => !areCompatible(leaf.type, leaves[0].type))
        ? type
        : leaves[0].type,
    ),
  );
  leaves.forEach((leaf, i) => {
    const value = defaults[i % defaults.length];
    const place = leaf.kind === 'quantity' ? leaf.term : leaf.expr;
    const isNamed = value.kind === 'quantity' && value.term.kind === 'landmark';
    const code = isNamed
      ? codeOf(leaf.type, (value.term as { name: string }).name)
      : constantOf(env, node, value);
    if (!fits(leaf.type, code)) {
      throw problem('type', node.span, `${code} is outside ${describeType(leaf.type)}.`);
    }
    if ('id' in place) env.context.variables[place.id].default = code;
  });
}
