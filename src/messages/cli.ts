/** The command line. */
import { type Phrase, phrase } from './phrase.ts'

export const CLI = {
  howToIndex: phrase(
    'To index history, leave `dsh web` idle for a moment with the plugin installed, or run /recall in it.',
    '请在装有本插件的 `dsh web` 中稍等片刻，或运行一次 /recall，即可索引历史会话。',
  ),
  store: (path: string, size: string): Phrase => phrase(`Store: ${path} (${size})`, `存储：${path}（${size}）`),
  indexed: (sessions: number, workspaces: number): Phrase =>
    phrase(
      `Index: ${sessions} sessions in ${workspaces} workspaces`,
      `索引：${workspaces} 个工作区，共 ${sessions} 个会话`,
    ),
  neverRan: (folder: string): Phrase =>
    phrase(
      `The plugin has not run in this DSH home (${folder}). Install it, or set DSH_HOME.`,
      `插件尚未在此 DSH 目录中运行过（${folder}）。请先安装，或设置 DSH_HOME。`,
    ),
  off: phrase("The plugin is off in DSH's settings.", '插件已在 DSH 配置中关闭。'),
  damaged: phrase(
    'The store is damaged. Delete it; it is rebuilt from the logs.',
    '存储已损坏。删除即可，它会根据日志重建。',
  ),
  indexEmpty: phrase('The index is empty. ', '索引是空的。'),
  indexBehind: (missing: number): Phrase =>
    phrase(`The index is behind: sessions not indexed yet: ${missing}. `, `索引尚未完成：还有 ${missing} 个会话。`),
  allWell: phrase('All is well.', '一切正常。'),
  notAFolder: (root: string): Phrase => phrase(`--cwd: ${root} is not a folder.`, `--cwd：${root} 不是文件夹。`),
  otherWorkspaces: phrase(' For other workspaces, pass --cwd or --all.', '要搜索其他工作区，请加 --cwd 或 --all。'),
  emptyFor: (cwd: string, how: string): Phrase =>
    phrase(`The index is empty for ${cwd}. ${how}`, `${cwd} 的索引是空的。${how}`),
  behind: (missing: number, how: string): Phrase =>
    phrase(
      `The index is behind: sessions not indexed yet: ${missing}. ${how}`,
      `索引尚未完成：还有 ${missing} 个会话。${how}`,
    ),
  behindElsewhere: (how: string): Phrase =>
    phrase(`The index is behind for other workspaces. ${how}`, `其他工作区的索引尚未完成。${how}`),
  more: (page: number): Phrase => phrase(`More: --page ${page}`, `更多内容：--page ${page}`),
  noStore: phrase('none', '不存在'),
  settings: (scope: string, exclude: string): Phrase =>
    phrase(
      `Settings: scope ${scope}; exclude ${exclude || 'none'}`,
      `配置：scope ${scope}；exclude ${exclude || '无'}`,
    ),
}
