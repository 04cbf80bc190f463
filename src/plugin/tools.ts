/** The model's tools. Their definitions cost tokens in every request, so they are as short as possible. */
import { explain } from '../commands/context.ts'
import { add, openStreams, rowText, skippedText } from '../commands/journal.ts'
import { read } from '../commands/read.ts'
import { pageNumber, searchFor, turnNumber } from '../commands/recall.ts'
import { clipAll, resultsText } from '../commands/results.ts'
import type { ToolName } from '../config.ts'
import type { Session } from '../logs/host-types.ts'
import { JOURNAL_TEXT } from '../messages/journal.ts'
import { Refusal } from '../messages/phrase.ts'
import { TOOL } from '../messages/tools.ts'
import { streamNamed } from '../notes/journal/entries.ts'
import { containing, type JournalRow, select, tail } from '../notes/journal/query.ts'
import { type Fields, fieldsOf } from '../platform/fields.ts'
import { library } from '../platform/libraries.ts'
import { parseQuery } from '../search/query.ts'
import { clip } from '../text/budget.ts'
import { isWholeIdOf } from '../work/ids.ts'
import { type Chat, languageFor, openChat } from './chats.ts'
import type { Tool } from './dsh.ts'
import type { Runtime } from './runtime.ts'

/** When DSH prunes a long chat, it cuts the middle out of each tool result that has more than 8,192 characters. */
const MAX_OUTPUT_BYTES = 8000
/** The size of one page that recall reads. It is below `MAX_OUTPUT_BYTES`, to leave room for a warning and a footer. */
const PAGE_BYTES = 7700
/** The size of a list of search results or of journal entries. */
const LIST_BYTES = 3700
const HITS = 5
/** The page size for a query without search words, such as "last week". */
const ENTRIES = 8
const JOURNAL_ROWS = 15

/** Reads an argument as text. Models may send a number instead, or null or '' for an argument that they leave out. */
function textArgument(args: Fields, name: string): string | undefined {
  const v = library('valibot')
  const value = args[name]
  if (!v.is(v.nullish(v.union([v.string(), v.number()])), value)) throw new Refusal(TOOL.notText(name))
  return String(value ?? '').trim() || undefined
}

async function recall(chat: Chat, args: Fields): Promise<string> {
  const [id, words] = [textArgument(args, 'id'), textArgument(args, 'query')]
  const page = pageNumber(textArgument(args, 'page'))
  if (!id && !words) throw new Refusal(TOOL.needsQueryOrId)
  const mark = TOOL.untrusted[chat.language]
  const next = TOOL.withPage(page + 1)
  if (!id) {
    const query = parseQuery(words!, chat.clock)
    const found = await searchFor(chat, query, { limit: query.words ? HITS : ENTRIES, page })
    return `${mark}\n${resultsText(found, chat, next, LIST_BYTES)}`
  }
  // The model may read any session in the chain that this chat's pointer named, even outside the `scope` setting.
  const pointedWork = await chat.sessions.workPointedTo(chat, chat.transcript)
  const pointed = pointedWork?.sessions.find((each) => isWholeIdOf(each.id, id))
  const here = (pointed && (await chat.sessions.workspaces.get(pointed.cwd))) ?? chat.here
  const reader = { ...chat, here, pointedCwds: pointed && pointedWork?.sessions.map(({ cwd }) => cwd) }
  const turn = turnNumber(textArgument(args, 'turn'))
  const result = await read(reader, { id: pointed?.id ?? id, words, turn, page, pageBytes: PAGE_BYTES })
  const more = TOOL.more(next[chat.language])[chat.language]
  return `${mark}\n${result.text}${result.more ? more : ''}`
}

async function journal(chat: Chat, args: Fields): Promise<string> {
  const stream = streamNamed(args.stream)
  if (args.entry != null) return (await add(chat, stream, args.entry)).text
  const readers = await openStreams(chat, [stream])
  const query = textArgument(args, 'query')
  const rows: JournalRow[] = query ? [] : tail(readers[0]!, JOURNAL_ROWS)
  if (query)
    for await (const row of select(readers, containing(query), chat.signal))
      if (rows.push(row) > JOURNAL_ROWS) rows.shift()
  const lines = rows.map((row) => `> ${rowText(row, chat)}`)
  const body = lines.length > 0 ? clipAll(lines, LIST_BYTES) : [JOURNAL_TEXT.noEntries[chat.language]]
  return [TOOL.untrusted[chat.language], ...body, ...skippedText(readers, chat)].join('\n')
}

const TOOLS: Record<ToolName, Pick<Tool, 'description' | 'parameters'> & { run: typeof recall }> = {
  recall: {
    description: TOOL.recall,
    parameters: {
      type: 'object',
      properties: {
        query: { type: 'string' },
        id: { type: 'string' },
        turn: { type: 'integer' },
        page: { type: 'integer' },
      },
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

export function registerTools(runtime: Runtime): void {
  const { dsh, settings, faults, tools } = runtime
  dsh.inject(['tools'], (scope) => {
    scope.effect(() => () => tools.clear())
    for (const name of new Set(settings.tools)) {
      void faults.guard(`continuity_${name}`, () => {
        scope.tools.register(toolOf(runtime, name))
        tools.add(name)
      })
    }
  })
}

/** True if the chat's model can call the recall tool. The chat's agent preset in DSH can hide the tool. */
export function seesRecallTool({ dsh, tools }: Runtime, { header }: Session): boolean {
  const [service, agent] = [dsh.get('tools'), dsh.get('agents')?.get?.(header.id)]
  return tools.has('recall') && (!service?.get || !agent || service.get('continuity_recall', agent) !== undefined)
}
