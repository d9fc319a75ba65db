import { expose } from 'comlink';
import type { GenerateResult } from '../../jobs/assemble.ts';
import type { Progress } from '../../jobs/control.ts';
import { generate, type GenerateRequest } from '../../jobs/generate.ts';
import { simulate, witnessFor } from '../../jobs/simulate.ts';
import { walk } from '../../jobs/walk.ts';
import type { Model } from '../../model/model.ts';
import type { ExportedFile } from '../../suites/export/file.ts';
import { type FormatName, FORMATS } from '../../suites/export/formats.ts';
import type { Suite } from '../../suites/suite.ts';

const jobs = {
  walk,
  simulate,
  witnessFor,

  /** A partial result is sent along whenever it has a new answer. */
  generate(
    request: GenerateRequest,
    onProgress: (progress: Progress, partial?: GenerateResult) => void,
  ): GenerateResult {
    let answered = -1;
    return generate(request, (progress, resultSoFar) => {
      onProgress(progress, progress.answered === answered ? undefined : resultSoFar());
      answered = progress.answered;
    });
  },

  export(format: FormatName, model: Model, suite: Suite): ExportedFile[] {
    return FORMATS[format].files(model, suite);
  },
};

export type Jobs = typeof jobs;

expose(jobs);
