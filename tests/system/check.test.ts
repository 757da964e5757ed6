import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import MarkdownIt from 'markdown-it'
import { expect, test } from 'vitest'
import { addMember, admin, apiClient, emailOf } from '../support/accounts'
import { createRepository } from '../support/git'
import { connectedConversation, servedProject } from '../support/hook'
import { addFilePatch, planText } from '../support/plans'
import { scratchFolder } from '../support/scratch'
import { runCli, startServer } from '../support/server'

const ODD_NAME = 'a`b\\|<img src=x>\n::error::##[group][link](x).md'

test('the command judges a detached HEAD in CI, shows how to claim, and fails without its server', async () => {
  const server = await startServer()
  const repository = createRepository()
  await addMember(server, 'reviewer')
  await admin(server, ['project', 'add', 'sample', '--repo', repository.path])
  const addToken = ['token', 'add', '--user', emailOf('reviewer')]
  const agent = apiClient(server, await admin(server, [...addToken, '--project', 'sample']))
  const reviewer = apiClient(server, await admin(server, addToken))
  const { id } = await agent.post('/runs', { title: 'Greet', branch: 'feature' })
  await agent.post(`/runs/${id}/plans`, { markdown: planText() })
  await reviewer.post(`/runs/${id}/act`, { revision: 1 })
  await agent.post(`/runs/${id}/diffs`, { patch: addFilePatch('src/a.ts') })
  repository.git('checkout', '-q', '--detach')
  repository.commit({ 'src/a.ts': 'added\n', [ODD_NAME]: 'mine\n' })

  const summary = join(scratchFolder(), 'summary.md')
  const ci = { GITHUB_HEAD_REF: 'feature', GITHUB_REF: 'refs/pull/1/merge', GITHUB_STEP_SUMMARY: summary }
  const actgate = (args: string[], token = agent.token) =>
    runCli(args, { cwd: repository.path, env: { ...ci, ACTGATE_URL: server.url, ACTGATE_TOKEN: token } })

  const failed = await actgate(['check', '--base', 'main'])
  expect(failed.code).toBe(1)
  expect(failed.stderr).toMatch(/^actgate: The check of feature failed: 1 unaccounted, 1 approved\..*\n$/)
  expect(failed.stdout).toMatch(/^approved +added +src\/a\.ts$/m)
  expect(failed.stdout).not.toMatch(/^::|##\[/m)
  const html = new MarkdownIt({ html: true }).render(readFileSync(summary, 'utf8'))
  expect(html).toMatch(/<td><code>a`b.*\|&lt;img src=x&gt;.*\[link\]\(x\)\.md<\/code><\/td>/)

  const [, checkId = ''] = /actgate claim (\w+)/.exec(failed.stdout) ?? []
  expect(await actgate(['claim', checkId])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('personal'),
  })
  expect((await actgate(['claim', checkId], reviewer.token)).stdout).toContain('Claimed by Reviewer')
  const passed = await actgate(['check', '--base', 'main', '--strict', '--json', '--run', id])
  expect(passed.code).toBe(0)
  expect(JSON.parse(passed.stdout)).toMatchObject({ passed: true, counts: { approved: 1, claimed: 1 } })

  await server.stop()
  expect(await actgate(['check', '--base', 'main'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('cannot be reached'),
  })
})

test('what the hook saw is approved, and a file that changed with no hook firing is not', async () => {
  const project = await servedProject()
  const { root, git, env, approve, send, runId } = connectedConversation(project)
  const save = (path: string, text: string) => writeFileSync(join(root, path), text)
  const check = (...flags: string[]) => runCli(['check', '--base', 'main', ...flags], { cwd: root, env })
  git('checkout', '-qb', 'feature')
  await approve(['src/'])
  const call = { tool_name: 'Write', tool_input: { file_path: 'src/a.ts', content: 'new\n' } }
  await send('PreToolUse', call)
  save('src/a.ts', 'new\n')
  await send('PostToolUse', call)
  git('commit', '-qam', 'Approved')
  git('checkout', '-q', '--detach')
  expect(await check('--strict')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('feature passed'),
  })

  git('checkout', '-q', 'feature')
  save('src/b.ts', 'unseen\n')
  await send('Stop', { last_assistant_message: 'Done.' })
  expect(await project.reviewer.get(`/runs/${runId()}/unaccounted`)).toMatchObject({
    drift: [],
    unattributed: [{ path: 'src/b.ts' }],
  })
  save('src/a.ts', 'tweaked\n')
  git('commit', '-qam', 'Unseen')
  const failed = await check()
  expect(failed.code).toBe(1)
  expect(failed.stdout).toMatch(/^unaccounted +modified +src\/b\.ts +\(line 1 added; line 1 removed\)$/m)
  expect(failed.stdout).toMatch(/^edited +modified +src\/a\.ts +\(line 1 added\)\n +1 \+ tweaked$/m)

  const shallow = scratchFolder()
  git('clone', '-q', '--depth=1', `file://${root}`, shallow)
  expect(await runCli(['check', '--base', 'main'], { cwd: shallow })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^actgate: .*shallow clone.*fetch-depth: 0.*\n$/),
  })
})
