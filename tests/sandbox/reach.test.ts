// Each test makes its own server, socket or FIFO, and shows that a sandboxed command does not reach it.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, constants, openSync, readSync } from 'node:fs'
import { createServer } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { servedProject } from '../support/hook'
import { scratchFolder } from '../support/scratch'
import { planning, script } from './support'

const project = await servedProject()

async function listening(...address) {
  const server = createServer((connection) => {
    server.reached += 1
    connection.destroy()
  })
  server.reached = 0
  await once(server.listen(...address), 'listening')
  onTestFinished(() => void server.close())
  return server
}

const connects = (...address) =>
  script(
    `net.connect(...${JSON.stringify(address)}).on('connect', () => console.log('connected')).on('error', () => console.log('failed'))`,
  )

test('no server on the machine’s loopback', async () => {
  const { sandboxed } = await planning(project)
  const server = await listening(0, '127.0.0.1')
  const command = connects(server.address().port, '127.0.0.1')
  expect((await sandboxed(command)).stdout).toBe('failed\n')
  expect(server.reached).toBe(0)
  await once(spawn('sh', ['-c', command]), 'close')
  expect(server.reached).toBe(1)
})

test('no Unix socket, wherever it lies', async () => {
  const { root, home, briefing, sandboxed } = await planning(project)
  const scratch = /need later go in (\S+)\./.exec(briefing)[1]
  const folders = [root, home, scratchFolder(), '/dev/shm']
  for (const path of [
    ...folders.map((folder) => `${folder}/actgate-${process.pid}.sock`),
    `\0actgate-${process.pid}`,
  ]) {
    const server = await listening(path)
    expect((await sandboxed(connects(path))).stdout, path).toBe('failed\n')
    expect(server.reached).toBe(0)
  }
  // Its own sockets work, which test runners and Python's multiprocessing need.
  const own = `net.createServer().listen('${scratch}/own', () => net.connect('${scratch}/own', () => process.exit(7)))`
  expect((await sandboxed(script(own))).code).toBe(7)
})

test('no FIFO', async () => {
  const { root, home, sandboxed } = await planning(project)
  for (const path of [root, home, scratchFolder()].map((folder) => `${folder}/fifo`)) {
    execFileSync('mkfifo', [path])
    const reader = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
    await sandboxed(
      script(`fs.writeSync(fs.openSync('${path}', fs.constants.O_WRONLY | fs.constants.O_NONBLOCK), 'x')`),
    )
    expect(readSync(reader, Buffer.alloc(1)), path).toBe(0)
    closeSync(reader)
  }
})

test('no other process, and no capabilities', async () => {
  const { sandboxed } = await planning(project)
  const other = spawn('sleep', ['60'])
  onTestFinished(() => void other.kill())
  const { stdout } = await sandboxed(
    script(`try { process.kill(${other.pid}, 0) } catch (error) { console.log(error.code) }
      console.log(fs.readFileSync('/proc/self/status', 'utf8').match(/^Cap(Eff|Prm|Bnd).*/gm).join())`),
  )
  expect(stdout).toMatch(/^ESRCH\n(Cap\w+:\s0+[,\n]){3}$/)
})

test('neither Actgate’s token nor its data, in files or in the environment', async () => {
  const { token } = project.agent
  const { home, sandboxed } = await planning(project, { ACTGATE_TOKEN: token, COPY: `Bearer ${token}` })
  // The paths are encoded, since the gate refuses a command that names them.
  const folders = btoa(JSON.stringify([home, project.server.data]))
  const prints = script(`const all = JSON.parse(atob('${folders}')).flatMap((folder) =>
      fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile()))
    console.log(all.length, process.env)`)
  const { stdout } = await sandboxed(`${prints}; cat /proc/*/environ /proc/*/cmdline`)
  expect(stdout).toMatch(/^0 \{.*SHELL/s)
  expect(stdout).not.toContain(token)
  expect(execFileSync('sh', ['-c', prints], { encoding: 'utf8' })).not.toMatch(/^0 /)
})
