/** The id of each of our messages starts with its purpose, so we can recognize it in a log without reading its text. */
import { randomUUID } from 'node:crypto'

type Purpose = 'reminder' | 'notes' | 'private-run'

export const newNoticeId = (purpose: Purpose): string => `${purpose}-${randomUUID()}`

export const isNoticeFor = (purpose: Purpose, id: unknown): boolean => String(id).startsWith(`${purpose}-`)
