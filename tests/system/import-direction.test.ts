import { spawnSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../support/scratch'

const RIGHT = {
  'lib/i18n/translate.ts': "import type { Language } from '@/lib/domain/language'",
  'lib/i18n/catalogs/gate.ts': "import '../messages/en/server/gate'",
  'lib/domain/speaks.ts': "import '@/lib/i18n/catalogs/gate'\nimport '@/lib/i18n/translate'",
  'lib/domain/rule.ts': 'export const rule: number = 1',
  'lib/infra/store.ts': "export { rule as store } from '@/lib/domain/rule'",
  'lib/services/verb.ts': "export { store as verb } from '@/lib/infra/store'",
  'components/card.tsx': "import { rule } from '@/lib/domain/rule'\nexport const card = <p>{rule}</p>",
}

const WRONG = {
  'lib/i18n/catalogs/upwards.ts': "import '@/lib/domain/rule'",
  'lib/domain/dashboard-messages.ts': "import '@/lib/i18n/messages'",
  'lib/domain/by-alias.ts': "import '@/lib/infra/store'",
  'lib/domain/reads-files.ts': "import 'node:fs'",
  'lib/infra/by-path.ts': "export * from '../services/verb'",
  'lib/infra/lazily.ts': "export const load = () => import('@/lib/services/verb')",
  'lib/services/only-types.ts': "import type { card } from '@/components/card'",
  'components/leak.tsx': "import { verb } from '@/lib/services/verb'\nexport const leak = <p>{verb}</p>",
}

function check(files: Record<string, string>) {
  const cwd = scratchFolder()
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true })
    writeFileSync(join(cwd, path), text)
  }
  const args = [resolve('node_modules/tsx/dist/cli.mjs'), resolve('scripts/check/imports.ts')]
  return spawnSync(process.execPath, args, { cwd, encoding: 'utf8' })
}

test('the import check fails on each wrong import, and on no right one', () => {
  const { status, stderr } = check({ ...RIGHT, ...WRONG })
  const named = stderr
    .trim()
    .split('\n')
    .map((line) => line.split(' → ')[0])
  expect(named.sort()).toEqual(Object.keys(WRONG).sort())
  expect(status).toBe(1)
})
