// A scripted DeepSeek endpoint on loopback: the only part of DSH's world that the end-to-end tests fake.
import { once } from 'node:events'
import { createServer } from 'node:http'

export const textOf = ({ content }) =>
  typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('')

const isPointer = (text) => /^(\(Background; ignore if unrelated\)|（背景，无关则忽略）)/.test(text)

/** What the model received, with the views that tests ask for. */
function viewOf(body) {
  const texts = body.messages.filter(({ role }) => role === 'user').map(textOf)
  const results = body.messages.filter(({ role }) => role === 'tool').map(textOf)
  const pointers = texts.filter(isPointer)
  return { body, texts, results, pointers, pointer: pointers[0] }
}

function stream(response, reply) {
  const { tokens = 10 } = reply
  const send = (delta, finish_reason = null, more = {}) =>
    response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }], ...more })}\n\n`)
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  if (reply.tool) {
    const call = { name: reply.tool, arguments: JSON.stringify(reply.args) }
    send({
      role: 'assistant',
      content: reply.text,
      tool_calls: [{ index: 0, id: `call_${crypto.randomUUID()}`, type: 'function', function: call }],
    })
  } else {
    for (const content of reply.chunks ?? [reply]) send({ role: 'assistant', content })
  }
  const usage = { prompt_tokens: tokens, completion_tokens: 5, total_tokens: tokens + 5 }
  send({}, reply.tool ? 'tool_calls' : 'stop', { usage })
  response.end('data: [DONE]\n\n')
}

/** `replies` is a queue of text, `{tool, args}`, `{chunks, tokens}`, `{status, message}`, or a function that returns one of them. */
export async function startModel() {
  const model = { replies: [], requests: [], otherRequests: 0, title: undefined, summary: '' }
  const server = createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await Array.fromAsync(request)))
    const compacting = textOf(body.messages.at(-1)).includes('acting as a compaction engine')
    if (compacting || !body.tools) {
      model.otherRequests++
      // With no title scripted, DSH falls back on the start of the first prompt.
      if (!compacting && !model.title) return response.writeHead(400).end('{}')
      return stream(response, compacting ? model.summary : model.title)
    }
    model.requests.push(viewOf(body))
    if (model.requests.length > 50) model.requests.shift()
    const next = model.replies.shift() ?? 'Done.'
    const reply = typeof next === 'function' ? await next() : next
    if (reply.status)
      response.writeHead(reply.status).end(JSON.stringify({ error: { message: reply.message ?? 'scripted failure' } }))
    else stream(response, reply)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  model.url = `http://127.0.0.1:${server.address().port}`
  model.close = () => {
    server.closeAllConnections()
    server.close()
  }
  return model
}
