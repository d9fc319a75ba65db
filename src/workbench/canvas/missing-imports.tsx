import type { ReactNode } from 'react';
import { listOf, quoted } from '../../model/wording.ts';
import { pickFiles } from '../shell/open-button.tsx';

interface Props {
  paths: readonly string[];
  /** There is a drawing, which it must not cover. */
  isBanner?: boolean;
}

export function MissingImports({ paths, isBanner }: Props): ReactNode {
  const isOne = paths.length === 1;
  const fact = `This model imports ${listOf(paths.map(quoted))}, which ${isOne ? 'is' : 'are'} missing.`;
  const offer = isOne ? 'Open the missing file' : 'Open the missing files';
  return isBanner ? (
    <button className="banner" onClick={pickFiles}>
      {fact} {offer}.
    </button>
  ) : (
    <div className="empty">
      {fact}
      <button onClick={pickFiles}>{offer}</button>
    </div>
  );
}
