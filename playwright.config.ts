import { defineConfig } from '@playwright/test';
import { launchOptions } from './e2e/support/browser.ts';

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/support/browser.ts',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  use: {
    launchOptions,
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    // Each test has a new profile, and would fill the offline cache anew.
    serviceWorkers: 'block',
    screenshot: 'only-on-failure',
  },
  projects: [
    { name: 'node', grepInvert: /@pytest|@junit|@nusmv|@install/ },
    { name: 'pytest', grep: /@pytest/ },
    { name: 'junit', grep: /@junit/ },
    { name: 'nusmv', grep: /@nusmv/ },
    { name: 'install', grep: /@install/ },
  ],
});
