/**
 * Closing unfinished work writes the file `closed/<session id>.json`, with `{"closedAt": <milliseconds>}`. The file
 * applies in every profile, and survives a rebuild of the store. Every later version must read this format.
 */
import { rm } from 'node:fs/promises'
import { fieldsOf } from '../platform/fields.ts'
import { readJson, sessionFile, writeJson } from './home.ts'

/** When the user closed the work of this session, or 0 if they did not. */
export const closedAt = (id: string): number => Number(fieldsOf(readJson(sessionFile('closed', id))).closedAt) || 0

export const markClosed = (id: string, at: number): Promise<void> =>
  writeJson(sessionFile('closed', id), { closedAt: at })

export const unmarkClosed = (id: string): Promise<void> => rm(sessionFile('closed', id), { force: true })
