import { problem } from '../../language/problem.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import { JsonPlace } from './places.ts';

type Path = (string | number)[];

/** Gives the path from a value to the first part of it that is not as it should be. */
export type Shape = (value: unknown) => Path | undefined;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function such(test: (value: unknown) => boolean): Shape {
  return (value) => (test(value) ? undefined : []);
}

export function oneOf(...values: unknown[]): Shape {
  return such((value) => values.includes(value));
}

export const TEXT = such((value) => typeof value === 'string');

export function optional(shape: Shape): Shape {
  return (value) => (value === undefined ? undefined : shape(value));
}

function firstAmiss<Key extends string | number>(
  keys: Iterable<Key>,
  amissAt: (key: Key) => Path | undefined,
): Path | undefined {
  for (const key of keys) {
    const path = amissAt(key);
    if (path) return [key, ...path];
  }
  return undefined;
}

export function listOf(shape: Shape, least = 0): Shape {
  return (value) =>
    Array.isArray(value) && value.length >= least ? firstAmiss(value.keys(), (i) => shape(value[i])) : [];
}

export function byName(shape: Shape): Shape {
  return (value) => (isObject(value) ? firstAmiss(Object.keys(value), (key) => shape(value[key])) : []);
}

export function fields(shapes: Record<string, Shape>): Shape {
  const keys = Object.keys(shapes);
  return (value) => (isObject(value) ? firstAmiss(keys, (key) => shapes[key](value[key])) : []);
}

/** `noun` is what the file holds. */
export function rejectMisshapen(source: SourceFile, json: unknown, shape: Shape, noun: string): void {
  const path = shape(json);
  if (!path) return;
  const place = path.reduce((outer: JsonPlace, key) => outer.at(key), new JsonPlace(source));
  const written = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('');
  throw problem('shape', place, `In this ${noun}, ${written.slice(1)} is missing or wrong.`);
}
