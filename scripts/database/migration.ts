import { mkdirSync, writeFileSync } from 'node:fs'
import { difference } from './difference'
import { DIALECTS } from './schemas'

const name = process.argv[2]?.replaceAll('-', '_') ?? ''
if (!/^[a-z][a-z0-9_]*$/.test(name)) {
  console.error('Name the migration in lower case: npm run db:migration -- add_webhooks')
  process.exit(1)
}

const stamp = new Date().toISOString().replace(/\D/g, '').slice(0, 14)
for (const dialect of DIALECTS) {
  const sql = await difference(dialect)
  if (sql === null) {
    console.log(`${dialect}: the migrations already match the schema`)
    continue
  }
  const folder = `prisma/migrations/${dialect}/${stamp}_${name}`
  mkdirSync(folder, { recursive: true })
  writeFileSync(`${folder}/migration.sql`, `${sql.trimEnd()}\n`)
  console.log(`${dialect}: wrote ${folder}/migration.sql`)
}
process.exit(0)
