/** Making stored text safe to show. The frame of a quotation is a `> ` before each line, which no content can close. */

/** Colour codes, control characters other than tab and newline, and overrides of text direction. */
const UNPRINTABLE = /\x1b\[[0-9;]{0,32}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g
/** The `<` of a tag or special token that a model might take for the host's own. */
const HOST_MARKUP = /<(?=[|｜]|\/?(?:system|compacted-summary|referenced-sessions))/gi

export const printable = (text: string): string =>
  text
    .replace(/\r\n?|[\v\f\x85\u2028\u2029]/g, '\n')
    .replace(UNPRINTABLE, '')
    .toWellFormed()

const inert = (text: string): string => printable(text).replace(HOST_MARKUP, '‹')

export const oneLine = (text: string): string => inert(text).replace(/\s+/g, ' ').trim()

export const quoteBlock = (text: string): string => `> ${inert(text).replaceAll('\n', '\n> ')}`
