import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { expect, it, onTestFinished, vi } from 'vitest'
import { proxyFor } from '@/cli/hook/exchange'
import { HOST, startCompanyNetwork } from '../support/forward-proxy'
import { conversationAt } from '../support/installed-hooks'
import { runIdIn } from '../support/run-hook'
import { startTeam, Workstation } from '../support/workstation'

const team = await startTeam()

const connect = (station: Workstation, url: string, env: object) =>
  station.actgate(['connect', 'claude-code', '--url', url], { env: { ACTGATE_TOKEN: team.token, ...env } })

it('reaches the server through a proxy, also from processes that get a bare environment', async () => {
  const network = await startCompanyNetwork(team.server)
  const station = new Workstation(team)
  const untrusted = await connect(station, network.url, { HTTPS_PROXY: network.proxy })
  expect(untrusted.stderr).toContain('Set NODE_EXTRA_CA_CERTS')
  const env = { HTTPS_PROXY: network.proxy, NODE_EXTRA_CA_CERTS: network.certificate }
  expect(await connect(station, network.url, env)).toMatchObject({ code: 0, data: { live: true } })
  expect(JSON.stringify(station.files())).not.toContain('hunter2')

  const { start, write } = conversationAt(station)
  const id = runIdIn((await start()).context)
  expect((await write('a.txt')).refusal).toContain('Plan')
  const mcp = new Client({ name: 'test', version: '1' })
  const { command, args } = JSON.parse(station.read('.claude.json', station.home)).mcpServers.actgate
  await mcp.connect(new StdioClientTransport({ command, args, env: station.env, cwd: station.root }))
  onTestFinished(() => mcp.close())
  expect((await mcp.callTool({ name: 'get_status', arguments: {} })).structuredContent).toMatchObject({
    run_id: id,
  })
  expect((await station.actgate(['check', '--base', 'HEAD'])).code).toBe(0)
  expect(new Set(network.asked)).toEqual(new Set([`${HOST}:443`]))

  network.stop()
  const { stderr } = await station.actgate(['doctor'])
  expect(stderr).toContain('through the proxy at 127.0.0.1')
  expect(stderr).not.toContain('hunter2')
})

it('uses HTTP_PROXY for an address without TLS, and no proxy for loopback', async () => {
  const { proxy, asked } = await startCompanyNetwork(team.server)
  const env = { http_proxy: proxy, HTTPS_PROXY: proxy }
  const station = new Workstation(team)
  expect((await connect(station, team.server.url, env)).data.live).toBe(true)
  expect((await conversationAt(station, station.root, 'claude-code', env).write('a.txt')).refusal).toContain(
    'Plan',
  )
  expect(asked).toEqual([])

  expect((await connect(new Workstation(team), `http://${HOST}`, env)).data.live).toBe(true)
  expect(asked).toContain(`http://${HOST}/api/v1/me`)
})

it.each([
  [{ HTTPS_PROXY: 'http://proxy:3128' }, 'https://gate.example.com', 'http://proxy:3128'],
  [{ https_proxy: 'proxy:3128' }, 'https://gate.example.com', 'http://proxy:3128'],
  [
    { HTTPS_PROXY: 'http://proxy:3128', NO_PROXY: 'other, .example.com' },
    'https://gate.example.com',
    undefined,
  ],
  [{ HTTPS_PROXY: 'http://proxy:3128', no_proxy: 'example.com' }, 'https://gate.example.com', undefined],
  [
    { HTTPS_PROXY: 'http://proxy:3128', no_proxy: 'example.com' },
    'https://notexample.com',
    'http://proxy:3128',
  ],
  [{ HTTPS_PROXY: 'http://proxy:3128', NO_PROXY: '*' }, 'https://gate.example.com', undefined],
  [{ HTTPS_PROXY: 'http://proxy:3128' }, 'https://localhost:4870', undefined],
  [{ HTTPS_PROXY: 'http://proxy:3128' }, 'https://[::1]', undefined],
  [{}, 'https://gate.example.com', 'http://stored:3128'],
])('with %j, sends %s through %s', async (env, url, proxy) => {
  onTestFinished(() => void vi.unstubAllEnvs())
  for (const name of Object.keys(process.env).filter((each) => /proxy$/i.test(each)))
    vi.stubEnv(name, undefined)
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
  expect(await proxyFor(new URL(url), { proxy: 'http://stored:3128' })).toBe(proxy)
})
