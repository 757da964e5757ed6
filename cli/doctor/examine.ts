import { accessSync, constants, statSync } from 'node:fs'
import { join } from 'node:path'
import { CLIENT_NAMES, CLIENTS, type ClientName } from '@/clients'
import { settings } from '@/lib/infra/settings'
import { packageFile } from '../connect/launcher'
import { SETUPS } from '../connect/setups'
import { callerOf } from '../connect/sign-in'
import type { Site } from '../connect/site'
import { lastCheckIn } from '../connection/check-ins'
import {
  type Connection,
  connectionFile,
  PERSONAL_TOKEN,
  readConnection,
  readStoredConnection,
  whyNotConnected,
} from '../connection/store'
import { causeOf } from '../hook/text'
import { type Finding, failed, passed, warning } from './finding'
import { examineSandbox } from './sandbox'

/** Whether the gate is live here, for these clients or for all that are connected. It records nothing on any tape. */
export async function examine(site: Site, only?: readonly ClientName[]): Promise<Finding[]> {
  const stored = readStoredConnection(site.repository)
  const connection = readConnection(site.repository)
  if (!stored) {
    return [failed('connection', 'This repository is not connected. Run `actgate connect CLIENT --url URL`.')]
  }
  if (!connection) return [failed('connection', whyNotConnected())]
  const findings = [...(await examineServer(connection)), ...examineMachine(site)]
  // Without the server, each hook would only retry and then say the same.
  if (findings.some(({ status }) => status === 'failed')) return findings
  findings.push(await examineSandbox(site.root))
  for (const client of only ?? CLIENT_NAMES.filter((name) => stored.clients?.[name])) {
    const ofClient = await examineClient(site, client).catch((error) => [
      failed('hooks', `Its settings cannot be checked: ${causeOf(error)}`),
    ])
    findings.push(...ofClient.map((finding) => ({ ...finding, client })))
  }
  return findings
}

async function examineServer({ url, token }: Connection): Promise<Finding[]> {
  const source = process.env.ACTGATE_TOKEN?.trim() ? 'the token in ACTGATE_TOKEN' : 'the stored token'
  let caller: Awaited<ReturnType<typeof callerOf>>
  try {
    caller = await callerOf(url, token)
  } catch (error) {
    return [failed('server', `${causeOf(error)} Until it is back, agents can only read.`)]
  }
  if (!caller) return [failed('server', `${url} refuses ${source}. Run \`actgate connect\` again.`)]
  if (!caller.project) return [failed('token', PERSONAL_TOKEN)]
  const findings = [passed('server', `${url} accepts ${source}, for the project ${caller.project.name}.`)]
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
  if (/[\\/]_npx[\\/]/.test(packageFile('.'))) {
    findings.push(
      warning(
        'program',
        "The hooks run from npx's cache, which may be cleared. Install Actgate and connect again.",
      ),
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

async function examineClient(site: Site, client: ClientName): Promise<Finding[]> {
  const setup = SETUPS[client]
  const placement = readStoredConnection(site.repository)?.clients?.[client]
  const command = `Run \`actgate connect ${client}\`.`
  if (!placement) return [failed('connection', `${CLIENTS[client].title} is not connected here. ${command}`)]
  if (!setup.isInstalled(site, placement)) {
    const path = setup.parts(site, placement)[0]?.path
    return [failed('hooks', `The hooks are gone from ${path}, or it no longer parses. ${command}`)]
  }
  const findings = await setup.examine(site, placement)
  const checkIn = lastCheckIn(site.root, client)
  if (checkIn)
    findings.push(passed('check_in', `It last ran the hook here at ${new Date(checkIn.at).toISOString()}.`))
  return findings
}
