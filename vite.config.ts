import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  builder: {},
  environments: {
    client: { build: { outDir: 'dist/workbench', chunkSizeWarningLimit: 4000, reportCompressedSize: false } },
    ssr: {
      resolve: { noExternal: true, external: ['z3-solver'] },
      build: {
        outDir: 'dist/cli',
        target: 'node20',
        minify: true,
        copyPublicDir: false,
        rolldownOptions: {
          input: { telltale: 'src/cli/main.ts', lane: 'src/cli/lane.ts', host: 'src/cli/run/host.ts' },
          // Node starts CommonJS several milliseconds sooner than a module.
          output: {
            format: 'cjs',
            entryFileNames: '[name].cjs',
            chunkFileNames: '[name].cjs',
            postBanner: ({ isEntry }) => (isEntry ? '#!/usr/bin/env node' : ''),
          },
        },
      },
    },
  },
});
