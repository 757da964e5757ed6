import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { PGlite } from '@electric-sql/pglite'
import { PrismaLibSql } from '@prisma/adapter-libsql'
import {
  bindMigrationAwareSqlAdapterFactory,
  type SqlMigrationAwareDriverAdapterFactory,
} from '@prisma/driver-adapter-utils'
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg'
import { PrismaPGlite } from 'pglite-prisma-adapter'
import type { Dialect } from '@/lib/infra/database/dialect'
import { listMigrations } from '@/lib/infra/database/migrations'
import { schemaFor } from './schemas'

// The package expects a bundler to link its WebAssembly, so it is linked by hand.
function linkEngine(): void {
  const entry = createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm')
  const module = new WebAssembly.Module(readFileSync(entry.replace(/\.js$/, '_bg.wasm')))
  const imports = { './schema_engine_bg.js': bindings as unknown as WebAssembly.ModuleImports }
  const { exports } = new WebAssembly.Instance(module, imports)
  const { __wbg_set_wasm: setExports } = bindings as unknown as Record<string, (value: unknown) => void>
  const start = exports.__wbindgen_start as (() => void) | undefined
  setExports?.(exports)
  start?.()
}

async function compare(
  dialect: Dialect,
  factory: SqlMigrationAwareDriverAdapterFactory,
): Promise<string | null> {
  const content = schemaFor(dialect)
  const files = [{ path: 'schema.prisma', content }]
  const engine = await bindings.SchemaEngine.new(
    { datamodels: [['schema.prisma', content]] },
    () => {},
    bindMigrationAwareSqlAdapterFactory(factory),
  )
  const result = await engine.diff({
    from: { tag: 'schemaDatasource', files, configDir: '.' },
    to: { tag: 'schemaDatamodel', files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  })
  return result.exitCode === 0 ? null : (result.stdout ?? '')
}

async function sqliteDifference(): Promise<string | null> {
  const folder = mkdtempSync(join(tmpdir(), 'actgate-drift-'))
  try {
    const factory = new PrismaLibSql({ url: `file:${join(folder, 'scratch.db')}` })
    const connection = await factory.connect()
    for (const migration of listMigrations('sqlite')) await connection.executeScript(migration.sql)
    await connection.dispose()
    return await compare('sqlite', factory)
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

async function postgresqlDifference(): Promise<string | null> {
  const scratch = new PGlite()
  try {
    for (const migration of listMigrations('postgresql')) await scratch.exec(migration.sql)
    return await compare('postgresql', new PrismaPGlite(scratch) as SqlMigrationAwareDriverAdapterFactory)
  } finally {
    await scratch.close()
  }
}

linkEngine()

/** The SQL that leads from the migrations to the schema, or null when they agree. */
export function difference(dialect: Dialect): Promise<string | null> {
  return dialect === 'sqlite' ? sqliteDifference() : postgresqlDifference()
}
