import type { Parameter } from './contract.ts';
import { boxed, type ClassNames, javaTypeOf, MemberNames } from './java-syntax.ts';
import type { RecordShape, Shape } from './shapes.ts';

/** The Java types of the values that cross the adapter. */
export class JavaTypes {
  private readonly classes: ClassNames;
  private readonly components = new Map<RecordShape, MemberNames>();

  constructor(classes: ClassNames) {
    this.classes = classes;
  }

  of(shape: Shape): string {
    if (shape.kind === 'scalar') return javaTypeOf(shape.type);
    if (shape.kind === 'record') return this.classes.of(shape, shape.title);
    const element = boxed(this.of(shape.element));
    return shape.over ? `Map<${boxed(javaTypeOf(shape.over))}, ${element}>` : `List<${element}>`;
  }

  returned(shape?: Shape): string {
    return shape ? this.of(shape) : 'void';
  }

  parameters(parameters: readonly Parameter[], locals = new MemberNames()): string {
    return parameters.map((each) => `${this.of(each.shape)} ${locals.of(each, each.name)}`).join(', ');
  }

  componentOf(record: RecordShape, field: string): string {
    if (!this.components.has(record)) this.components.set(record, new MemberNames());
    return this.components.get(record)!.of(field, field);
  }

  /** A result that a refused call leaves out is null. */
  declaration(record: RecordShape): string {
    const components = record.fields.map(({ name, shape, isOptional }) => {
      const type = this.of(shape);
      return `${isOptional ? boxed(type) : type} ${this.componentOf(record, name)}`;
    });
    return `public record ${this.of(record)}(${components.join(', ')}) {}`;
  }
}
