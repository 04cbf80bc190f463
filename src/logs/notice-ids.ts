/** The id of a message that we add to a chat says what the message is for. So the log can be read without parsing our sentences. */
import { randomUUID } from 'node:crypto'

type Purpose = 'reminder' | 'private-run'

export const newNoticeId = (purpose: Purpose): string => `${purpose}-${randomUUID()}`

export const isNoticeFor = (purpose: Purpose, id: unknown): boolean => String(id).startsWith(`${purpose}-`)
