import { type ExportedFile, fileOf, GENERATED } from '../file.ts';
import { STEP_DEFINITIONS } from './cucumber-steps.ts';

// The files beside a feature that are the same for every model.

export const STEPS_MODULE = 'telltale-steps';

const CONFIGURATION = `export default {
  paths: ["*.feature"],
  loader: ["./typescript-loader.mjs"],
  import: ["*.steps.ts"],
};`;

const LOADER = String.raw`// Lets Node 20 import TypeScript. A project that has a loader of its own, such as tsx, can use that instead.

import { existsSync, readFileSync } from "node:fs";
import ts from "typescript";

export function resolve(specifier, context, next) {
  const isRelativeScript = specifier.startsWith(".") && specifier.endsWith(".js");
  const source = isRelativeScript && new URL(specifier.replace(/\.js$/, ".ts"), context.parentURL);
  return next(source && existsSync(source) ? source.href : specifier, context);
}

export function load(url, context, next) {
  if (!url.endsWith(".ts")) return next(url, context);
  const compilerOptions = { module: "esnext", target: "es2022" };
  const { outputText } = ts.transpileModule(readFileSync(new URL(url), "utf8"), { compilerOptions });
  return { format: "module", source: outputText, shortCircuit: true };
}`;

export const CUCUMBER_SUPPORT: readonly ExportedFile[] = Object.entries({
  [`${STEPS_MODULE}.ts`]: STEP_DEFINITIONS,
  'cucumber.mjs': CONFIGURATION,
  'typescript-loader.mjs': LOADER,
}).map(([path, text]) => fileOf(path, [`// ${GENERATED}`, '', text]));
