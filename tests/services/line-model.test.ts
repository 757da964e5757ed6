// CI plays a few days. `ACTGATE_MODEL_SEEDS=1-1000` plays that range of seeds.
import { expect, test } from 'vitest'
import { hashLine } from '@/lib/domain/changes/line-hashes'
import { database } from '@/lib/infra/database/client'
import { linesOf } from '@/lib/services/work-tree/accounts'
import { playDay, type Writer } from './support/line-model'

const [first = 1, last = first] = (process.env.ACTGATE_MODEL_SEEDS ?? '1-8').split('-').map(Number)
/** Each of these days has shown a fault: a stash of drift with an edit, a line kept twice, and two rebases in a row. */
const TELLING = process.env.ACTGATE_MODEL_SEEDS ? [] : [325, 816, 830, 903]
const seeds = [...Array.from({ length: last - first + 1 }, (_, index) => first + index), ...TELLING]

const ATTRIBUTIONS: Partial<Record<Writer, string>> = {
  agent: 'permitted',
  drift: 'drift',
  person: 'unattributed',
  claimed: 'unattributed',
}

test.each(seeds)('Actgate knows who wrote each line (seed %i)', { timeout: 120_000 }, async (seed) => {
  const { check, repository, hook, addedBy, removedBy, log, reviewer } = await playDay(seed, 10)
  const story = log.join('\n')

  // Whatever is on record has the right author.
  const rows = await database().changeFile.findMany({ where: { change: { runId: hook.id } } })
  const texts = new Map([...addedBy.keys()].map((line) => [hashLine(`${line}\n`), line]))
  const misattributed = rows.flatMap((row) =>
    (['added', 'removed'] as const).flatMap((side) =>
      (linesOf(row)?.[side] ?? []).flatMap((hash) => {
        const line = texts.get(hash) ?? ''
        const writer = (side === 'added' ? addedBy : removedBy).get(line)
        const isOpenToBoth = removedBy.get(line) === 'either' || line === ''
        return isOpenToBoth || (writer && ATTRIBUTIONS[writer] === row.attribution)
          ? []
          : `${row.attribution} ${side} ${line}`
      }),
    ),
  )
  expect(misattributed, story).toEqual([])
  expect(
    rows.filter(({ path }) => path.startsWith('.git/')),
    story,
  ).toEqual([])

  // The check names exactly the lines that neither an Act nor a claim made.
  const result = await check()
  const base = repository.git('merge-base', 'main', 'HEAD')
  for (const file of result.files) {
    if (file.new_mode === '160000') {
      expect(file.verdict, story).toBe('approved')
      continue
    }
    const [before, after] = [base, 'HEAD'].map((commit, index) =>
      (index === 0 ? file.old_blob : file.new_blob)
        ? repository.git('show', `${commit}:${file.path}`).split('\n')
        : [],
    ) as [string[], string[]]
    const sides = [
      { own: after, other: before, named: file.missing_lines.added, writers: addedBy },
      { own: before, other: after, named: file.missing_lines.removed, writers: removedBy },
    ]
    for (const { own, other, named, writers } of sides) {
      const isDecided = (line: string) => writers.get(line) !== 'either'
      const expected = own.filter(
        (line) => !other.includes(line) && ['person', 'drift'].includes(writers.get(line) ?? ''),
      )
      const actual = named.map((number) => own[number - 1] ?? '').filter(isDecided)
      expect(actual, `${file.path}\n${story}`).toEqual(expected)
    }
    const isMissing = file.missing_lines.added.length + file.missing_lines.removed.length > 0
    expect(['edited', 'unaccounted'].includes(file.verdict), `${file.path}\n${story}`).toBe(isMissing)
  }

  // The receipt holds every line of the agent's that is still there, and no line of upstream's.
  const { files } = await reviewer('getNetChange', { id: hook.id })
  let patches = ''
  for (const { path } of files) patches += (await reviewer('getNetPatch', { id: hook.id, path })).patch
  const present = repository.git('grep', '--recurse-submodules', '-h', '-e', ' line ').split('\n')
  const own = present.filter((line) => /^(agent|drift)/.test(line) && removedBy.get(line) === undefined)
  expect(
    own.filter((line) => !patches.includes(`\n+${line}\n`)),
    story,
  ).toEqual([])
})
