// A call that the hook refuses by itself is kept on disk until the server has put it on the tape.
import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { RequestOf } from '@/lib/contracts/operations'
import { isActgateError } from '@/lib/domain/errors'
import { digest, readJsonFile, stateFolder, tryWriteJsonFile } from '../connection/files'
import type { Conversation } from './conversation'
import type { ToolCall } from './events'
import { relativeToRoot } from './location'
import { newRun } from './run'
import { newKey } from './server'

interface KeptRefusal {
  /** The run, or how to start it if the conversation has not reached the server yet. */
  run: string | RequestOf<'createRun'>
  refusal: Omit<RequestOf<'recordRefusal'>, 'id'>
}

const MOST_KEPT = 1000
const MOST_SENT_AT_ONCE = 50
/** A longer command is left out, because a secret that is cut in two would no longer be masked. */
const LONGEST_COMMAND = 100_000
const LONGEST_NAME = 200

/** Refusals are stored per repository, so that any conversation there can send them. The refused conversation may have ended. */
function folderOf({ memory, server }: Conversation): string {
  return join(
    stateFolder(),
    'refusals',
    digest(`${server.connection?.url} ${memory.repository ?? memory.root}`),
  )
}

function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : []
}

export function keepRefusal(conversation: Conversation, call: ToolCall, reason: string): void {
  const { memory, event, server, joinedRunId } = conversation
  const folder = folderOf(conversation)
  if (!server.connection || namesIn(folder).length >= MOST_KEPT) return
  const refusal = {
    reason: reason.slice(0, 2000),
    tool: call.tool.slice(0, LONGEST_NAME),
    paths: call.paths
      ?.slice(0, 100)
      .map((path) => (path.startsWith('/') ? relativeToRoot(memory.root, path) : path)),
    command: (call.command?.length ?? 0) <= LONGEST_COMMAND ? call.command : undefined,
    call_id: call.id?.slice(0, LONGEST_NAME),
    subagent: event.subagent?.slice(0, LONGEST_NAME),
    refused_at: new Date().toISOString(),
  }
  const run = memory.runId ?? joinedRunId ?? newRun(conversation)
  tryWriteJsonFile(join(folder, `${newKey()}.json`), { run, refusal } satisfies KeptRefusal)
}

/** It never fails: what cannot be sent now waits for the next event. */
export async function deliverRefusals(conversation: Conversation): Promise<void> {
  const { server } = conversation
  const folder = folderOf(conversation)
  for (const name of namesIn(folder).sort().slice(0, MOST_SENT_AT_ONCE)) {
    const kept = readJsonFile<KeptRefusal>(join(folder, name))
    try {
      if (kept) {
        const id = typeof kept.run === 'string' ? kept.run : (await server.perform('createRun', kept.run)).id
        await server.perform('recordRefusal', { ...kept.refusal, id }, name)
      }
    } catch (error) {
      const isHopeless =
        isActgateError(error) && ['invalid_request', 'too_large', 'not_found'].includes(error.code)
      if (!isHopeless) return
    }
    rmSync(join(folder, name), { force: true })
  }
}
