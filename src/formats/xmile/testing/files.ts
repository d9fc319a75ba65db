import { analyse } from '../../../language/analyse.ts';
import { describePlace } from '../../../model/diagnostic.ts';
import { convertXmile } from '../convert.ts';

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');

function element(tag) {
  return (name, equation, more = '') =>
    `<${tag} name="${escaped(name)}"><eqn>${escaped(equation)}</eqn>${more}</${tag}>`;
}

export const [stock, flow, aux] = ['stock', 'flow', 'aux'].map(element);
export const NON_NEGATIVE = '<non_negative/>';

export function gf(xs, ys, attributes = '') {
  return `<gf ${attributes}><xpts>${xs.join()}</xpts><ypts>${ys.join()}</ypts></gf>`;
}

/** The first variable is on line 2. */
export function xmile(variables, { inModel = '', inFile = '' } = {}) {
  const specs = '<sim_specs><start>0</start><stop>10</stop><dt>0.25</dt></sim_specs>';
  const model = `<model><variables>\n${variables.join('\n')}\n</variables>${inModel}</model>`;
  return `<xmile version="1.0">${specs}${model}${inFile}</xmile>`;
}

/** Throws if the translation is not a faultless model. */
export function imported(file) {
  const { text, diagnostics } = convertXmile({ path: 'm.xmile', text: file });
  const messages = diagnostics.map(({ span, message }) => `${describePlace(span)}: ${message}`);
  if (text === undefined) return { messages };
  const analysis = analyse({ path: 'm.tell', text });
  if (analysis.diagnostics.length > 0) throw new Error(`${analysis.diagnostics[0].message}\n${text}`);
  return { text, messages, model: analysis.model };
}
