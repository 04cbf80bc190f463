/** What is wrong with a setting. These go to stderr before any language is known, so they are English. */

export const CONFIG = {
  expected: {
    flag: 'true or false',
    count: (min: number, max: number): string => `a whole number from ${min} to ${max}`,
    list: (items: string): string => `a list of ${items}`,
    folders: 'folders or globs (with ~ for the home folder)',
    paths: 'paths inside the workspace',
    tools: 'recall and journal',
    language: 'auto, en or zh',
    scope: 'workspace, repository or global',
  },
  notAMapping: (got: string): string => `config must be \`key: value\` lines, got ${got}`,
  unknownKey: (key: string, nearest: string): string => `unknown setting ${key} (nearest: ${nearest})`,
  badValue: (key: string, expected: string, got: string): string => `${key} must be ${expected}, got ${got}`,
  off: 'the plugin is off until this is fixed',
  usingDefaults: 'using the defaults',
  usingDefault: 'using the default',
  ignored: 'ignoring it',
  ignoredEntry: 'ignoring that entry',
  noLibraries: (folder: string): string =>
    `off, because its dependencies are not installed. Run \`npm install --omit=dev\` in ${folder} and restart DSH.`,
  notPrivate: (cause: string): string => `DSH_CONTINUITY is off, but this chat could not be marked private: ${cause}`,
  couldNotStart: (cause: string): string => `could not start: ${cause}`,
}
