/** Makes stored text safe to show. Every quoted line starts with `> `, so the text cannot end the quotation by itself. */

/** Terminal escape sequences: colours, cursor moves, window titles, links and changes of character set. */
const ESCAPE =
  /\x1b\[[0-?]{0,64}[ -/]{0,4}[@-~]|\x9b[0-?]{1,64}[@-~]|\x1b\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|\x1b[()][0-9A-B]/g
/** Control characters other than tab and newline, and overrides of text direction. */
const UNPRINTABLE = /[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g
/** The `<` of a tag such as `<system>`, or of a special token. A model might think that DSH wrote such a tag. */
const HOST_MARKUP = /<(?=[|｜]|\/?(?:system|compacted-summary|referenced-sessions))/gi

export const withoutEscapes = (text: string): string => text.replace(ESCAPE, '')

export const printable = (text: string): string =>
  withoutEscapes(text)
    .replace(/\r\n?|[\v\f\x85\u2028\u2029]/g, '\n')
    .replace(UNPRINTABLE, '')
    .toWellFormed()

const harmless = (text: string): string => printable(text).replace(HOST_MARKUP, '‹')

export const oneLine = (text: string): string => harmless(text).replace(/\s+/g, ' ').trim()

export const quoteBlock = (text: string): string => `> ${harmless(text).replaceAll('\n', '\n> ')}`

/** The name of a file or a branch is untrusted text too. It is put in quotes if it contains a space or a quote. */
export const quoteName = (name: string): string =>
  /[\s"]/.test(oneLine(name)) ? JSON.stringify(oneLine(name)) : oneLine(name)
