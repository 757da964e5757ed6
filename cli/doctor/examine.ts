import { spawnSync } from 'node:child_process'
import { accessSync, constants, statSync } from 'node:fs'
import { join } from 'node:path'
import { CLIENT_NAMES, CLIENTS, type ClientName } from '@/clients'
import { expiryOf } from '@/lib/domain/token-expiry'
import { settings } from '@/lib/infra/settings'
import { hasUserHooks } from '../connect/install'
import { installedClients } from '../connect/installed-clients'
import { SETUPS } from '../connect/setups'
import { shellWord } from '../connect/shell-word'
import { callerOf } from '../connect/sign-in'
import type { Site } from '../connect/site'
import { lastCheckIn } from '../connection/check-ins'
import { whyNotConnected } from '../connection/find'
import { isNamed, joinSharedProject } from '../connection/join'
import { readSharedFile, SHARED_FILE } from '../connection/shared-file'
import {
  type Connection,
  connectionFile,
  isSameServer,
  listStoredConnections,
  PERSONAL_TOKEN,
  readConnection,
  readStoredConnection,
  type StoredConnection,
} from '../connection/store'
import { causeOf } from '../hook/text'
import { type Finding, failed, passed, warning } from './finding'
import { examineSandbox } from './sandbox'

/** Whether the gate is live here, for these clients or for all that are connected. It starts no run. */
export async function examine(site: Site, only?: readonly ClientName[]): Promise<Finding[]> {
  const whyNotJoined = await joinSharedProject(site).catch(causeOf)
  const stored = readStoredConnection(site.repository)
  const connection = readConnection(site.repository)
  if (!stored || !connection) return [failed('connection', whyNotJoined ?? whyNotConnected(site.root))]
  const findings = [
    ...(await examineServer(connection)),
    ...examineCheckout(site, stored),
    ...examineMachine(site),
  ]
  // Without the server, each hook would only retry and then say the same.
  if (findings.some(({ status }) => status === 'failed')) return findings
  findings.push(await examineSandbox(site.root))
  const gated = CLIENT_NAMES.filter((name) => isConnected(stored, name))
  if (!only && gated.length === 0) {
    return [...findings, failed('hooks', 'No client has the hooks. Run `actgate connect`.')]
  }
  for (const client of only ? [] : installedClients().filter((name) => !gated.includes(name))) {
    const message = `${CLIENTS[client].title} is installed and not connected. Run \`actgate connect ${client}\`.`
    findings.push(warning('connection', message))
  }
  for (const client of only ?? gated) {
    const ofClient = await examineClient(site, stored, client).catch((error) => [
      failed('hooks', `Its settings cannot be checked: ${causeOf(error)}`),
    ])
    findings.push(...ofClient.map((finding) => ({ ...finding, client })))
  }
  return findings
}

/** A client that was connected from another repository is gated in this one too. */
function isConnected({ clients, ungated }: StoredConnection, client: ClientName): boolean {
  if (clients?.[client]) return true
  return (
    !ungated?.includes(client) &&
    listStoredConnections().some((other) => other.clients?.[client]) &&
    hasUserHooks(client)
  )
}

function examineCheckout({ root }: Site, { url, project }: StoredConnection): Finding[] {
  const git = spawnSync('git', ['rev-parse', '--git-dir'], {
    cwd: root,
    encoding: 'utf8',
    env: { ...process.env, LANGUAGE: 'en' },
  })
  if (git.status !== 0) {
    const cause = causeOf(
      git.error ??
        git.stderr
          .trim()
          .split('\n')[0]
          ?.replace(/^fatal: /, ''),
    )
    const remedy = /dubious ownership/.test(cause)
      ? ` If you trust its owner, run: git config --global --add safe.directory ${shellWord(root)}`
      : ''
    return [failed('git', `Git refuses this checkout, so no change in it can be checked: ${cause}${remedy}`)]
  }
  const shared = readSharedFile(root)
  if (!shared || (isSameServer(shared.url, url) && (!project || isNamed(project, shared.project)))) return []
  const command = `actgate connect --url ${shared.url} --project ${shellWord(shared.project)}`
  return [
    warning(
      'connection',
      `${SHARED_FILE} names another project than the one that is connected. To follow it, run: ${command}`,
    ),
  ]
}

async function examineServer(connection: Connection): Promise<Finding[]> {
  const { url } = connection
  const source = process.env.ACTGATE_TOKEN?.trim() ? 'the token in ACTGATE_TOKEN' : 'the stored token'
  let caller: Awaited<ReturnType<typeof callerOf>>
  try {
    caller = await callerOf(connection)
  } catch (error) {
    return [failed('server', `${causeOf(error)} Until it is back, agents can only read.`)]
  }
  if (!caller) return [failed('server', `${url} refuses ${source}. Run \`actgate connect\` again.`)]
  if (!caller.project) return [failed('token', PERSONAL_TOKEN)]
  const findings = [passed('server', `${url} accepts ${source}, for the project ${caller.project.name}.`)]
  if (expiryOf(caller.expires_at, Date.now()) === 'soon') {
    const day = caller.expires_at?.slice(0, 10)
    findings.push(warning('token', `This token expires on ${day}. Run \`actgate connect\` with a new one.`))
  }
  if (caller.terminal_act) {
    findings.push(warning('token', 'This token has terminal_act: whoever holds it can approve plans.'))
  }
  if (caller.modes && !caller.modes.includes(process.env.ACTGATE_MODE?.trim() || 'implementation')) {
    findings.push(
      warning('token', `This token starts runs only in ${caller.modes.join(', ')}. Set ACTGATE_MODE.`),
    )
  }
  if (/^http:\/\/(?!(localhost|127\.[\d.]+|\[::1\])(:|\/|$))/.test(url)) {
    findings.push(
      warning('server', 'The address is not https, so the token crosses the network in the clear.'),
    )
  }
  return findings
}

function examineMachine(site: Site): Finding[] {
  const findings: Finding[] = []
  const file = connectionFile(site.repository)
  if (process.platform !== 'win32' && (statSync(file).mode & 0o077) !== 0) {
    findings.push(warning('token', `Other users may read the token in ${file}. Give it mode 600.`))
  }
  const database = join(settings({ ...process.env, DATABASE_URL: undefined }).dataFolder, 'actgate.db')
  if (isReadable(database)) {
    const risk =
      'so a script that an agent runs during an Act can too. For a team, serve under another account.'
    findings.push(warning('database', `This user can open the database ${database}, ${risk}`))
  }
  if (/^postgres/i.test(process.env.DATABASE_URL ?? '')) {
    findings.push(
      warning('database', "DATABASE_URL is set here. If it is Actgate's, an agent can open the database."),
    )
  }
  return findings
}

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK)
    return true
  } catch {
    return false
  }
}

async function examineClient(site: Site, stored: StoredConnection, client: ClientName): Promise<Finding[]> {
  const setup = SETUPS[client]
  const command = `Run \`actgate connect ${client}\`.`
  if (!isConnected(stored, client)) {
    return [failed('connection', `${CLIENTS[client].title} is not connected here. ${command}`)]
  }
  if (!hasUserHooks(client)) {
    return [
      failed(
        'hooks',
        `The hooks are not in ${setup.userParts()[0]?.path}, or it no longer parses. ${command}`,
      ),
    ]
  }
  const findings = await setup.examine(site)
  const checkIn = lastCheckIn(site.root, client)
  if (checkIn)
    findings.push(passed('check_in', `It last ran the hook here at ${new Date(checkIn.at).toISOString()}.`))
  return findings
}
