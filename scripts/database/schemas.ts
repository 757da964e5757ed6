import { readFileSync } from 'node:fs'
import type { Dialect } from '@/lib/infra/database/dialect'

export const DIALECTS: readonly Dialect[] = ['sqlite', 'postgresql']

/** The one schema, with the provider and the client's folder set for this dialect. */
export function schemaFor(dialect: Dialect): string {
  return readFileSync('prisma/schema.prisma', 'utf8')
    .replace('provider = "sqlite"', `provider = "${dialect}"`)
    .replace('"../lib/infra/database/generated/sqlite"', `"../../lib/infra/database/generated/${dialect}"`)
}
