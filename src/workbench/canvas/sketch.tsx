import { memo, type ReactNode } from 'react';
import { FILLS } from '../diagram/colours.ts';
import type { DrawnNode } from '../diagram/routing.ts';
import { pathOf } from '../diagram/shapes.tsx';
import type { Elements } from './use-close-up.ts';

function outlineOf({ x, y, width, height }: DrawnNode): string {
  return `M${Math.round(x - width / 2)},${Math.round(y - height / 2)}h${width}v${height}h${-width}z`;
}

/** Without words, and with one path for all that look alike. */
export const Sketch = memo(function Sketch({
  elements: { nodes, edges },
}: {
  elements: Elements;
}): ReactNode {
  const shapes = [
    ...edges.map((edge) => ({ ...edge, part: 'line', fill: 'none', path: pathOf(edge.data!.edge) })),
    ...nodes.map((each) => {
      const { node } = each.data;
      return {
        ...each,
        part: 'outline',
        fill: node.group === 'open' ? 'none' : FILLS[node.shape],
        path: outlineOf(node),
      };
    }),
  ];
  const alike = new Map<string, { look: string; part: string; fill: string; paths: string[] }>();
  for (const { className, selected, part, fill, path } of shapes) {
    const look = `${className}${selected ? ' selected' : ''}`;
    const key = `${part} ${fill} ${look}`;
    if (!alike.has(key)) alike.set(key, { look, part, fill, paths: [] });
    alike.get(key)!.paths.push(path);
  }
  return (
    <svg className={nodes.length > 0 ? 'sketch afar' : 'sketch'} aria-hidden>
      {[...alike].map(([key, { look, part, fill, paths }]) => (
        <g key={key} className={look}>
          <path className={part} fill={fill} d={paths.join('')} />
        </g>
      ))}
    </svg>
  );
});
