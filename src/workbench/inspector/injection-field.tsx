import type { ReactNode } from 'react';
import type { Analysis } from '../../language/analyse.ts';
import { itemsOf } from '../../language/checker/context.ts';
import { injectionsOf } from '../../language/edits/goals.ts';
import { writePath } from '../../language/printer/names.ts';
import type { DeclarationOf } from '../../language/syntax/tree.ts';
import { succeeds } from '../canvas/commands.ts';
import { Switch } from '../shell/fields.tsx';
import { Field } from './parts.tsx';

interface Props {
  analysis: Analysis;
  goal: DeclarationOf<'goal'>;
}

export function InjectionField({ analysis: { entry: file, context }, goal }: Props): ReactNode {
  const injected = injectionsOf(file, goal);
  const declared = itemsOf(context, 'fault').map(({ syntax, scope }) => scope.prefix + syntax.name.text);
  // A fault that is no longer declared is listed too, so that it can be taken off.
  const names = [...new Set([...declared, ...injected.items.map(({ text }) => text)])];
  if (names.length === 0) return null;
  return (
    <Field title="Injects" hint="The test may switch each of these faults on, once.">
      {names.map((name) => {
        const item = injected.items.find(({ text }) => text === name);
        const toggle = (): boolean =>
          succeeds(() => (item ? injected.remove(item) : injected.add(writePath(context.root, name))));
        return <Switch key={name} label={name} isOn={item !== undefined} change={toggle} />;
      })}
    </Field>
  );
}
