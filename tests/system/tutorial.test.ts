// Follows docs/tutorial.md. The commands and their output are read from the page. The test plays the parts of the
// browser and the agent, and the built program stands in for the npm commands, which `npm run test:package` covers.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { expect, onTestFinished, test } from 'vitest'
import { version } from '@/package.json'
import { conversationAt } from '../support/installed-hooks'
import { toolCaller } from '../support/mcp'
import { PARTS } from '../support/plans'
import { runIdIn } from '../support/run-hook'
import { ACTGATE_BIN } from '../support/server'
import { startTeam, Workstation, writeFiles } from '../support/workstation'

const SAMPLE_URL = 'http://127.0.0.1:4870'

const team = await startTeam()
const station = new Workstation(team)
const repository = join(station.home, 'greeter')
symlinkSync(ACTGATE_BIN, join(station.bin, 'actgate'))
symlinkSync(process.execPath, join(station.bin, 'node'))
symlinkSync('/bin/mkdir', join(station.bin, 'mkdir'))
writeFiles(station.home, { '.gitconfig': '[user]\nname = Developer\nemail = developer@example.com\n' })

const page = readFileSync('docs/tutorial.md', 'utf8').replaceAll(SAMPLE_URL, team.server.url)
const blocks = [...page.matchAll(/^```(\w+)\n(.*?)\n```$/gms)]

/** Takes the page's next code block, so that none can be skipped. */
function next(language: 'sh' | 'text') {
  const [, found, text] = blocks.shift() ?? []
  expect(found).toBe(language)
  return text
}

/** The page's next block must be in this output, line by line. An ellipsis stands for any text. */
function expectShown(output: string) {
  const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
  const lines = next('text')
    .split('\n')
    .map((line) => line.split('…').map(literal).join('.*'))
  expect(output).toMatch(new RegExp(lines.join('[^]*')))
}

function start(script: string, cwd = repository, input = '') {
  const child = spawn('/bin/sh', ['-ec', script], { cwd, env: station.env as NodeJS.ProcessEnv })
  onTestFinished(() => void child.kill())
  let output = ''
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text) => (output += text))
  child.stdin.on('error', () => {}).end(input)
  const closed = once(child, 'close')
  return {
    output: () => output,
    async finish() {
      expect((await closed)[0], output).toBe(0)
      return output
    },
  }
}

const run = (...args: Parameters<typeof start>) => start(...args).finish()

/** Starts the MCP server that `connect` gave to Claude Code. */
async function installedTools() {
  const { command, args } = JSON.parse(station.read('.claude.json', station.home)).mcpServers.actgate
  const client = new Client({ name: 'tutorial', version })
  await client.connect(new StdioClientTransport({ command, args, cwd: repository, env: station.env }))
  onTestFinished(() => client.close())
  return toolCaller(client)
}

test('the tutorial leads to an approved change and its undo', async () => {
  expect(next('sh')).toBe('npm start')
  expectShown(team.server.output)
  expect(next('sh')).toBe(`npm pack\nnpm install --global ./actgate-${version}.tgz`)

  await run(next('sh'), station.home)
  const original = station.read('greet.js', repository)

  const connecting = start(next('sh'))
  await expect.poll(connecting.output, { timeout: 20_000 }).toContain('Waiting')
  expectShown(connecting.output())
  const [, code, link] = /the code (\S+):\s+(\S+)/.exec(connecting.output())
  const { hash, project } = Object.fromEntries(new URL(link).searchParams)
  await team.person.createProject({ name: project })
  await team.person.confirmConnection({ token_hash: hash, code, project, machine: true })
  expectShown(await connecting.finish())

  expect(next('sh')).toBe('claude')
  const agent = conversationAt(station, repository)
  const id = runIdIn((await agent.start()).context)
  await agent.send('UserPromptSubmit', { prompt: next('text') })
  const file_path = join(repository, 'greet.js')
  expectShown((await agent.write(file_path)).refusal)

  const callTool = await installedTools()
  const changes = [{ path: 'greet.js', change: 'Greet the first argument' }]
  await callTool('submit_plan', { parts: { ...PARTS, changes } })
  expect((await team.person.getInbox({ mine: true })).waiting).toMatchObject([{ id }])
  await team.person.act({ id, revision: 1 })

  const content = "console.log('Hello, ' + process.argv[2])\n"
  const edit = { tool_name: 'Write', tool_input: { file_path, content }, tool_use_id: 'edit' }
  expect((await agent.send('PreToolUse', edit)).refusal).toBeUndefined()
  writeFileSync(file_path, content)
  await agent.send('PostToolUse', { ...edit, tool_response: {} })
  expectShown((await agent.write(join(repository, 'README.md'))).refusal)
  expect(await callTool('report_result', { status: 'completed' })).toMatchObject({ isError: false })
  await agent.send('Stop')
  expect(await team.person.getResult({ id })).toMatchObject({ files: [{ path: 'greet.js' }] })
  expectShown(await run(next('sh')))

  expectShown(await run(next('sh').replace('RUN_ID', id), repository, 'y\n'))
  expect(station.read('greet.js', repository)).toBe(original)

  await run(next('sh'))
  expect(station.read('.claude/settings.json', station.home) ?? '').not.toContain('actgate')
  expect(blocks).toEqual([])
})
