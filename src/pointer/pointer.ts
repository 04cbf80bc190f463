/** From a new chat to its pointer: choose the work, gather the facts, render them, and say why. */
import { reflogAt } from '../git/reflog.ts'
import type { Phrase } from '../messages/phrase.ts'
import { WHY } from '../messages/why.ts'
import { findHandoffs } from '../notes/handoff/find.ts'
import type { Work } from '../work/chain.ts'
import { shortId } from '../work/ids.ts'
import { choose } from './choose.ts'
import { gather, type Surroundings } from './gather.ts'
import { render } from './render.ts'
import type { PointerRequest } from './request.ts'

const MAX_PROBLEMS = 8

export interface PointerOutcome {
  pointer?: { text: string; work: Work; elsewhere: string | undefined; isRunning: boolean }
  /** Why that session and tier, or why there is no pointer. */
  why: Phrase[]
}

async function surroundingsOf({
  catalogue: { faults, workspaces },
  here,
  settings,
  now,
  zone,
}: PointerRequest): Promise<Surroundings> {
  const [reflog, handoffs] = await Promise.all([
    here.repository === null ? undefined : faults.guard('git', () => reflogAt(here.real)),
    faults.guard('handoff', () => findHandoffs(here.cwd, settings.handoffPaths, { now, zone }, workspaces.isExcluded)),
  ])
  return { reflog, handoffs }
}

export async function makePointer(request: PointerRequest): Promise<PointerOutcome> {
  const { settings, use } = request
  const surroundings = await surroundingsOf(request)
  const handoffWriter = surroundings.handoffs?.byEntry.flat().find(({ signature }) => signature)?.signature!.writer
  const choice = await choose({ ...request, handoffWriter }, surroundings.reflog)
  if (!choice) return { why: [use ? WHY.pickGone : WHY.noSession] }

  const { facts, problems } = await gather(request, choice, surroundings)
  const rendered = render(facts, settings)
  if (!rendered) return { why: [WHY.overMaxBytes(settings.maxBytes)] }

  const { work, rule } = choice
  const earlier = work.sessions.slice(1).map(({ id }) => shortId(id))
  return {
    pointer: { text: rendered.text, work, elsewhere: facts.elsewhere, isRunning: facts.running !== 'no' },
    why: [
      WHY.session(shortId(work.id), WHY.rules[rule]),
      ...(earlier.length > 0 ? [WHY.chain(earlier[0]!, earlier.length)] : []),
      ...(facts.handoff ? [WHY.handoff[facts.handoff.standing]] : []),
      ...rendered.quoted.map((tier, place) => (place === 0 ? WHY[tier] : WHY.tailToo)),
      ...(facts.handoff || rendered.quoted.length > 0 ? [] : [WHY.bare]),
      ...(work.partial ? [WHY.partial] : []),
      ...problems.slice(0, MAX_PROBLEMS).map((problem) => WHY.handoffProblem(problem)),
    ],
  }
}
