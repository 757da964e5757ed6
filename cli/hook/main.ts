// `actgate hook CLIENT`. It runs before every tool call, so each module that it loads is paid for every time.
import { CLIENT_NAMES, type ClientName, isClientName, senderOf } from '@/clients'
import type { Fields } from './events'
import { mayPrecedeTool, type Response, refuseUnread, respond } from './respond'
import { readInput, writeAll } from './streams'
import { causeOf } from './text'
import { loadTranslator } from './translation/load'

/** With this exit code and a message, every client refuses the tool call. With exit code 1, most clients run the tool. */
const REFUSED = 2

const LARGEST_PAYLOAD = 256 * 1024 * 1024

const ifConnected = process.argv.includes('--if-connected')

let mayBeTool = true
/**
 * Whether the event is known to concern a gated repository. Until then a failure exits with 1, and the launcher script
 * decides from the current folder whether to refuse the call.
 */
let isGated = !ifConnected

function fail(message: string): never {
  writeAll(2, `${message}\n`)
  process.exit(mayBeTool && isGated ? REFUSED : 1)
}

async function answerInput(installedFor: ClientName): Promise<Response> {
  let text = ''
  let payload: Fields
  try {
    const input = await readInput(LARGEST_PAYLOAD)
    text = new TextDecoder().decode(input)
    payload = { ...JSON.parse(text) }
  } catch {
    const head = text.slice(0, 65_536)
    const legible = ['hook_event_name', 'session_id', 'cursor_version'].map((name) => [
      name,
      new RegExp(`"${name}"\\s*:\\s*"([\\w.-]+)"`).exec(head)?.[1],
    ])
    const fields: Fields = Object.fromEntries(legible)
    const error = new Error('It is not whole JSON of at most 256 MiB')
    return refuseUnread(await loadTranslator(senderOf(installedFor, fields)), fields, error, ifConnected)
  }
  mayBeTool = mayPrecedeTool(payload)
  const sender = senderOf(installedFor, payload)
  const translator = await loadTranslator(sender)
  const isBorrowed = sender !== installedFor
  if (process.argv.includes('--wake')) {
    // A client that borrows Claude Code's settings would wait for this hook like for any other.
    process.exit(
      isBorrowed ? 0 : await (await import('./lazy/turn')).runWaiter(translator, payload, ifConnected),
    )
  }
  const installation = { name: process.argv.slice(3).join(' '), isBorrowed }
  const onGated = (): void => {
    isGated = true
  }
  return respond(translator, payload, { ifConnected, installation, onGated })
}

async function main(client: string): Promise<void> {
  if (!isClientName(client)) fail(`actgate: hook takes one of ${CLIENT_NAMES.join(', ')}.`)
  const { output, unreadable } = await answerInput(client)
  writeAll(1, `${JSON.stringify(output)}\n`)
  isGated ||= unreadable !== undefined
  if (unreadable) fail(unreadable)
  process.exit(0)
}

// Node also treats a rejection of `main` as uncaught.
process.on('uncaughtException', (error) => fail(`The Actgate hook failed: ${causeOf(error)}`))
void main(process.argv[3] ?? '')
