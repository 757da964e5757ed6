import { expect, test } from 'vitest'
import { session, shell } from './support/checkout'
import { workspace } from './support/workspace'

async function drifted(script: string) {
  const space = await workspace({ policy: { protected_paths: ['infra/'] } })
  const id = await space.acting({ files: ['src/a.ts'] })
  const hook = await session(space, id)
  await hook.call(script)
  const ask = async (command: string) => {
    const answer = await space.agent('checkToolCall', { id, tool: 'Bash', kind: 'shell', command })
    return answer.code ?? answer.decision
  }
  return { ...space, ...hook, id, ask }
}

test('a file with drift may be written until it is back, and no other', async () => {
  const { ask, begin, repository, run } = await drifted('echo 1 > stray.txt; mkdir infra; echo 1 > infra/a')
  expect(await ask('rm stray.txt src/b.ts')).toBe('scope_violation')
  expect(await ask('rm infra/a')).toBe('protected_path')

  const end = await begin({ command: 'rm stray.txt' })
  shell(repository, 'rm stray.txt')
  expect(await end()).toBeNull()
  expect(await run()).toMatchObject({ open_drift_count: 1 })
  expect(await ask('touch stray.txt')).toBe('scope_violation')
})

test('any other change to it is drift again', async () => {
  const { begin, repository, run, reported } = await drifted('echo 1 > stray.txt')
  const end = await begin({ paths: ['stray.txt'] })
  shell(repository, 'echo 2 > stray.txt')
  expect(await end()).toContain('stray.txt')
  expect(await reported()).toEqual(['drift stray.txt', 'drift stray.txt'])
  expect(await run()).toMatchObject({ open_drift_count: 1, violation_count: 2, change_count: 0 })
})

test('in Plan it is refused like any file', async () => {
  const { agent, ask, id } = await drifted('echo 1 > stray.txt')
  await agent('reportResult', { id, status: 'failed' })
  expect(await ask('rm stray.txt')).toBe('act_required')
})
