/** The model's tools. Every request pays for their definitions, so those are as short as they can be. */
import { explain } from '../commands/context.ts'
import { add, openStreams, rowText, skippedText } from '../commands/journal.ts'
import { read, resultsText, searchFor } from '../commands/recall.ts'
import type { ToolName } from '../config.ts'
import { JOURNAL_TEXT } from '../messages/journal.ts'
import { Refusal } from '../messages/phrase.ts'
import { TOOL } from '../messages/tools.ts'
import { streamNamed } from '../notes/journal/entries.ts'
import { containing, type JournalRow, select, tail } from '../notes/journal/query.ts'
import { fieldsOf } from '../platform/fields.ts'
import { bytes, clip, share } from '../text/budget.ts'
import { type Chat, languageFor, openChat } from './chat.ts'
import type { Dsh, Tool } from './dsh.ts'
import type { Runtime } from './runtime.ts'

const MAX_OUTPUT_BYTES = 4000
/** Leaves room for the mark above a page and the line below it. */
const PAGE_BYTES = 3800
const HITS = 5
const JOURNAL_ROWS = 15

type Arguments = Record<string, unknown>

function text(args: Arguments, name: string): string | undefined {
  const value = args[name]
  if (value == null || typeof value === 'string' || typeof value === 'number')
    return String(value ?? '').trim() || undefined
  throw new Refusal(TOOL.notText(name))
}

async function recall(chat: Chat, args: Arguments): Promise<string> {
  const [id, words, page] = [text(args, 'id'), text(args, 'query'), Number(text(args, 'page') ?? 1)]
  if (!Number.isInteger(page) || page < 1) throw new Refusal(TOOL.notAPage)
  if (!id && !words) throw new Refusal(TOOL.needsQueryOrId)
  const mark = TOOL.untrusted[chat.language]
  if (!id) return `${mark}\n${resultsText(await searchFor(chat, words!, HITS), chat)}`
  const result = await read(chat, { id, words, page, pageBytes: PAGE_BYTES })
  const more = TOOL.more(page + 1)[chat.language]
  return `${mark}\n${result.text}${result.more ? more : ''}`
}

async function journal(chat: Chat, args: Arguments): Promise<string> {
  const stream = streamNamed(args.stream)
  if (args.entry != null) return (await add(chat, stream, args.entry)).text
  const readers = await openStreams(chat, [stream])
  const query = text(args, 'query')
  const rows: JournalRow[] = query ? [] : tail(readers[0]!, JOURNAL_ROWS)
  if (query)
    for await (const row of select(readers, containing(query), chat.signal))
      if (rows.push(row) > JOURNAL_ROWS) rows.shift()
  const lines = rows.map((row) => `> ${rowText(row, chat)}`)
  const shares = share(
    lines.map((line) => ({ need: bytes(line), weight: 1 })),
    PAGE_BYTES,
  )
  const body =
    lines.length > 0 ? lines.map((line, index) => clip(line, shares[index]!)) : [JOURNAL_TEXT.noEntries[chat.language]]
  return [TOOL.untrusted[chat.language], ...body, ...skippedText(readers, chat)].join('\n')
}

const TOOLS: Record<ToolName, Pick<Tool, 'description' | 'parameters'> & { run: typeof recall }> = {
  recall: {
    description: TOOL.recall,
    parameters: {
      type: 'object',
      properties: { query: { type: 'string' }, id: { type: 'string' }, page: { type: 'integer' } },
    },
    run: recall,
  },
  journal: {
    description: TOOL.journal,
    parameters: {
      type: 'object',
      properties: {
        stream: { type: 'string', enum: ['context', 'decisions', 'handoffs'] },
        entry: { type: 'object' },
        query: { type: 'string' },
      },
      required: ['stream'],
    },
    run: journal,
  },
}

function toolOf(runtime: Runtime, name: ToolName): Tool {
  const { run, ...definition } = TOOLS[name]
  return {
    name: `continuity_${name}`,
    ...definition,
    output: { schema: { type: 'string' }, render: (_args, value) => [{ type: 'text', text: value }] },
    async execute(args, { agent, signal }) {
      const language = languageFor(runtime, agent?.session)
      try {
        if (!agent) throw new Refusal(TOOL.noSession)
        const chat = await openChat(runtime, { session: agent.session, language, signal })
        return clip(await run(chat, fieldsOf(args)), MAX_OUTPUT_BYTES)
      } catch (error) {
        throw new Error(clip(explain(error, language), MAX_OUTPUT_BYTES), { cause: error })
      }
    },
  }
}

export function registerTools(dsh: Dsh, runtime: Runtime): void {
  dsh.inject(['tools'], (scope) => {
    scope.effect(() => () => runtime.tools.clear())
    for (const name of new Set(runtime.settings.tools)) {
      void runtime.faults.guard(`continuity_${name}`, () => {
        scope.tools.register(toolOf(runtime, name))
        runtime.tools.add(name)
      })
    }
  })
}
