import { describe, expect, it } from 'vitest'
import { database } from '@/lib/infra/database/client'
import { reportedFile } from '../support/reported-file'
import { approved } from './support/approved-run'

describe('shipping', () => {
  it('passes after a completed Act, and nothing else does', async () => {
    const { complete, shell, edit, check } = await approved()
    await complete()
    for (const [command, expected] of [
      [
        'git add -A && git commit -m "$(cat <<EOF\nGreet\nEOF\n)" && git push -u origin HEAD 2>&1 | tail',
        'allow',
      ],
      ['git switch -c greet && git restore --staged b && git commit --amend --no-edit', 'allow'],
      ['gh pr create --fill', 'allow'],
      ['gh pr comment 7 --body Done && git push --force-with-lease origin fix', 'allow'],
      ['git add -f config/local.json', 'act_required'],
      ['git add .env', 'act_required'],
      ['git push --tags', 'act_required'],
      ['git push origin v1.0.0', 'act_required'],
      ['git push https://example.com/x.git HEAD:x', 'act_required'],
      ['gh pr create -t x --body-file .env', 'act_required'],
      ['git push origin HEAD:main', 'needs_approval'],
      ['gh pr merge', 'needs_approval'],
      ['git commit -am x && npm run format', 'act_required'],
      ['git -c core.hooksPath=/tmp/h commit -m x', 'act_required'],
      ['GIT_EDITOR=./edit git commit', 'act_required'],
      ['git push --receive-pack=./a origin fix', 'act_required'],
      ['git -C ../other commit -am x', 'act_required'],
      ['git rebase main', 'act_required'],
      ['git restore src/a.ts', 'act_required'],
      ['git reset --hard', 'act_required'],
    ]) {
      expect(await shell(command), command).toBe(expected)
    }
    expect(await edit()).toBe('act_required')
    expect((await check({ tool: 'mcp__github__create_pull_request', kind: 'other' })).decision).toBe('allow')
  })

  it('outlasts a request for changes to a follow-up', async () => {
    const { complete, shell, agent, reviewer, id } = await approved()
    await complete()
    await agent('followUp', { id, change: 'Tidy up.' })
    await reviewer('review', { id, revision: 2, verdict: 'request_changes', body: 'Leave it.' })
    expect(await shell('git commit -am x')).toBe('allow')
  })

  it('judges what a commit hook changes by the Act’s paths', async () => {
    const { complete, check, agent, id } = await approved()
    await complete()
    const { seq, effect } = await check({ tool: 'Bash', kind: 'shell', command: 'git commit -am x' })
    const files = ['src/a.ts', 'src/b.ts'].map((path) => reportedFile(path, 'formatted'))
    const report = await agent('reportWorkTree', { id, call_seq: seq, files })
    expect([effect, ...report.files.map((file) => file.attribution)]).toEqual([
      'unknown',
      'permitted',
      'drift',
    ])
  })

  it('follows a new requirement, pauses for a halt, and ends with Stop', async () => {
    const { say, shell, reviewer, id, run } = await approved()
    await say('Now add a farewell')
    expect([(await run()).phase, await shell('git commit -am x')]).toEqual(['plan', 'allow'])
    await say('hold on')
    await say('why did that fail?')
    expect(await shell('git commit -am x')).toBe('act_required')
    await say("commit it, but don't push")
    expect(await shell('git commit -am x')).toBe('allow')
    await reviewer('revoke', { id })
    expect(await shell('git commit -am x')).toBe('act_required')
    await expect(reviewer('revoke', { id })).rejects.toMatchObject({ code: 'wrong_phase' })
  })

  it('is refused after a failure, past the time limit, in other modes, and where the project has switched it off', async () => {
    const failed = await approved()
    await failed.agent('reportResult', { id: failed.id, status: 'failed' })
    const others = [
      await approved(),
      await approved({ mode: 'design' }),
      await approved({ policy: { shipping: false } }),
    ]
    for (const each of others) await each.complete()
    await database().run.update({
      where: { id: others[0].id },
      data: { shippingUntil: new Date(Date.now() - 1) },
    })
    for (const each of [failed, ...others]) expect(await each.shell('git commit -am x')).not.toBe('allow')
  })
})
