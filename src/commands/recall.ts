/** Search results and pages as text. */
import { documentsNamed, type SearchOutcome, WAIT_MS } from '../indexing/recall.ts'
import { Refusal, speak } from '../messages/phrase.ts'
import { readPage } from '../search/pages.ts'
import { parseQuery } from '../search/query.ts'
import { type Hit, kindName } from '../search/search.ts'
import { clip } from '../text/budget.ts'
import { oneLine } from '../text/quote.ts'
import { formatDay, formatTime } from '../text/time.ts'
import type { CommandContext } from './context.ts'

const TITLE_BYTES = 150
const MAX_ID_CHARS = 300
const MAX_CANDIDATES = 8

export function headline(hit: Hit, { here, language, clock }: CommandContext): string {
  const t = speak(language)
  return [
    `${kindName(hit.kind, language)} ${clip(hit.ref, TITLE_BYTES)}`,
    clip(hit.title, TITLE_BYTES),
    formatTime(hit.time, clock.zone),
    hit.supersededBy && clip(t(`superseded by ${hit.supersededBy}`, `已被 ${hit.supersededBy} 取代`), 40),
    hit.cwd !== here.cwd && clip(hit.cwd, TITLE_BYTES),
  ]
    .flatMap((part) => (part ? oneLine(part) : []))
    .join(' · ')
}

/** How the date was read, and whether anything matched. */
export function remarks(
  { terms, period, hits, outside }: SearchOutcome,
  { language, clock }: CommandContext,
): string[] {
  const t = speak(language)
  const lines: string[] = []
  if (period?.phrase) {
    const [first, last] = [period.since, period.until - 1].map((time) => formatDay(time, clock.zone))
    const days = first === last ? first : t(`${first} to ${last}`, `${first} 至 ${last}`)
    const typed = clip(period.phrase, 80)
    lines.push(t(`"${typed}" was read as ${days}.`, `“${typed}”按 ${days} 理解。`))
  }
  if (outside)
    lines.push(
      t(
        'Nothing matches in that period. The best matches outside it:',
        '该时段内没有匹配，以下是时段之外最相关的结果：',
      ),
    )
  if (hits.length > 0) return lines
  const tooCommon = t('No match: those words are too common to search for.', '没有匹配：这些词太常见，无法用于搜索。')
  return [...lines, terms.length === 0 && !period ? tooCommon : t('No match.', '没有匹配。')]
}

/** What the search could not see. */
export function gaps({ missing, unreadable, unfinished }: SearchOutcome, { language }: CommandContext): string[] {
  const t = speak(language)
  const waited = t(`Indexing did not finish within ${WAIT_MS / 1000} s.`, `索引未能在 ${WAIT_MS / 1000} 秒内完成。`)
  return [
    missing > 0
      ? t(
          `Sessions not indexed yet: ${missing}. Search again to go on.`,
          `还有 ${missing} 个会话尚未索引，再次搜索即可继续。`,
        )
      : unfinished && `${waited} ${t('Search again to go on.', '再次搜索即可继续。')}`,
    unreadable > 0 && t(`Sessions that could not be read: ${unreadable}.`, `有 ${unreadable} 个会话无法读取。`),
  ].filter((line) => line !== false)
}

export const resultsText = (found: SearchOutcome, context: CommandContext): string =>
  [
    ...remarks(found, context),
    ...found.hits.map((hit, index) => `${index + 1}. ${headline(hit, context)}\n> ${hit.snippet}`),
    ...gaps(found, context),
  ].join('\n')

export async function searchFor(context: CommandContext, words: string, limit: number): Promise<SearchOutcome> {
  if (!words.trim()) throw new Refusal('Give a few words or a date to search for.', '请输入几个关键词或一个日期。')
  return context.recall.search(context, parseQuery(words, context.clock), limit)
}

export async function read(
  context: CommandContext,
  request: { id: string; words?: string | undefined; page: number; pageBytes: number },
): Promise<{ text: string; more: boolean }> {
  const { recall, store, clock, language } = context
  const id = oneLine(request.id.slice(0, MAX_ID_CHARS))
  const query = request.words?.trim() ? parseQuery(request.words, clock) : undefined
  // A refusal is thrown out here, since the store takes any error inside a query for its own.
  const { documents, page, missing } = await recall.withIndex(context, (index, { missing }) => {
    const documents = id ? documentsNamed(index, id, context) : []
    const document = documents.length === 1 ? documents[0] : undefined
    const reading = document && {
      ...request,
      document,
      digest: store.digest(document.id),
      query,
      language,
      zone: clock.zone,
    }
    return { documents, missing, page: reading && readPage(index, reading) }
  })
  if (page) return page
  if (documents.length === 0) {
    throw new Refusal(
      `Nothing within reach has the id "${id}".${missing ? ` Sessions not indexed yet: ${missing}.` : ''}`,
      `可见范围内没有 id 为“${id}”的内容。${missing ? `还有 ${missing} 个会话尚未索引。` : ''}`,
    )
  }
  const list = documents
    .slice(0, MAX_CANDIDATES)
    .map(({ id, title, time }) => `\n> ${oneLine(id)} · ${clip(title, TITLE_BYTES)} · ${formatTime(time, clock.zone)}`)
    .join('')
  throw new Refusal(
    `"${id}" fits ${documents.length} sessions:${list}`,
    `“${id}”对应 ${documents.length} 个会话：${list}`,
  )
}
