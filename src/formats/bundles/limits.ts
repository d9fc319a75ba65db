export const BUNDLE_LIMITS = {
  /** Of the fragment. Browsers take longer addresses, but mail and chat programs do not. */
  linkCharacters: 100_000,
  archiveFiles: 1_000,
  /** Once it is unpacked. */
  archiveBytes: 50_000_000,
} as const;
