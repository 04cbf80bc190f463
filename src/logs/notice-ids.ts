/** Each id made here starts with its message's purpose. So we can recognize the message in a log without its text. */
import { randomUUID } from 'node:crypto'

type Purpose = 'reminder' | 'notes' | 'private-run'

export const newNoticeId = (purpose: Purpose): string => `${purpose}-${randomUUID()}`

export const isNoticeFor = (purpose: Purpose, id: unknown): boolean => String(id).startsWith(`${purpose}-`)
