import { writeName } from '../syntax/lexer.ts';
import {
  type DeclarationOf,
  declarationsOf,
  type Expression,
  type Name,
  type ParsedFile,
  type VariableKeyword,
} from '../syntax/tree.ts';
import { conjunctList, type ConditionPlace } from './clauses.ts';
import { addDeclaration } from './declarations.ts';
import { writeTags } from './tags.ts';
import {
  inSequence,
  insert,
  insertAfter,
  removeFromList,
  removeInline,
  removeStatement,
  replace,
  sourceOf,
  type TextEdit,
  tokenBefore,
} from './text.ts';

export interface VariableSyntax {
  name: Name;
  declaration: DeclarationOf<'variables'>;
}

/** The type and the value are source text. */
export interface VariableForm {
  keyword: VariableKeyword;
  type: string;
  default?: string;
}

export function variablesOf(file: ParsedFile): VariableSyntax[] {
  return declarationsOf(file.declarations, 'variables').flatMap((declaration) =>
    declaration.names.map((name) => ({ name, declaration })),
  );
}

export function formOf(file: ParsedFile, { declaration }: VariableSyntax): VariableForm {
  const { keyword, type } = declaration;
  return {
    keyword,
    type: sourceOf(file, type),
    default: declaration.default && sourceOf(file, declaration.default),
  };
}

function writeVariable(name: string, form: VariableForm): string {
  return `${form.keyword} ${writeName(name)}: ${form.type}${form.default === undefined ? '' : ` default ${form.default}`}`;
}

export function addVariable(file: ParsedFile, name: string, form: VariableForm): TextEdit {
  return addDeclaration(file, 'variables', writeVariable(name, form));
}

/** A variable that is declared along with others gets a declaration of its own. */
export function changeVariable(
  file: ParsedFile,
  { name, declaration }: VariableSyntax,
  form: VariableForm,
): TextEdit[] {
  const fromList = removeFromList(file, name, ',', declaration.names);
  if (fromList) {
    return [
      ...fromList,
      insertAfter(file, declaration, writeTags(declaration) + writeVariable(name.text, form)),
    ];
  }
  const lastWord = tokenBefore(file, name);
  const firstWord = declaration.keyword === 'frozen var' ? tokenBefore(file, lastWord) : lastWord;
  const { type, default: old } = declaration;
  const edits = [
    { start: firstWord.span.start, end: lastWord.span.end, text: form.keyword },
    replace(type, form.type),
  ];
  if (form.default === undefined) {
    return old ? [...edits, ...removeInline(file, tokenBefore(file, old), old)] : edits;
  }
  return [...edits, old ? replace(old, form.default) : insert(type.span.end, ` default ${form.default}`)];
}

export function removeVariable(file: ParsedFile, { name, declaration }: VariableSyntax): TextEdit {
  return inSequence(file, [
    () => removeFromList(file, name, ',', declaration.names) ?? removeStatement(file, declaration),
    (current) => setInitialValue(current, name.text, undefined),
    (current) => removeRule(current, name.text),
  ]);
}

export function isName(expression: Expression, name: string): boolean {
  return expression.kind === 'path' && expression.path.length === 1 && expression.path[0].text === name;
}

/** The source text of the value, if the expression gives the variable one. */
function valueGivenBy(file: ParsedFile, expression: Expression, name: string): string | undefined {
  if (isName(expression, name)) return 'true';
  if (expression.kind === 'unary' && expression.op === '!' && isName(expression.operand, name)) {
    return 'false';
  }
  const isEquation = expression.kind === 'binary' && expression.op === '==' && isName(expression.left, name);
  return isEquation ? sourceOf(file, expression.right) : undefined;
}

export function initialLists(file: ParsedFile): ReturnType<typeof conjunctList>[] {
  return declarationsOf(file.declarations, 'init').map((declaration) =>
    conjunctList(file, {
      condition: declaration.condition,
      create: () => [],
      clear: () => [removeStatement(file, declaration)],
    }),
  );
}

export function initialValueOf(file: ParsedFile, name: string): string | undefined {
  const values = initialLists(file).flatMap(({ items }) =>
    items.map((item) => valueGivenBy(file, item, name)),
  );
  return values.find((value) => value !== undefined);
}

/** Without a value, the variable is unknown at the start. */
export function setInitialValue(file: ParsedFile, name: string, value: string | undefined): TextEdit[] {
  const variable = writeName(name);
  const text = value === 'true' ? variable : value === 'false' ? `!${variable}` : `${variable} == ${value}`;
  for (const list of initialLists(file)) {
    const item = list.items.find((candidate) => valueGivenBy(file, candidate, name) !== undefined);
    if (item) return value === undefined ? list.remove(item) : list.change(item, text);
  }
  return value === undefined ? [] : [addDeclaration(file, 'init', `init ${text}`)];
}

/** The `constraint name == …` that settles a variable in every state. */
export function ruleFor(
  file: ParsedFile,
  name: string,
): { declaration: DeclarationOf<'constraint'>; value: Expression } | undefined {
  for (const declaration of declarationsOf(file.declarations, 'constraint')) {
    const { body } = declaration;
    if (body.kind === 'binary' && body.op === '==' && isName(body.left, name)) {
      return { declaration, value: body.right };
    }
  }
  return undefined;
}

export function removeRule(file: ParsedFile, name: string): TextEdit[] {
  const rule = ruleFor(file, name);
  return rule ? [removeStatement(file, rule.declaration)] : [];
}

/** Where the condition stands that a yes-or-no variable follows. */
export function rulePlace(file: ParsedFile, name: string): ConditionPlace {
  const rule = ruleFor(file, name);
  const create = (text: string): TextEdit[] => [
    inSequence(file, [
      (current) => setInitialValue(current, name, undefined),
      (current) => addDeclaration(current, 'constraint', `constraint ${writeName(name)} == (${text})`),
    ]),
  ];
  return {
    condition: rule?.value,
    isOperand: true,
    create,
    clear: () => removeRule(file, name),
  };
}
