import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { download } from '../shell/download.ts';
import { fixColours } from './colours.ts';
import { Picture } from './picture.tsx';
import type { Drawing } from './routing.ts';

const LONGEST_PNG_SIDE = 8192;

function svgOf(drawing: Drawing): Blob {
  const holder = document.createElement('div');
  const root = createRoot(holder);
  flushSync(() => root.render(<Picture drawing={drawing} />));
  fixColours(holder);
  const markup = new XMLSerializer().serializeToString(holder.firstChild!);
  root.unmount();
  return new Blob([markup], { type: 'image/svg+xml' });
}

async function pngOf(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode();
  URL.revokeObjectURL(image.src);
  const scale = Math.min(2, LONGEST_PNG_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(scale * image.width, scale * image.height);
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function savePicture(drawing: Drawing, name: string, format: 'svg' | 'png'): Promise<void> {
  const svg = svgOf(drawing);
  download(`${name}.${format}`, format === 'svg' ? svg : await pngOf(svg));
}
