/** Recognises code such as `pair[1]`. Code that fetches a secret is not itself a secret. */

const NAME = String.raw`(?:[$@]{0,2}[A-Za-z_]\w*(?:\$\d)*)`
const MEMBER = String.raw`(?:(?:[?!&]?\.|->|::)(?:${NAME}|\d(?!\w)))`
/** This character replaces a pair of brackets and everything between them, so that patterns need not handle nesting. */
const GROUP = '§'
const OPERAND = String.raw`(?:${NAME}|\d+|${GROUP}(?:${NAME})?)(?:${MEMBER}|(?:\?\.|\.|!|::)?${GROUP})*`
const EXPRESSION = new RegExp(
  String.raw`^[!&*+-]{0,2}${OPERAND}(?:(?:[-+*/%^?:]|\?\?|\|\|?|&&?|[=!]==?|=>)${OPERAND})*[!?]?(?=[,;.:)\]}'"\x60*]*(?:[\s\u3000-\uffef]|$)|[,;)\]}][,;)\]}]*(?:[a-z_]{2,}\b|["'\x60])|\\n)`,
)
const INNERMOST = /\([^()[\]{}]*\)|\[[^()[\]{}]*\]|\{[^()[\]{}]*\}/g
/** Matches a bracket that is not closed on this line, because its contents continue on the next. */
const UNCLOSED = /[([{](?:(?:.*[,([{])?\s*|.*§.* \w+§?(?:\(|$).*|.{150,})$/
const STRING = /(?<=[([{].*)(?<!\w)[bfr]?(["'`]).*?\1/g
/** Random passwords have these runs of characters. Code has them only inside a string. */
const NOT_CODE = /\w[@^~]|[A-Za-z]\$[A-Za-z]|[#\\]|\b(?!0x)\d+[A-Za-z]\w|[-/%=<|&^~$@][,;)\]}]|\w![\w@$%^&*]/

const asGroup = (brackets: string): string => (NOT_CODE.test(brackets.split(' ')[0]!) ? brackets : GROUP)

/** Returns the expression that `text` starts with, or ''. Each pair of brackets in it is replaced by `§`. */
function expressionAt(text: string): string {
  let line = text.slice(0, 200).split('\n')[0]!.replace(STRING, 's')
  for (let depth = 0; depth < 4; depth++) line = line.replace(INNERMOST, asGroup)
  return EXPRESSION.exec(line.replace(UNCLOSED, asGroup))?.[0] ?? ''
}

/** True if `text` starts with a call, an index or a slice. Pass the rest of the line, because brackets can contain spaces. */
export const startsWithCall = (text: string): boolean =>
  /^[^\s([{]{0,100}[([{]/.test(text) && expressionAt(text).includes(GROUP)

/**
 * True if the value is only names and operators, like `salt1+pepper`. A password can look the same, so the caller must
 * check the context.
 */
export const couldBeCode = (value: string): boolean =>
  !/^[A-Z][a-z]+\W?\d+\W?$|^[A-Za-z]+\W?(?!256|512)\d{3,}\W?$|^\d+$/.test(value) && expressionAt(value) === value
