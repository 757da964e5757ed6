// `actgate hook CLIENT`. It runs before every tool call, so each module that it loads is paid for every time.
import { CLIENT_NAMES, isClientName } from '@/clients'
import { concerns } from './concerns'
import type { Translator } from './events'
import { mayPrecedeTool, type Response, refuseUnread, respond } from './respond'
import { readInput, writeAll } from './streams'
import { causeOf } from './text'
import { loadTranslator } from './translation/load'

/** Every client refuses the tool on this code, if there is a message. On 1, most run it. */
const REFUSED = 2

const LARGEST_PAYLOAD = 256 * 1024 * 1024

const ifConnected = process.argv.includes('--if-connected')

let mayBeTool = true

function fail(message: string): never {
  writeAll(2, `${message}\n`)
  process.exit(mayBeTool ? REFUSED : 1)
}

async function answerInput(translator: Translator): Promise<Response> {
  let text = ''
  let payload: unknown
  try {
    const input = await readInput(LARGEST_PAYLOAD)
    text = input.toString().replace(/^\uFEFF/, '')
    payload = JSON.parse(text)
  } catch {
    if (ifConnected && !concerns(translator, null)) return { output: {} }
    const name = /"hook_event_name"\s*:\s*"(\w+)"/.exec(text.slice(0, 65_536))?.[1]
    const error = new Error('It is not whole JSON of at most 256 MiB')
    return mayPrecedeTool({ hook_event_name: name }) ? refuseUnread(translator, error) : { output: {} }
  }
  const fields = { ...(payload as object) }
  mayBeTool = mayPrecedeTool(fields)
  if (ifConnected && !concerns(translator, payload)) return { output: {} }
  if (process.argv.includes('--wake'))
    process.exit(await (await import('./lazy/turn')).runWaiter(translator, fields))
  return respond(translator, payload)
}

async function main(client: string): Promise<void> {
  if (!isClientName(client)) fail(`actgate: hook takes one of ${CLIENT_NAMES.join(', ')}.`)
  const { output, unreadable } = await answerInput(await loadTranslator(client))
  writeAll(1, `${JSON.stringify(output)}\n`)
  if (unreadable) fail(unreadable)
  process.exit(0)
}

// Node also treats a rejection of `main` as uncaught.
process.on('uncaughtException', (error) => fail(`The Actgate hook failed: ${causeOf(error)}`))
void main(process.argv[3] ?? '')
