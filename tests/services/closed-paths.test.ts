import { describe, expect, it } from 'vitest'
import { addFilePatch, planText } from '../support/plans'
import { reportedFile } from '../support/reported-file'
import { person, workspace } from './support/workspace'

const admin = await person('admin')
const FILES = ['src/', 'src/auth/keys.ts']
const KEYS = 'src/auth/keys.ts'

async function acting({ except = [KEYS], follow_ups = false, policy = {} } = {}) {
  const space = await workspace({ policy })
  const id = await space.planned({ files: FILES })
  await space.reviewer('act', { id, revision: 1, except, follow_ups })
  const outcome = async (fields) => {
    const { code, decision } = await space.agent('checkToolCall', { id, ...fields })
    return code ?? decision
  }
  const edit = (path: string) => outcome({ tool: 'Edit', kind: 'write', paths: [path] })
  const shell = (command: string, more = {}) => outcome({ tool: 'Bash', kind: 'shell', command, ...more })
  return { ...space, id, edit, shell }
}

describe('a path in an Act’s `except`', () => {
  it('is closed to file tools in any spelling, to patches, and to commands on its folder', async () => {
    const { agent, id, edit, shell, tape } = await acting()
    for (const path of [KEYS, 'src/auth/../auth/KEYS.ts', `${KEYS}/inside`]) {
      expect(await edit(path), path).toBe('scope_violation')
    }
    for (const command of [
      'rm -rf src/auth',
      'mv src/auth src/old',
      'git rm -r src',
      'cd src && git mv auth old',
      "find src -name 'k*.ts' -delete",
      'rm src/auth/*',
      'find src/auth -delete',
    ]) {
      expect(await shell(command), command).toMatch(/^(?:scope_violation|needs_approval)$/)
    }
    const alias = {
      tool: 'Edit',
      kind: 'write',
      paths: ['src/link'],
      path_facts: [{ path: 'src/link', resolved: KEYS }],
    }
    expect((await agent('checkToolCall', { id, ...alias })).reason).toMatch(/kept these closed.*keys\.ts/)
    await expect(agent('applyDiff', { id, patch: addFilePatch(KEYS) })).rejects.toMatchObject({
      code: 'scope_violation',
    })

    expect([
      await edit('src/auth/login.ts'),
      await shell('mkdir -p src/auth'),
      await shell('git mv src/ui src/auth'),
    ]).toEqual(['allow', 'allow', 'allow'])
    expect((await tape(id)).find(({ event_type }) => event_type === 'act_approved').details).toMatchObject({
      files: ['src/'],
      except: [KEYS],
    })
    expect((await agent('getBriefing', { id })).text).toMatch(/kept these closed.*\n- src\/auth\/keys\.ts/)
  })

  it('is drift when a script changes it, and the agent may put it back', async () => {
    const { agent, id, edit } = await acting()
    const { seq } = await agent('checkToolCall', { id, tool: 'Bash', kind: 'shell', command: 'make' })
    await agent('reportWorkTree', { id, call_seq: seq, files: [reportedFile(KEYS, 'new')] })
    expect((await agent('getRun', { id })).open_drift_count).toBe(1)
    expect(await edit(KEYS)).toBe('allow')
  })

  it('stays closed through resuming, a new revision, an amendment and a follow-up, until it is asked for', async () => {
    const { agent, reviewer, id, edit } = await acting()
    const act = async (more = {}) =>
      reviewer('act', { id, revision: (await agent('getRun', { id })).plan.revision, ...more })
    await reviewer('revoke', { id })
    await act()
    await agent('submitPlan', { id, markdown: planText({ files: FILES, goal: 'Greet them warmly.' }) })
    await act()
    await agent('amendPlan', { id, files: ['README.md'], reason: 'It describes the greeting.' })
    await act({ follow_ups: true })
    await agent('followUp', { id, change: 'Also at night.' })
    expect([await edit(KEYS), await edit('README.md')]).toEqual(['scope_violation', 'allow'])

    await agent('followUp', { id, change: 'Rotate the key.', files: [KEYS] })
    expect([(await agent('getRun', { id })).waiting_for, await edit(KEYS)]).toEqual([
      'review',
      'scope_violation',
    ])
    await act()
    expect(await edit(KEYS)).toBe('allow')
  })

  it('is not given back by a standing approval', async () => {
    const { agent, id, project } = await acting()
    await admin('updatePolicy', {
      project: project.id,
      standing_approvals: [{ paths: ['src/'], max_files: 5 }],
    })
    const phaseAfter = async (file) => {
      await agent('submitPlan', { id, markdown: planText({ files: [file] }) })
      return (await agent('getRun', { id })).phase
    }
    expect([await phaseAfter(KEYS), await phaseAfter('src/a.ts')]).toEqual(['plan', 'act'])
  })
})

describe('a protected name without a slash', () => {
  it('is protected in every folder, and one with a slash only from the root', async () => {
    const { project, edit, shell } = await acting({ except: [] })
    const protected_paths = ['*.pem', '.env', 'secrets/', '/ci.yml', '/build.sh', 'src/x.ts']
    const { policy } = await admin('updatePolicy', { project: project.id, protected_paths })
    expect(policy.protected_paths).toContain('/build.sh')
    for (const path of ['src/deep/a.PEM', 'src/.env', 'src/secrets/a', 'ci.yml', 'build.sh', 'src/x.ts']) {
      expect(await edit(path), path).toBe('protected_path')
    }
    for (const path of ['src/.env.example', 'src/ci.yml', 'src/build.sh', 'src/src/x.ts']) {
      expect(await edit(path), path).toBe('allow')
    }
    const move = (fact) => shell('mv src/a src/b', { path_facts: [{ path: 'src/a', folder: true, ...fact }] })
    expect([
      await move({ names: ['a.ts'] }),
      await move({ names: ['a.pem'] }),
      await move({ has_too_many_names: true }),
    ]).toEqual(['allow', 'protected_path', 'protected_path'])
  })
})
