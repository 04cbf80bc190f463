import { codeOf, messageOf } from '../platform/errors.ts'
import type { Language } from '../text/language.ts'

/** A sentence in English and in Chinese. Every sentence that we show is defined in this folder. */
export type Phrase = Record<Language, string>

export const phrase = (en: string, zh: string): Phrase => ({ en, zh })

export const plural = (count: number | string, noun: string): string =>
  `${count} ${noun}${String(count) === '1' ? '' : 's'}`

/** An error whose message is written for the user, in both languages. */
export class Refusal extends Error {
  readonly phrase: Phrase

  constructor(reason: Phrase) {
    super(reason.en)
    this.phrase = reason
  }
}

const FULL = phrase('The disk is full, so nothing was saved', '磁盘已满，未保存任何内容')
const FORBIDDEN = phrase('A file or folder may not be read or changed', '没有权限读取或修改某个文件或目录')
const SYSTEM_CAUSES = new Map<unknown, Phrase>(
  Object.entries({ ENOSPC: FULL, EDQUOT: FULL, EACCES: FORBIDDEN, EROFS: FORBIDDEN }),
)

/** Says why something failed. Only a few system errors are translated, and any other keeps its own message. */
export function causeOf(error: unknown): Phrase {
  if (error instanceof Refusal) return error.phrase
  const [known, message] = [SYSTEM_CAUSES.get(codeOf(error)), messageOf(error)]
  return known ? phrase(`${known.en} (${message})`, `${known.zh}（${message}）`) : phrase(message, message)
}
