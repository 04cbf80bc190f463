// A scripted DeepSeek endpoint on loopback: the only part of DSH's world that the end-to-end tests fake.
// DSH rc.8 speaks the Chat Completions API, and 0.2.1 the Messages API.
import { once } from 'node:events'
import { createServer } from 'node:http'

const blocksOf = ({ content }) => (typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []))

const textOf = (message) =>
  blocksOf(message)
    .map(({ text = '' }) => text)
    .join('')

const isPointer = (text) => /^(\(Background; ignore if unrelated\)|（背景，无关则忽略）)/.test(text)

/** What the model received, with the views that tests ask for. The Messages API joins neighbouring messages into one. */
function viewOf(body) {
  const blocks = body.messages.filter(({ role }) => role === 'user').flatMap(blocksOf)
  const texts = blocks.flatMap(({ type, text }) => (type === 'text' ? text : []))
  const results = [
    ...body.messages.filter(({ role }) => role === 'tool'),
    ...blocks.filter(({ type }) => type === 'tool_result'),
  ].map(textOf)
  const pointers = texts.filter(isPointer)
  return { body, texts, results, pointers, pointer: pointers[0] }
}

function* completionEvents({ tool, args, text, chunks, tokens }) {
  const event = (delta, finish_reason = null) => ({ choices: [{ index: 0, delta, finish_reason }] })
  for (const content of chunks ?? (text ? [text] : [])) yield event({ role: 'assistant', content })
  const call = { name: tool, arguments: JSON.stringify(args) }
  const tool_calls = [{ index: 0, id: `call_${crypto.randomUUID()}`, type: 'function', function: call }]
  if (tool) yield event({ role: 'assistant', tool_calls })
  const usage = { prompt_tokens: tokens, completion_tokens: 5, total_tokens: tokens + 5 }
  yield { ...event({}, tool ? 'tool_calls' : 'stop'), usage }
}

function* messageEvents({ tool, args, text, chunks = text ? [text] : [], tokens }) {
  function* block(index, content_block, deltas) {
    yield { type: 'content_block_start', index, content_block }
    for (const delta of deltas) yield { type: 'content_block_delta', index, delta }
    yield { type: 'content_block_stop', index }
  }
  yield { type: 'message_start', message: { usage: { input_tokens: tokens, output_tokens: 0 } } }
  const words = chunks.map((each) => ({ type: 'text_delta', text: each }))
  if (words.length > 0) yield* block(0, { type: 'text', text: '' }, words)
  const call = { type: 'tool_use', id: `call_${crypto.randomUUID()}`, name: tool, input: {} }
  if (tool) yield* block(1, call, [{ type: 'input_json_delta', partial_json: JSON.stringify(args) }])
  yield { type: 'message_delta', delta: { stop_reason: tool ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 5 } }
  yield { type: 'message_stop' }
}

function stream(request, response, given) {
  const reply = { tokens: 10, ...(typeof given === 'string' ? { text: given } : given) }
  const isMessages = request.url.endsWith('/messages')
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  for (const event of (isMessages ? messageEvents : completionEvents)(reply))
    response.write(`${isMessages ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`)
  response.end(isMessages ? '' : 'data: [DONE]\n\n')
}

/** A reply that the model holds back until `release` is called. `asked` resolves when DSH has asked for it. */
export function held() {
  const [asked, answer] = [Promise.withResolvers(), Promise.withResolvers()]
  return { reply: () => (asked.resolve(), answer.promise), asked: asked.promise, release: answer.resolve }
}

const KEPT_REQUESTS = 50

/**
 * `replies` is a queue of text, `{tool, args}`, `{chunks, tokens}`, `{status, message}`, or a function that gets the
 * request and returns one of them. `raw` has the latest requests of every kind, exactly as they left the machine.
 * A subagent runs at the same time as its chat, so it has a queue of its own: `subagents` maps its task to that queue.
 */
export async function startModel() {
  const model = {
    replies: [],
    subagents: new Map(),
    requests: [],
    raw: [],
    otherRequests: 0,
    title: undefined,
    summary: '',
  }
  const server = createServer(async (request, response) => {
    const raw = Buffer.concat(await Array.fromAsync(request)).toString()
    if (model.raw.push(raw) > KEPT_REQUESTS) model.raw.shift()
    const body = JSON.parse(raw)
    const compacting = textOf(body.messages.at(-1)).includes('acting as a compaction engine')
    if (compacting || !body.tools) {
      model.otherRequests++
      // With no title scripted, DSH falls back on the start of the first prompt.
      if (!compacting && !model.title) return response.writeHead(400).end('{}')
      return stream(request, response, compacting ? model.summary : model.title)
    }
    if (model.requests.push(viewOf(body)) > KEPT_REQUESTS) model.requests.shift()
    const view = model.requests.at(-1)
    const task = view.texts.find((text) => model.subagents.has(text))
    const next = (model.subagents.get(task) ?? model.replies).shift() ?? 'Done.'
    const reply = typeof next === 'function' ? await next(view) : next
    if (reply.status)
      response.writeHead(reply.status).end(JSON.stringify({ error: { message: reply.message ?? 'scripted failure' } }))
    else stream(request, response, reply)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  model.url = `http://127.0.0.1:${server.address().port}`
  model.close = () => {
    server.closeAllConnections()
    server.close()
  }
  return model
}
