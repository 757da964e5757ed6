import { execFile } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { promisify } from 'node:util'
import type { Dialect } from '@/lib/infra/database/dialect'
import { DIALECTS, schemaFor } from './schemas'

const PRISMA = createRequire(import.meta.url).resolve('prisma/build/index.js')

async function generate(dialect: Dialect): Promise<void> {
  const schema = `prisma/.derived/${dialect}.prisma`
  writeFileSync(schema, schemaFor(dialect))
  await promisify(execFile)(process.execPath, [PRISMA, 'generate', '--schema', schema], {
    env: {
      ...process.env,
      // `generate` never runs the schema engine, but downloads one unless this names a file.
      PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
      CHECKPOINT_DISABLE: '1',
    },
  })
}

mkdirSync('prisma/.derived', { recursive: true })
await Promise.all(DIALECTS.map(generate))
