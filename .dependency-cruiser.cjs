/** Each layer may import those before it. */
const LAYERS = [
  'examples',
  'model',
  'language',
  'formats',
  'solvers',
  'encoding',
  'engines',
  'suites',
  'jobs',
  'workbench',
  'cli',
  'api',
];

const folders = (names) => `^src/(${names.join('|')})/`;
const TESTS = String.raw`\.test\.ts$|/testing/`;

module.exports = {
  forbidden: [
    ...LAYERS.slice(0, -1).map((layer, i) => ({
      name: `${layer}-imports-a-later-layer`,
      severity: 'error',
      from: { path: folders([layer]) },
      to: { path: folders(LAYERS.slice(i + 1)) },
    })),
    {
      name: 'solvers-know-of-models',
      severity: 'error',
      from: { path: folders(['solvers']) },
      to: { path: folders(['model', 'language', 'formats']) },
    },
    {
      name: 'node-outside-the-command-line',
      severity: 'error',
      from: { pathNot: [folders(['cli']), TESTS] },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'engine-on-the-main-thread',
      severity: 'error',
      from: { path: folders(['workbench']), pathNot: String.raw`\.worker\.ts$` },
      to: {
        path: [
          folders(['solvers', 'encoding', 'engines']),
          '^src/jobs/(generate|simulate|walk|questions|check|lane|review|convert|replay|solve|property-tests)',
        ],
        dependencyTypesNot: ['type-only'],
      },
    },
    {
      name: 'command-line-bypasses-the-jobs',
      severity: 'error',
      from: { path: folders(['cli']) },
      to: { path: folders(['solvers', 'encoding', 'engines', 'workbench']) },
    },
    { name: 'product-imports-test-code', severity: 'error', from: { pathNot: TESTS }, to: { path: TESTS } },
    { name: 'unresolved', severity: 'error', from: {}, to: { couldNotResolve: true, path: String.raw`^\.` } },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
