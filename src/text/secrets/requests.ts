/** Finds a reply that is only a secret, because the message before it asked for one. */
import { matchAt } from '../matches.ts'
import { judge, labelsIn, PHRASE_END } from './labels.ts'
import { isCommonId, isRandom, isStrongPassword } from './values.ts'

/** These words ask for a secret. Some come before its label, such as "please paste", and some after, such as 是多少. */
const REQUEST_BEFORE =
  /(?:(?:^|[.,\n] ?|please |you )(?:paste|send|provide|enter|give|tell)|\bI need|do you have|what(?:'s| is)) (?:\S+ ){0,3}\S*$|(?:[请烦能][你您]?(?:提供|输入)|告诉我|我需要(?!改))[^，。？否哪怎如\n]{0,24}$/i
const REQUEST_AFTER =
  /[\s*`]*(?:[是填](?:什[么麼]|多少|啥)?[?？]|，(?:请提供|能给我)|[发贴](?:给?我|一下)|(?<![怎如].{0,16})[:：]\s*$)/y

/**
 * True if the whole `answer` is a secret that `message` asked for, as "Please paste the token" does. People ask in
 * countless ways, so a message that only mentions a secret is enough if the answer could be nothing else.
 */
export function isRequestedSecret(message: string, answer: string): boolean {
  // A request in quotes is only text, as in: The form now says "Enter your password".
  const text = message.replace(/["“「](?:请|please|enter)[^"”」\n]*["”」]/gi, '"…"')
  const isUnmistakable =
    !isCommonId(answer) && /^[!-.0-~]+$/.test(answer) && (isStrongPassword(answer) || isRandom(answer, 10))
  return labelsIn(text).some(({ start, end, kind }) => {
    const isAskedFor =
      matchAt(REQUEST_AFTER, text, end) || (REQUEST_BEFORE.test(text.slice(0, start)) && matchAt(PHRASE_END, text, end))
    return (isAskedFor || isUnmistakable) && judge(kind, answer, false) === 'secret'
  })
}
