/** Whether a value is code that gives a secret, and so not the secret. */

const NAME = String.raw`(?:[$@]{0,2}[A-Za-z_]\w*(?:\$\d)*)`
const MEMBER = String.raw`(?:(?:[?!&]?\.|->|::)(?:${NAME}|\d(?!\w)))`
/** Stands for a pair of brackets with all that is in it. */
const GROUP = '§'
const OPERAND = String.raw`(?:${NAME}|\d+|${GROUP}(?:${NAME})?)(?:${MEMBER}|(?:\?\.|\.|!|::)?${GROUP})*`
const EXPRESSION = new RegExp(
  String.raw`^(?:[!&*+-]{1,2}|~|<-)?${OPERAND}(?:(?:[-+*/%^?:]|\?\?|\|\|?|&&?|[=!]==?|=>|<<|>>)${OPERAND})*(?:[!?]|\+\+|--)?(?=[,;.:)\]}'"\x60*]*(?:[\s\u3000-\uffef]|$)|[,;)\]}][,;)\]}]*(?:[a-z_]{2,}\b|["'\x60])|\\n)`,
)
const INNERMOST = /\([^()[\]{}]*\)|\[[^()[\]{}]*\]|\{[^()[\]{}]*\}|(?<=[a-z:])<[\w,|§ ]+>/g
/** Brackets that stay open, as their contents go on in the next line. */
const UNCLOSED = /[([{](?:(?:.*[,([{])?\s*|.*§.* \w+§?(?:\(|$).*|.{150,})$/
const STRING = /(?<=[([{].*)(?<!\w)[bfr]?(["'`]).*?\1/g
/** No language has these outside a string, and random passwords do. */
const NOT_CODE = /\w[@^~]|[A-Za-z]\$[A-Za-z]|[#\\]|\b(?!0x)\d+[A-Za-z]\w|[-/%=<|&^~$@][,;)\]}]|\w![\w@$%^&*]/

const asGroup = (brackets: string): string => (NOT_CODE.test(brackets.split(' ')[0]!) ? brackets : GROUP)

/** The expression that `text` starts with, each pair of brackets as `§`, or '' if it starts with none. */
function expressionAt(text: string): string {
  let line = text.slice(0, 200).split('\n')[0]!.replace(STRING, 's')
  for (let depth = 0; depth < 4; depth++) line = line.replace(INNERMOST, asGroup)
  return EXPRESSION.exec(line.replace(UNCLOSED, asGroup))?.[0] ?? ''
}

/** A call, an index or a slice, alone or in a longer expression. `text` may go on after it, as its brackets can hold spaces. */
export const startsWithCall = (text: string): boolean =>
  /^[^\s([{<]{0,100}[([{<]/.test(text) && expressionAt(text).includes(GROUP)

/** Names and operators, as in `salt1+pepper`. A password can look the same, so only the code around it tells. */
export const couldBeCode = (value: string): boolean =>
  !/^[A-Z][a-z]+\W?\d+\W?$|^[A-Za-z]+\W?(?!256|512)\d{3,}\W?$|^\d+$/.test(value) && expressionAt(value) === value
