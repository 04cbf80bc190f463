/** From a new chat to its pointer: choose the session, gather the facts, render them, and say why. */
import type { Scope, Settings } from '../config.ts'
import { type Phrase, phrase } from '../messages/phrase.ts'
import { findHandoff } from '../notes/handoff/find.ts'
import { countStanding } from '../notes/journal/standing.ts'
import { findRelated } from '../search/related.ts'
import type { CatalogueEntry } from '../sessions/catalogue.ts'
import { shortId } from '../sessions/ids.ts'
import type { Digest } from '../store/rows.ts'
import type { Language } from '../text/language.ts'
import { choosePrevious, findSessions, type SessionLookup } from './choose.ts'
import { render, type Tier } from './render.ts'

const MAX_PROBLEMS = 8

export interface PointerRequest extends SessionLookup {
  settings: Settings
  /** The chat's first prompt, as far as it is known. */
  prompt: string
  /** The session that the user picked, in place of the latest. */
  use: string | undefined
  hasTool: boolean
  language: Language
  zone: string | undefined
}

export interface PointerOutcome {
  pointer?: { text: string; digest: Digest }
  /** Why that session and tier, or why there is no pointer. */
  why: Phrase[]
}

const WHY_SESSION: Record<Scope | 'picked', Phrase> = {
  picked: phrase('you picked it', '由你指定'),
  workspace: phrase('it has the latest prompt in this workspace', '它是本工作区最近有提问的会话'),
  repository: phrase(
    'this workspace has none, and it is the latest in the repository',
    '本工作区没有会话，它是同一仓库中最近的',
  ),
  global: phrase(
    'nothing nearer has one, and it is the latest of any workspace',
    '本工作区和同一仓库中都没有会话，它是所有工作区中最近的',
  ),
}

const WHY_TIER: Record<Tier | 'bare', Phrase> = {
  handoff: phrase(
    'Tier: handoff. A file of handoffPaths is recent enough.',
    '来源：交接文件。handoffPaths 中有足够新的文件。',
  ),
  summary: phrase(
    'Tier: summary. No fresh handoff, and the session was compacted.',
    '来源：摘要。没有足够新的交接文件，而该会话被压缩过。',
  ),
  tail: phrase(
    'Tier: tail. No handoff or summary covers how it ended.',
    '来源：最后一轮。交接文件和摘要都没有涵盖会话的结尾。',
  ),
  bare: phrase(
    'Tier: none. No handoff, and nothing to quote within the budgets.',
    '来源：无。没有交接文件，预算内也没有可引用的内容。',
  ),
}

async function choose(
  request: PointerRequest,
): Promise<{ digest: Digest; scope: Scope | 'picked'; entries: CatalogueEntry[] } | undefined> {
  if (request.use === undefined) return choosePrevious(request, request.settings)
  const [digest] = await findSessions(request, request.use)
  return digest && { digest, scope: 'picked', entries: [] }
}

export async function makePointer(request: PointerRequest): Promise<PointerOutcome> {
  const { catalogue, here, settings, hasTool, language, zone, now } = request
  const { faults } = catalogue
  const choice = await choose(request)
  if (!choice) {
    const none = phrase('there is no earlier session to continue', '没有可以接续的会话')
    return { why: [request.use ? phrase('the session you picked no longer exists', '你指定的会话已不存在') : none] }
  }
  const { digest, scope, entries } = choice

  const [found, journal, related] = await Promise.all([
    faults.guard('handoff', () => findHandoff(digest.cwd, digest.promptAt, settings, { now, zone })),
    faults.guard('journal', () => countStanding(here.cwd)),
    faults.guard('related session', () => (settings.related ? findRelated(request, digest.id, entries) : undefined)),
  ])
  const elsewhere = (await catalogue.workspaces.get(digest.cwd))?.real !== here.real
  const facts = { digest, elsewhere, handoff: found?.handoff, journal, related }
  const rendered = render({ ...facts, hasTool, language, zone }, settings)
  if (!rendered) {
    const { maxBytes } = settings
    return {
      why: [phrase(`even the bare pointer is over maxBytes (${maxBytes})`, `最简提示也超过了 maxBytes（${maxBytes}）`)],
    }
  }

  const id = shortId(digest.id)
  return {
    pointer: { text: rendered.text, digest },
    why: [
      phrase(`Session ${id}: ${WHY_SESSION[scope].en}.`, `会话 ${id}：${WHY_SESSION[scope].zh}。`),
      ...(rendered.tiers.length > 0 ? rendered.tiers : ['bare' as const]).map((tier) => WHY_TIER[tier]),
      ...(found?.problems ?? [])
        .slice(0, MAX_PROBLEMS)
        .map((problem) => phrase(`Handoff: ${problem}`, `交接文件：${problem}`)),
    ],
  }
}
