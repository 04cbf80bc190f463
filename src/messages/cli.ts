import { type Phrase, phrase, plural } from './phrase.ts'

export const CLI = {
  store: (path: string, size: string): Phrase => phrase(`Store: ${path} (${size})`, `存储：${path}（${size}）`),
  profile: (name: string, version: string, isOff: boolean): Phrase =>
    phrase(
      `Profile ${name}: version ${version}${isOff ? ', off' : ''}`,
      `profile ${name}：版本 ${version}${isOff ? '，已关闭' : ''}`,
    ),
  noProfile: phrase('No profile has the plugin.', '没有任何 profile 安装了本插件。'),
  willGetPointer: (cwd: string, size: number): Phrase =>
    phrase(
      `The next chat in ${cwd} would get this pointer (${size} bytes):`,
      `${cwd} 中的下一个会话将收到以下提示（${size} 字节）：`,
    ),
  noteAlone: phrase('There is no session here to describe, so give a note.', '这里还没有可记录的会话，请提供备注。'),
  handoffTitle: phrase('Handoff', '交接'),
  handoffOf: (title: string, id: string): Phrase =>
    phrase(`It describes session ${id}, "${title}".`, `内容来自会话 ${id}「${title}」。`),
  indexed: (sessions: number, workspaces: number): Phrase =>
    phrase(
      `Index: ${plural(sessions, 'session')} in ${plural(workspaces, 'workspace')}`,
      `索引：${workspaces} 个工作区，共 ${sessions} 个会话`,
    ),
  neverRan: (folder: string): Phrase =>
    phrase(
      `This version of the plugin has not run in this DSH home (${folder}). Start DSH once with it installed, or set DSH_HOME.`,
      `此版本的插件尚未在该 DSH 目录中运行过（${folder}）。请在装好后启动一次 DSH，或设置 DSH_HOME。`,
    ),
  off: phrase("The plugin is off in DSH's settings.", '插件已在 DSH 配置中关闭。'),
  notErased: phrase(
    'Some hidden text is still in the store, though it is not served. Run this again when no other process holds the store.',
    '索引中仍留有已隐藏的内容（不会被使用）。请在没有其他进程占用索引时再运行一次。',
  ),
  damaged: phrase(
    'The store is damaged. Delete it; it is rebuilt from the logs.',
    '存储已损坏。删除即可，它会根据日志重建。',
  ),
  indexing: (left: number): Phrase => phrase(`Indexing sessions: ${left} left`, `正在索引会话：还剩 ${left} 个`),
  noLogFiles: phrase(
    'This DSH keeps no log files, so only the sessions that it has indexed are seen, even if deleted since. /recall in DSH brings them up to date.',
    '当前 DSH 不以文件保存日志，因此只能看到它已索引的会话，其中可能有已删除的。在 DSH 中运行 /recall 即可更新。',
  ),
  needsLogFiles: phrase(
    'This DSH keeps no log files, so only /continuity in DSH can show the pointer.',
    '当前 DSH 不以文件保存日志，只能在 DSH 中用 /continuity 查看提示。',
  ),
  noLogFolder: (root: string): Phrase =>
    phrase(
      `DSH's logs were in ${root}, which is gone. Start DSH once.`,
      `DSH 的日志原在 ${root}，该目录已不存在。请启动一次 DSH。`,
    ),
  notIndexed: (missing: number): Phrase =>
    phrase(
      `Sessions that could not be indexed from here: ${missing}. Run /recall in DSH.`,
      `有 ${missing} 个会话无法在这里索引，请在 DSH 中运行一次 /recall。`,
    ),
  nothingHere: (cwd: string): Phrase =>
    phrase(
      `${cwd} has no sessions or notes. For other workspaces, pass --cwd or --all.`,
      `${cwd} 中没有会话或笔记。要搜索其他工作区，请加 --cwd 或 --all。`,
    ),
  allWell: phrase('All is well.', '一切正常。'),
  notAFolder: (root: string): Phrase => phrase(`--cwd: ${root} is not a folder.`, `--cwd：${root} 不是文件夹。`),
  more: (page: number): Phrase => phrase(`More: --page ${page}`, `更多内容：--page ${page}`),
  noStore: phrase('none', '不存在'),
  settings: (scope: string, exclude: string): Phrase =>
    phrase(
      `Settings: scope ${scope}; exclude ${exclude || 'none'}`,
      `配置：scope ${scope}；exclude ${exclude || '无'}`,
    ),
}
