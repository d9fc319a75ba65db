import { generate } from '../generate.ts';
import { modelOf } from '../../language/testing/models.ts';
import { contractOf } from '../../suites/export/contract.ts';
import { scriptsOf } from '../../suites/export/script.ts';

/** What a model without refined values generates, with the scripts that would be exported. */
export function generated(text) {
  const model = modelOf(text);
  const { suite, warnings } = generate({ model });
  return { model, suite, warnings, scripts: scriptsOf(model, contractOf(model), suite) };
}
