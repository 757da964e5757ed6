import type { Download } from '@/lib/contracts/operation'
import { chainEvents, EMPTY_TAPE, headAfter } from '@/lib/domain/tape/chain'
import type { TapeEvent } from '@/lib/domain/tape/events'
import { database, dialect } from '@/lib/infra/database/client'

export async function textOf({ chunks }: Download) {
  let text = ''
  for await (const chunk of chunks) text += chunk
  return text
}

/** What a forger would make: the same events with fresh hashes throughout. */
export function rechain(events: TapeEvent[]) {
  let head = EMPTY_TAPE
  return events.map((event) => {
    const chained = chainEvents(head, [event], event.actor, new Date(event.timestamp))
    head = headAfter(head, chained)
    return chained[0]
  })
}

/** Every row of every table, as text. A token's last use is left out: even a request that fails notes it. */
export async function everyRow() {
  const tables = await database().$queryRawUnsafe<{ name: string }[]>(
    dialect() === 'postgresql'
      ? 'SELECT tablename::text AS name FROM pg_tables WHERE schemaname = current_schema()'
      : "SELECT name FROM sqlite_master WHERE type = 'table'",
  )
  const rows: string[] = []
  for (const { name } of tables) {
    for (const row of await database().$queryRawUnsafe<object[]>(`SELECT * FROM "${name}"`)) {
      const values = Object.entries(row).filter(([column]) => column !== 'lastUsedAt')
      rows.push(`${name}: ${values.join(' ')}`)
    }
  }
  return rows
}
