/** Messages that explain what is wrong with a setting. */
import { type Phrase, phrase } from './phrase.ts'

export const CONFIG = {
  expected: {
    flag: phrase('true or false', 'true 或 false'),
    count: (min: number, max: number): Phrase =>
      phrase(`a whole number from ${min} to ${max}`, `${min} 到 ${max} 之间的整数`),
    list: (items: Phrase): Phrase => phrase(`a list of ${items.en}`, `列表，每项为${items.zh}`),
    folders: phrase(
      'folders or globs (with ~/ for the home folder, no regular expressions, and no variables or URLs)',
      '目录或通配符（~/ 表示主目录，不支持正则表达式、环境变量和 URL）',
    ),
    paths: phrase('paths inside the workspace', '工作区内的路径'),
    tools: phrase('recall and journal', '工具名 recall 或 journal'),
    language: phrase('auto, en or zh', 'auto、en 或 zh'),
    scope: phrase('workspace, repository or global', 'workspace、repository 或 global'),
  },
  notAMapping: (got: string): Phrase =>
    phrase(`config must be \`key: value\` lines, got ${got}`, `config 应逐行写成 \`键: 值\`，实际是 ${got}`),
  unknownKey: (key: string, nearest: string): Phrase =>
    phrase(`unknown setting ${key} (nearest: ${nearest})`, `没有 ${key} 这项配置（最接近的是 ${nearest}）`),
  badValue: (key: string, expected: Phrase, got: string): Phrase =>
    got.includes('\ufffd')
      ? phrase(
          `${key} is garbled (${got}), so save the file as UTF-8`,
          `${key} 的值 ${got} 是乱码，请把文件保存为 UTF-8`,
        )
      : phrase(`${key} must be ${expected.en}, got ${got}`, `${key} 的值 ${got} 无效（应为：${expected.zh}）`),
  misplaced: (key: string): Phrase =>
    phrase(
      `${key} stands level with \`config:\`, and must be indented under it`,
      `${key} 与 \`config:\` 平级，应缩进到它下面`,
    ),
  notConfig: (key: string): Phrase =>
    phrase(`DSH reads settings under \`config:\`, and not ${key}`, `DSH 只读取 \`config:\` 下的配置，不读取 ${key}`),
  wrongRow: (row: string): Phrase =>
    phrase(
      `DSH skips the row ${row}: its id must be session-continuity, and it needs no name`,
      `DSH 会跳过 ${row} 这一条：id 应为 session-continuity，且不必写 name`,
    ),
  replaced: phrase('a later row replaces the whole `config:` of an earlier one', '前一条的 `config:` 被后一条整个替换'),
  notRows: phrase('each row must start with `- id:`', '每一条都应以 `- id:` 开头'),
  leftOver: phrase('the `[]` must go once there are rows', '添加条目后应删除 `[]`'),
  unreadable: ({ en, zh }: Phrase): Phrase =>
    phrase(
      `DSH cannot read cordis.patch.yml: ${en.split('\n')[0]}`,
      `DSH 无法读取 cordis.patch.yml：${zh.split('\n')[0]}`,
    ),
  notComputed: phrase(
    'what `!!js` excludes is unknown until that profile has started with this version',
    '该 profile 尚未用此版本启动过，无法得知 `!!js` 排除了哪些目录',
  ),
  noSuchFolder: (folder: string): Phrase =>
    phrase(
      `\`exclude\` names ${folder}, which was not found. Check the spelling, unless its drive is only disconnected.`,
      `找不到 \`exclude\` 中的 ${folder}。请检查路径是否写对；如果只是磁盘暂未连接，可以忽略。`,
    ),
  noAnswer: (folder: string): Phrase =>
    phrase(
      `\`exclude\` names ${folder}, but its drive does not answer. Reconnect the drive, and try again.`,
      `\`exclude\` 中的 ${folder} 所在的磁盘没有响应，请重新连接后再试。`,
    ),
  off: {
    enabled: phrase('the plugin is off until this is fixed', '改正之前插件保持关闭'),
    exclude: phrase('the plugin is off in every profile until this is fixed', '改正之前插件在所有 profile 中保持关闭'),
  },
  usingDefaults: phrase('using the defaults', '已改用默认配置'),
  usingDefault: phrase('using the default', '已改用默认值'),
  ignored: phrase('ignoring it', '已忽略'),
  ignoredEntry: phrase('ignoring that entry', '已忽略这一项'),
  warning: (problem: Phrase, outcome: Phrase): Phrase =>
    phrase(`${problem.en}; ${outcome.en}`, `${problem.zh}，${outcome.zh}`),
  turnedOff: (file: string): Phrase =>
    phrase(
      `Session continuity is off, because of \`enabled: false\`. Turn it on in DSH 0.2's Plugins page, or take that out of ${file}`,
      `会话接续已关闭，因为配置了 \`enabled: false\`。如需开启，请到 DSH 0.2 的“插件”页面打开，或从 ${file} 中删除这一项。`,
    ),
  offBecause: (file: string, mistakes: readonly Phrase[]): Phrase =>
    phrase(
      `Session continuity is off, because of a mistake in ${file}\n${mistakes.map(({ en }) => en).join('\n')}\nIf it stays off after that, restart that profile.`,
      `会话接续已关闭，因为 ${file} 中的配置有误：\n${mistakes.map(({ zh }) => zh).join('\n')}\n如果改正后仍未恢复，请重启该 profile。`,
    ),
  noLibraries: (folder: string, profile: string): Phrase =>
    phrase(
      `Session continuity is off, because it was added as a bare folder, which installs no dependencies. Run \`dsh plugin --profile ${profile} add "file:${folder}"\` and restart DSH.`,
      `会话接续未启用：直接添加目录不会安装它的依赖。请运行 \`dsh plugin --profile ${profile} add "file:${folder}"\`，然后重启 DSH。`,
    ),
  couldNotStart: (cause: string): string => `could not start: ${cause}`,
}
