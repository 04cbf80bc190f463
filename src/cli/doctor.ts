/** `doctor`: is the plugin there, is the store sound, and is the index complete? Exit code 1 if anything needs doing. */
import { existsSync, statSync } from 'node:fs'
import type { Command } from 'commander'
import { sizeText } from '../commands/stash.ts'
import { ownPath, recordedSettings, storePath } from '../files/home.ts'
import { phrase, speak } from '../messages/phrase.ts'
import type { Workspace } from '../store/rows.ts'
import type { Store } from '../store/store.ts'
import { openStore } from './run.ts'
import { say } from './terminal.ts'

export const HOW_TO_INDEX = phrase(
  'To index history, leave `dsh web` idle for a moment with the plugin installed, or run /recall in it.',
  '请在装有本插件的 `dsh web` 中稍等片刻，或运行一次 /recall，即可索引历史会话。',
)

export function countSessions({ db }: Store, workspaces: readonly Workspace[]): number {
  const text = "SELECT count(*) n FROM documents WHERE kind = 'session' AND cwd IN (SELECT value FROM json_each(?))"
  return db.read((sql) => sql.get<{ n: number }>(text, JSON.stringify(workspaces.map(({ cwd }) => cwd))))?.n ?? 0
}

async function doctor(): Promise<void> {
  const { settings, store, workspaces, faults, language } = openStore()
  const t = speak(language)
  const damage = store.db.read((sql) => sql.get<{ quick_check: string }>('PRAGMA quick_check(1)'))?.quick_check
  const known = await workspaces.all()
  const sessions = countSessions(store, known)
  const missing = known.reduce((sum, { cwd }) => sum + (store.unindexed(cwd) ?? 0), 0)
  store.db.close()

  const size = existsSync(storePath()) ? sizeText(statSync(storePath()).size) : t('none', '不存在')
  const exclude = settings.exclude.join(', ') || t('none', '无')
  await say(t(`Store: ${storePath()} (${size})`, `存储：${storePath()}（${size}）`))
  await say(
    t(`Settings: scope ${settings.scope}; exclude ${exclude}`, `配置：scope ${settings.scope}；exclude ${exclude}`),
  )
  await say(
    t(
      `Index: ${sessions} sessions in ${known.length} workspaces`,
      `索引：${known.length} 个工作区，共 ${sessions} 个会话`,
    ),
  )

  const problems = [
    ...faults.list(),
    !recordedSettings() &&
      t(
        `The plugin has not run in this DSH home (${ownPath()}). Install it, or set DSH_HOME.`,
        `插件尚未在此 DSH 目录中运行过（${ownPath()}）。请先安装，或设置 DSH_HOME。`,
      ),
    !settings.enabled && t("The plugin is off in DSH's settings.", '插件已在 DSH 配置中关闭。'),
    damage &&
      damage !== 'ok' &&
      t('The store is damaged. Delete it; it is rebuilt from the logs.', '存储已损坏。删除即可，它会根据日志重建。'),
    sessions === 0 && `${t('The index is empty. ', '索引是空的。')}${HOW_TO_INDEX[language]}`,
    missing > 0 &&
      `${t(`The index is behind: sessions not indexed yet: ${missing}. `, `索引尚未完成：还有 ${missing} 个会话。`)}${HOW_TO_INDEX[language]}`,
  ].filter((problem) => typeof problem === 'string' && problem !== '')
  for (const problem of problems) await say(`! ${problem}`)
  if (problems.length === 0) await say(t('All is well.', '一切正常。'))
  else process.exitCode = 1
}

export function doctorCommand(program: Command): void {
  program.command('doctor').description('check the store and the index').action(doctor)
}
