export type Language = 'en' | 'zh'

/** Guesses a text's language. Only prose counts as English, because Chinese prompts often contain code and logs. */
export function languageOf(text: string): Language {
  const ends = text.length > 4000 ? `${text.slice(0, 2000)}\n${text.slice(-2000)}` : text
  const count = (pattern: RegExp, within: string): number => within.match(pattern)?.length ?? 0
  const prose = ends
    .replace(/```[^]*?(?:```|$)|`[^`\n]*`|"[^"\n]*"|\([^()\n]*\)|(?<!\S)\S+\.[a-z]{1,4}(?!\S)/g, ' ')
    .trim()
  const [han, all] = [prose, ends].map((each) => count(/[\u4e00-\u9fff]/g, each)) as [number, number]
  if (all === 0 || count(/[\u3040-\u30ff\uac00-\ud7af]/g, ends) * 4 > all) return 'en'
  // The start of a prompt decides, because people write their request first and paste other text after it.
  if (/^[^a-z]*[\u4e00-\u9fff]/i.test(ends)) return 'zh'
  const grammar = count(/\b(?:the|an?|to|is|are|of|in|and|for|this|that|what|how|why|please|it|does)\b/gi, prose)
  if (/[的了吗呢吧把请帮这怎么]/.test(prose)) return han >= grammar ? 'zh' : 'en'
  return han > 0 && (grammar === 0 || han > 2 * count(/[a-z]+/gi, prose)) ? 'zh' : 'en'
}
