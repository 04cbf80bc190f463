/** What a prompt or a title is about, as search terms, and how much of that another text holds. */
import { isLetterRun, queryTerms } from '../text/terms.ts'
import { OPENING_CHARS, withoutFormulas } from './prompt-kinds.ts'

/** Words of any day's work, which say nothing of the subject. */
const COMMON =
  /\b(?:let['’]?s|ok(?:ay)?|go(?:ing)?|get|work(?:ed|ing)?|now|need|want|help|look|check|think|make|sure|see|use|issues?|problems?|run|fix(?:es|ing)?|tests?|review|pull request|code|start(?:ing)?|implement|following|plan|add|update[sd]?|improve|tasks?|sessions?|chat|previous|earlier|last time|yesterday|remember|revisit|today|morning|week|feature|part|still|another|left off)\b|看看|看下|讨论|问题|现在|单元测试|测试|代码|修复|运行|实现|添加|增加|工作|任务|会话|昨天|刚才|还记得|还有|还没|相关|处理|完善|完成|解决|推进|开发|功能|那块|这块|部分|前天|上周|今天|上午|下午|咱们|需要|可以|[又再做搞弄]/gi

export const subjectOf = (text: string): string[] =>
  queryTerms(withoutFormulas(text.slice(0, OPENING_CHARS)).replace(COMMON, ' '))

export const isChinese = (term: string): boolean => /^[\u3400-\u9fff]/.test(term)

const isPair = (term: string): boolean => /^[\u3400-\u9fff]{2}$/.test(term)

/** Two Chinese characters count as a word, however many pairs they stand in. So do four terms of Thai. */
export function countWords(terms: readonly string[]): number {
  const chinese = terms.filter(isChinese)
  return terms.length - chinese.length - 0.75 * terms.filter(isLetterRun).length + new Set(chinese.join('')).size / 2
}

/** A Chinese pair that straddles two matched words is not a word that failed to match. */
export function straddles(term: string, matched: readonly string[]): boolean {
  return isPair(term) && matched.some((other) => isPair(other) && [...term].some((char) => other.includes(char)))
}

/** The share of the words in `terms` that `has` accepts, and how many that is. */
export function overlap(terms: readonly string[], has: (term: string) => boolean): { words: number; share: number } {
  const words = countWords(terms.filter(has))
  return { words, share: words && words / countWords(terms) }
}

/** How many rare words must match: fewer if the prompt looks back, or they are the title's. */
const RARE_WORDS = 3
export const RARE_WORDS_IF_SIGNALLED = 2

export const hasEnoughRareWords = (rare: number, signalled: number): boolean =>
  rare >= RARE_WORDS || signalled >= RARE_WORDS_IF_SIGNALLED

/** Tests for a term in a digest's `topics`. */
export const among =
  (topics: string) =>
  (term: string): boolean =>
    topics.includes(` ${term} `)
