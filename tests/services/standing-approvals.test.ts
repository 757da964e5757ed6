import { describe, expect, it } from 'vitest'
import { database } from '@/lib/infra/database/client'
import { planText } from '../support/plans'
import { person, workspace } from './support/workspace'

const admin = await person('admin')

describe('a standing approval', () => {
  async function standing() {
    const space = await workspace()
    const setter = await person('admin')
    await setter('updatePolicy', {
      project: space.project.id,
      standing_approvals: [{ paths: ['docs/'], max_files: 2 }],
    })
    const phaseOf = async (files, mode = undefined) =>
      (await space.agent('getRun', { id: await space.planned({ files, mode }) })).phase
    return { ...space, setter, phaseOf }
  }

  it('enters Act at once in the name of the admin who set it, and the audit marks that', async () => {
    const { planned, setter, project } = await standing()
    await admin('updatePolicy', { project: project.id, reply_format: 'off' })
    const id = await planned({ files: ['docs/a.md'] })
    const { approvals } = await admin('listApprovals', { project: project.id })
    expect(approvals).toMatchObject([
      { run_id: id, via: 'standing_approval', approver: { email: setter.email }, files: ['docs/a.md'] },
    ])
  })

  it('covers only plain files within it, and not too many', async () => {
    const { phaseOf } = await standing()
    const uncovered = [
      ['docs/'],
      ['docs/*.md'],
      ['docs/a.md', 'src/a.ts'],
      ['docs/a.md', 'docs/b.md', 'docs/c.md'],
      ['docs/.env'],
      ['docs/AGENTS.md'],
      ['docs/.claude/settings.json'],
      ['docs/package.json'],
    ]
    for (const files of uncovered) expect(await phaseOf(files), files.join()).toBe('plan')
    expect(await phaseOf(['docs/a.md'], 'design')).toBe('plan')
  })

  it('counts the files of all the plans for one request', async () => {
    const { planned, agent } = await standing()
    const id = await planned({ files: ['docs/a.md', 'docs/b.md'] })
    async function phaseAfterPlan() {
      await agent('submitPlan', { id, markdown: planText({ files: ['docs/c.md'] }) })
      return (await agent('getRun', { id })).phase
    }
    expect(await phaseAfterPlan()).toBe('plan')
    await agent('sendMessage', { id, text: 'Fix the typo in c too' })
    expect(await phaseAfterPlan()).toBe('act')
  })

  it('does not undo a reviewer’s Stop, and lapses with its admin’s role', async () => {
    const { planned, agent, reviewer, setter, phaseOf } = await standing()
    const id = await planned({ files: ['docs/a.md'] })
    await reviewer('revoke', { id })
    await agent('submitPlan', { id, markdown: planText({ files: ['docs/a.md'] }) })
    expect((await agent('getRun', { id })).waiting_for).toBe('review')
    await database().user.update({ where: { email: setter.email }, data: { role: 'reviewer' } })
    expect(await phaseOf(['docs/a.md'])).toBe('plan')
  })
})
