/** Finds the prompt that an unsent draft will become, so that the preview and the real pointer use the same text. */
import type { Dsh } from './dsh.ts'

/** These commands send their argument to the model. DSH 0.2 also accepts their Chinese names. */
const SENDS_ARGUMENT = new Map([
  ['plan', 'plan'],
  ['计划', 'plan'],
  ['goal', 'goal'],
  ['目标', 'goal'],
])

/** Returns '' for a command that sends no prompt. A path or a skill that starts with `/` is a prompt, sent as typed. */
export function promptInDraft(dsh: Dsh, sessionId: string, draft: string): string {
  const text = draft.trim()
  const [, name = '', argument = ''] = /^\/(\S+)\s*([^]*)/.exec(text) ?? []
  const agent = dsh.get('agents')?.get?.(sessionId)
  const command = agent && dsh.get('commands')?.find(agent, SENDS_ARGUMENT.get(name) ?? name)
  if (!command || (argument && !command.input)) return text
  return SENDS_ARGUMENT.has(name) ? argument : ''
}
