import { renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { addMember, admin, apiClient, emailOf, scratchRepository } from '../../tests/support/accounts'
import { scratchFolder } from '../../tests/support/scratch'
import { startServer } from '../../tests/support/server'

const CLOCK = fileURLToPath(new URL('clock.cjs', import.meta.url))
const MINUTE_MS = 60_000

/** A server whose clock starts in the past, with a reviewer and a way to add projects. */
export async function setStage(minutesAgo: number) {
  const lagFile = join(scratchFolder(), 'lag')
  let lag = minutesAgo * MINUTE_MS
  function pass(minutes: number) {
    lag = Math.max(0, lag - Math.round(minutes * MINUTE_MS))
    writeFileSync(`${lagFile}.new`, String(lag))
    renameSync(`${lagFile}.new`, lagFile)
  }
  pass(0)

  const env = { NODE_OPTIONS: `--require ${JSON.stringify(CLOCK)}`, CLOCK_LAG_FILE: lagFile }
  const server = await startServer({ env })
  await addMember(server, 'reviewer')
  const token = async (...options: string[]) =>
    apiClient(server, await admin(server, ['token', 'add', '--user', emailOf('reviewer'), ...options]))

  async function addProject(
    name: string,
    language: string,
    agentName: string,
    files?: Record<string, string>,
  ) {
    const { path } = scratchRepository(files)
    await admin(server, ['project', 'add', name, '--repo', path, '--language', language])
    return { repository: path, agent: await token('--project', name, '--name', agentName) }
  }
  return { server, pass, addProject, reviewer: await token() }
}

export type Stage = Awaited<ReturnType<typeof setStage>>
