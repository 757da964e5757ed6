import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { expect } from 'vitest'
import { type Answer, type ToolUse, WIRES } from './wires'

/** One request from the client, which waits until the test answers it. */
interface Question {
  raw: string
  resultOf(id: string): unknown
  answer(answer: Answer, id: string, tokens: number): void
}

/** A model whose every move is made by the test. */
export class ScriptedModel {
  url = ''
  /** The whole of the latest request that the test has seen. */
  heard = ''
  /** Picks the requests that are answered without the test. */
  isAside = (_raw: string) => false
  private questions: Question[] = []
  private calls = 0
  private tokens = 1
  private failure: Error | null = null
  private wake = () => {}
  private readonly server = createServer((request, response) => void this.receive(request, response))

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening')
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`
    return this
  }

  stop() {
    this.server.closeAllConnections()
    this.server.close()
  }

  /** Makes a test that waits for the client fail at once, or with null lets it wait again. */
  fail(error: Error | null) {
    this.failure = error
    this.wake()
  }

  /** Waits until the client asks, and gives all that it sent. */
  async listen() {
    return (await this.waitFor(() => true)).raw
  }

  /** Fails without printing the request, which is long and holds the client's own prompt. */
  expectTold(...words: string[]) {
    expect(
      words.filter((each) => !this.heard.includes(each)),
      'what the model was not told',
    ).toEqual([])
  }

  /** Calls a tool, and returns what the client says came of it. */
  async use(tool: ToolUse) {
    return this.resultOf(await this.begin(tool))
  }

  /** Calls a tool without waiting for it. `unaware` picks the conversation that has not seen that call: a sub-agent's. */
  async begin(answer: Answer, unaware?: string) {
    const question = await this.waitFor(({ raw }) => unaware === undefined || !raw.includes(`"${unaware}"`))
    this.questions = this.questions.filter((each) => each !== question)
    this.calls += 1
    const id = `call_${String(this.calls).padStart(4, '0')}`
    question.answer(answer, id, this.tokens)
    this.tokens = 1
    return id
  }

  /** The next answer says that the context has this size, which makes a client compact the conversation. */
  fillContext(tokens: number) {
    this.tokens = tokens
  }

  async resultOf(id: string) {
    const result = (await this.waitFor((question) => question.resultOf(id) !== undefined)).resultOf(id)
    return typeof result === 'string' ? result : JSON.stringify(result)
  }

  async say(words: string, unaware?: string) {
    await this.begin({ text: words }, unaware)
  }

  private async waitFor(fits: (question: Question) => boolean) {
    for (;;) {
      const question = this.questions.find(fits)
      if (question) {
        this.heard = question.raw
        return question
      }
      if (this.failure) throw this.failure
      await new Promise<void>((resolve) => {
        this.wake = resolve
      })
    }
  }

  private async receive(request: IncomingMessage, response: ServerResponse) {
    const raw = await text(request).catch(() => '')
    const wire = WIRES.find(({ path }) => path.test(new URL(request.url ?? '', this.url).pathname))
    if (!wire || raw === '') {
      response.writeHead(404).end('{}')
      return
    }
    const body = JSON.parse(raw)
    const question: Question = {
      raw,
      resultOf: (id) => wire.resultOf(body, id),
      answer(answer, id, tokens) {
        const events = wire.events(answer, id, tokens)
        if (request.url?.endsWith(':generateContent')) {
          response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(events[0]))
          return
        }
        if (id === 'aside' && !body.stream && request.url?.includes('/messages')) {
          const message = {
            ...events[0].message,
            content: [{ type: 'text', ...answer }],
            stop_reason: 'end_turn',
          }
          response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(message))
          return
        }
        response.writeHead(200, { 'content-type': 'text/event-stream' })
        for (const event of events) {
          response.write(
            `${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
          )
        }
        response.end(request.url?.includes('/chat/') ? 'data: [DONE]\n\n' : '')
      },
    }
    // A request without tools is the client's own business, such as a title for the conversation.
    const tools = body.tools ?? body.input?.find((item) => item.type === 'additional_tools')?.tools
    if (!tools?.length || this.isAside(raw)) {
      // In auto mode, Claude Code asks a model to grade the risk of each call that it cannot judge itself.
      return question.answer(
        { text: raw.includes('<severity>') ? '<severity>0</severity>' : 'Sample' },
        'aside',
        1,
      )
    }
    response.once('close', () => {
      this.questions = this.questions.filter((each) => each !== question)
    })
    this.questions.push(question)
    this.wake()
  }
}
