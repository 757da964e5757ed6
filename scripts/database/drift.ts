import { difference } from './difference'
import { DIALECTS } from './schemas'

let drifted = false
for (const dialect of DIALECTS) {
  const sql = await difference(dialect)
  if (sql === null) {
    console.log(`${dialect}: the migrations match the schema`)
  } else {
    console.error(`${dialect}: no migration makes this change. Run \`npm run db:migration -- NAME\`.\n${sql}`)
    drifted = true
  }
}
process.exit(drifted ? 1 : 0)
