import { join } from 'node:path'
import Sqlite from 'libsql'
import pg from 'pg'
import { chainEvents, headAfter } from '../../lib/domain/tape/chain'
import type { Actor, EventDraft } from '../../lib/domain/tape/events'
import { isViolation } from '../../lib/domain/tape/violations'

export const SAMPLE_AGENT: Actor = { type: 'agent', id: 'sample', name: 'claude-code' }
const ROWS_AN_INSERT = 1000

type Environment = Record<string, string | undefined>

/** An event, and the pause before it (by default a second). */
export type SeededEvent = EventDraft & { pauseMs?: number }

export function sampleRead(path: string): SeededEvent {
  return { event_type: 'tool_read', details: { operation: 'Read', paths: [path] } }
}

/** A busy agent, by position: in each ten events, three reads and then commands. Each 1,000th is refused. */
export function busyAgent(seq: number): SeededEvent {
  const decision = { operation: 'Bash', paths: [], mode_id: 'implementation', policy_version: 1 }
  if (seq % 1000 === 0) {
    const refusal = {
      command: `rm -r build/${seq}`,
      code: 'scope_violation',
      reason: 'That path is outside the approved scope.',
    } as const
    return { event_type: 'scope_diff_denied', details: { ...decision, ...refusal } }
  }
  if (seq % 10 >= 1 && seq % 10 <= 3) return sampleRead(`src/module-${seq}.ts`)
  return {
    event_type: 'command_allowed',
    details: { ...decision, command: `npm test -- case-${seq}`, rules: [] },
  }
}

async function connect(env: Environment) {
  if (env.DATABASE_URL) {
    const client = new pg.Client(env.DATABASE_URL)
    await client.connect()
    const query = async (sql: string, values: unknown[] = []) => {
      let position = 0
      const numbered = sql.replaceAll('?', () => `$${++position}`)
      return (await client.query(numbered, values)).rows
    }
    return { query, begin: 'BEGIN', close: () => client.end() }
  }
  const sqlite = new Sqlite(join(String(env.ACTGATE_DATA), 'actgate.db'))
  sqlite.exec('PRAGMA busy_timeout = 30000')
  const query = async (sql: string, values: unknown[] = []) => sqlite.prepare(sql).all(values)
  return { query, begin: 'BEGIN IMMEDIATE', close: () => sqlite.close() }
}

/**
 * Extends a run's tape to `length` validly chained events, straight in the database that `env` names (a test
 * server's `env`, or `process.env`). Only the tape and its counts change, and open pages are not told.
 */
export async function extendTape(env: Environment, runId: string, length: number, eventAt = busyAgent) {
  const { query, begin, close } = await connect(env)
  try {
    await query(begin)
    const [last] = await query(
      'SELECT "seq", "hash", "timestamp" FROM "TapeEvent" WHERE "tapeId" = ? ORDER BY "seq" DESC LIMIT 1',
      [runId],
    )
    let head = { seq: last.seq, headHash: last.hash }
    let time = Date.parse(last.timestamp)
    let violations = 0
    while (head.seq < length) {
      const rows = []
      while (head.seq < length && rows.length < ROWS_AN_INSERT) {
        const draft = eventAt(head.seq + 1)
        time += draft.pauseMs ?? 1000
        const [event] = chainEvents(head, [draft], SAMPLE_AGENT, new Date(time))
        const json = [JSON.stringify(event.actor), JSON.stringify(event.details)]
        rows.push([runId, event.seq, event.timestamp, event.event_type, ...json, event.prev_hash, event.hash])
        violations += Number(isViolation(event))
        head = headAfter(head, [event])
      }
      await query(
        `INSERT INTO "TapeEvent" ("tapeId", "seq", "timestamp", "eventType", "actor", "details", "prevHash", "hash")
         VALUES ${rows.map(() => '(?, ?, ?, ?, ?, ?, ?, ?)').join(', ')}`,
        rows.flat(),
      )
    }
    await query(
      'UPDATE "Run" SET "seq" = ?, "headHash" = ?, "violationCount" = "violationCount" + ? WHERE "id" = ?',
      [head.seq, head.headHash, violations, runId],
    )
    await query('COMMIT')
  } finally {
    await close()
  }
}
