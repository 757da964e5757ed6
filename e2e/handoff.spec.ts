import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { admin, emailOf } from '../tests/support/accounts'
import { toolCaller } from '../tests/support/mcp'
import { addFilePatch, HANDOFF, planText } from '../tests/support/plans'
import { expect, test } from './support/fixtures'

test('Init and Execute, as two MCP clients, get through a handoff and a restart', async ({
  reviewerPage: page,
  server,
  project,
}) => {
  async function connect() {
    const token = await admin(server, ['token', 'add', '--user', emailOf('admin'), '--project', project.name])
    const client = new Client({ name: 'sample', version: '1' })
    const requestInit = { headers: { authorization: `Bearer ${token}` } }
    await client.connect(new StreamableHTTPClientTransport(new URL(`${server.url}/api/mcp`), { requestInit }))
    return toolCaller(client)
  }
  const [init, execute] = [await connect(), await connect()]
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  const { run_id } = (await init('start_run', { title: 'Greet people' })).data

  await test.step('the reviewer requests changes', async () => {
    await init('submit_plan', { markdown: planText() })
    await page.goto(`/runs/${run_id}`)
    const review = init('wait_for_review')
    await page.getByLabel('Note for the agent').fill('Use the first name only.')
    await button('Request changes').click()
    expect((await review).text).toContain('Use the first name only.')
  })

  await test.step('a new revision is approved, and Execute commits', async () => {
    await init('submit_plan', { markdown: planText({ goal: 'Greet people by first name.' }) })
    const approval = execute('wait_for_review', { run_id })
    await page.reload()
    await button('Act').click()
    await approval
    await expect.poll(async () => (await execute('get_status', { run_id })).data.phase).toBe('act')
    expect((await execute('apply_diff', { run_id, patch: addFilePatch('src/a.ts') })).isError).toBe(false)
  })

  await test.step('Init gets the whole feedback after a restart', async () => {
    await execute('report_result', { run_id, status: 'need_layer1_fix', context_for_handoff: HANDOFF })
    await page.goto('/?view=everyone')
    await expect(page.getByText(HANDOFF.trigger_reason).first()).toBeVisible()
    await server.kill()
    await server.start()

    const { data, text } = await init('wait_for_review', { for_handoff: true })
    expect(data).toMatchObject({ phase: 'plan', waiting_for: 'handoff' })
    expect(data.feedback_from_execute).toMatchObject({
      ...HANDOFF,
      handoff_type: 'execute_to_init',
      timestamp: expect.stringMatching(/^\d{4}-/),
    })
    for (const words of Object.values(HANDOFF).flat()) expect(text).toContain(words)
  })

  await test.step('the answering revision is approved, and the work completes', async () => {
    await page.goto(`/runs/${run_id}`)
    await expect(button('Act')).toBeDisabled()
    await init('submit_plan', { markdown: planText({ files: ['src/a.ts', 'src/b.ts'] }) })
    await page.reload()
    await expect(page.getByText('Answered by revision 3')).toBeVisible()
    await expect(page.getByText(HANDOFF.problem_details)).toBeVisible()
    await button('Act').click()
    await expect(page.getByRole('status', { name: 'Phase' })).toHaveText('Act')

    await execute('apply_diff', { run_id, patch: addFilePatch('src/b.ts') })
    const { data } = await execute('report_result', { run_id, status: 'completed' })
    expect(data).toMatchObject({ phase: 'plan', waiting_for: null, feedback_from_execute: null })
    await expect(page.getByRole('status', { name: 'Phase' })).toHaveText('Plan')
    expect(project.repository.git('diff', '--name-only', 'main', `actgate/${run_id}`)).toBe(
      'src/a.ts\nsrc/b.ts',
    )
  })
})
