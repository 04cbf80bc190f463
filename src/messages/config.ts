/** What is wrong with a setting. The warnings are English, like the keys: they are made before the language is known. */
import { type Phrase, phrase } from './phrase.ts'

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
  misplaced: (key: string): string => `${key} stands level with \`config:\`, and must be indented under it`,
  wrongId: (typed: string, id: string): string => `the row \`id: ${typed}\` does nothing; its id must be ${id}`,
  offBecause: (mistakes: readonly string[], file: string): Phrase =>
    mistakes.length === 0
      ? phrase(
          `Session continuity is off, because of \`enabled: false\`. To turn it on, take that out of ${file}`,
          `会话接续已关闭，因为配置了 \`enabled: false\`。如需开启，请从 ${file} 中删除这一项。`,
        )
      : phrase(
          `Session continuity is off, because of a mistake in ${file}\n${mistakes.join('\n')}`,
          `会话接续已关闭，因为 ${file} 中的配置有误，改正后即可恢复：\n${mistakes.join('\n')}`,
        ),
  noLibraries: (folder: string): Phrase =>
    phrase(
      `off, because its dependencies are not installed. Run \`npm install --omit=dev\` in ${folder} and restart DSH.`,
      `会话接续未启用，因为尚未安装依赖。请在 ${folder} 中运行 \`npm install --omit=dev\`，然后重启 DSH。`,
    ),
  notPrivate: (cause: string): string => `DSH_CONTINUITY is off, but this chat could not be marked private: ${cause}`,
  couldNotStart: (cause: string): string => `could not start: ${cause}`,
}
