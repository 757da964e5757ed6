import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import {
  database,
  describeDatabaseFailure,
  dialect,
  plainSql,
  transaction,
} from '@/lib/infra/database/client'
import { insertRows, sql } from '@/lib/infra/database/sql'
import { workspace } from './support/workspace'

const explain = (text: string) =>
  plainSql(database()).all(
    `EXPLAIN ${text}`,
    (text.match(/\?/g) ?? []).map(() => null),
  )
const ownStatements = Object.entries(sql).flatMap(([name, statement]) =>
  statement.sql[dialect()] ? [[name, statement.sql[dialect()]]] : [],
)

test('rows have the types that Prisma gives them', async () => {
  const id = await (await workspace()).acting()
  const run = await database().run.findUnique({
    where: { id },
    include: { project: true, acts: true, tasks: { orderBy: { position: 'asc' } } },
  })
  const { project, acts, tasks, ...columns } = run
  for (const _again of [false, true]) expect(await sql.runById(database(), id)).toEqual(columns)
  expect(await sql.projectOfRun(database(), id)).toEqual(project)
  expect(await sql.actById(database(), run.actId)).toEqual(acts[0])
  expect(await sql.tasksOfRun(database(), id)).toEqual(tasks)
})

test.each([
  ['the commit', async () => {}],
  ['a statement', (tx) => sql.runById(tx, 'none')],
  ['a query of Prisma', (tx) => tx.run.count()],
])(
  'a write that fails just before %s fails its transaction with its own cause, and keeps nothing',
  async (_name, next) => {
    const row = { name: 'twice', value: '1' }
    const failure = await transaction(async (tx) => {
      await insertRows(tx, 'Setting', [row])
      await insertRows(tx, 'Setting', [row])
      await next(tx)
    }).catch((error) => error)
    expect([failure.message, describeDatabaseFailure(failure)]).toEqual([
      expect.stringMatching(/unique/i),
      null,
    ])
    expect(await database().setting.count({ where: row })).toBe(0)
  },
)

test('no SQL is written outside lib/infra/database', () => {
  const search = ['grep', '-lE', 'plainSql|\\$(query|execute)Raw', '--', 'app', 'cli', 'lib']
  const files = execFileSync('git', search, { encoding: 'utf8' }).trim().split('\n')
  expect(files.filter((file) => !file.startsWith('lib/infra/database/'))).toEqual([])
})

// These come last, because SQLite's driver keeps the EXPLAIN of a write open, which blocks later transactions.
test.each(ownStatements)('the statement %s fits the schema', async (_name, text) => {
  expect(await explain(text)).not.toEqual([])
})

test('a column that the schema lacks would be noticed', async () => {
  await expect(explain('SELECT "renamed" FROM "Run"')).rejects.toThrow('renamed')
})
