import { CLIENT_NAMES, CLIENTS, type ClientName } from '@/clients'
import { ActgateError } from '@/lib/domain/errors'
import { applyInstallation, hasSharedHooks, planConnecting } from '../connect/install'
import { installedClients } from '../connect/installed-clients'
import { installLauncher } from '../connect/launcher'
import { printManagedSettings } from '../connect/managed'
import { chooseServer } from '../connect/server-url'
import { SETUPS } from '../connect/setups'
import { type AgentToken, obtainToken } from '../connect/sign-in'
import { currentSite, type Site } from '../connect/site'
import { testCommands } from '../connect/test-rules'
import { apiClient, currentNetwork } from '../connection/api'
import type { Network } from '../connection/network'
import {
  connectionsTo,
  PERSONAL_TOKEN,
  type Placement,
  readStoredConnection,
  storeConnection,
  updateConnectionsTo,
} from '../connection/store'
import { examine } from '../doctor/examine'
import { warning, withShortHome } from '../doctor/finding'
import type { OutputOptions } from '../output'
import { reportFindings } from './doctor'

interface ConnectOptions extends OutputOptions {
  url?: string
  project?: string
  shared?: boolean
  managed?: boolean
}

const TITLES = new Intl.ListFormat('en-GB')

export async function connect(named: ClientName | undefined, options: ConnectOptions): Promise<void> {
  if (options.managed) return printManagedSettings(named, options)
  const site = currentSite()
  const clients = named ? [named] : installedClients()
  if (clients.length === 0) {
    throw new ActgateError(
      'invalid_request',
      `No client is installed here. Name one: ${CLIENT_NAMES.join(', ')}.`,
    )
  }
  const url = chooseServer(site, options.url)
  // A file that cannot be edited is refused before anyone signs in.
  await planConnecting(site, clients, url, options.shared ? { id: '', name: '' } : null)
  const network = await currentNetwork(url, connectionsTo(url)[0]?.network)
  const showLink = (link: string, code: string, canNameProject: boolean): void => {
    const hint = canNameProject
      ? 'No project fits this repository. Name one with --project, or choose it in the browser.\n'
      : ''
    const text = `${hint}Open this link, and enter the code ${code}:\n\n  ${link}\n\nWaiting for you to confirm…\n`
    process.stderr.write(options.json ? `${JSON.stringify({ link, code })}\n` : `${text}\n`)
  }
  const agent = await obtainToken({ site, url, network, project: options.project, showLink })
  const { token, project } = agent

  const edits = await planConnecting(site, clients, url, options.shared ? project : null)
  installLauncher(Object.values(SETUPS).flatMap(({ plugin }) => plugin ?? []))
  const changed = applyInstallation(edits)
  const placements = remember(site, clients, url, network, agent)
  // A person's token was only for making the agent's.
  const wasPersonal = (process.env.ACTGATE_TOKEN?.trim() || token) !== token
  if (wasPersonal) delete process.env.ACTGATE_TOKEN
  delete process.env.ACTGATE_URL

  const findings = await examine(site, clients)
  // Where tests can run in the sandbox, they need no rule.
  const hasSandbox = findings.some(({ check, status }) => check === 'sandbox' && status === 'ok')
  const rules = hasSandbox ? null : await proposeRules(site, url, network, agent)
  const paragraphs = [
    [
      `Connected ${TITLES.format(clients.map((client) => CLIENTS[client].title))} to the project ${project.name}.`,
      ...changed.map((path) => withShortHome(`  wrote ${path}`)),
    ],
    changed.length > 0
      ? [
          ...clients.flatMap((client) => SETUPS[client].note ?? []),
          'Restart any conversation that is already open.',
        ]
      : [],
    options.shared
      ? [
          'Commit the files in the repository. A teammate who is not signed in then runs `actgate connect` once.',
        ]
      : [],
    rules
      ? [
          `In Plan, agents cannot run ${rules.patterns.join(', ')}. An admin can allow that here:`,
          `  ${rules.url}`,
        ]
      : [],
  ]
  const lines = paragraphs.flatMap((paragraph) => (paragraph.length > 0 ? [...paragraph, ''] : []))
  const data = {
    client: named ?? null,
    clients,
    url,
    project: { id: project.id, name: project.name },
    placement: placements.includes('shared') ? 'shared' : 'user',
    changed,
    proposed_rules: rules,
  }
  const reminder = wasPersonal ? [warning('token', PERSONAL_TOKEN)] : []
  reportFindings(options, [...reminder, ...findings], data, lines)
}

/** Stores the connection, and returns where each client's hooks are. */
function remember(
  site: Site,
  clients: readonly ClientName[],
  url: string,
  network: Network,
  { token, project: { id, name, language }, machineToken }: AgentToken,
): Placement[] {
  const stored = readStoredConnection(site.repository)
  const placed = clients.map((client) => [client, hasSharedHooks(site, client) ? 'shared' : 'user'] as const)
  storeConnection(site.repository, {
    ...{ url, token, language },
    project: { id, name },
    clients: { ...stored?.clients, ...Object.fromEntries(placed) },
    ungated: stored?.ungated?.filter((client) => !clients.includes(client)) ?? [],
  })
  updateConnectionsTo(url, () => ({ network, machineToken }))
  return placed.map(([, placement]) => placement)
}

async function proposeRules(
  site: Site,
  url: string,
  network: Network,
  { token, project }: AgentToken,
): Promise<{ patterns: string[]; url: string } | null> {
  const { policy } = await apiClient({ url, token, network }).getPolicy({ project: project.id })
  const ruled = policy.rules.map(({ pattern }) => pattern.replace(/ \*$/, ''))
  const patterns = testCommands(site.root).filter((command) => !ruled.includes(command.replace(/ \*$/, '')))
  const query = new URLSearchParams([
    ['project', project.id],
    ...patterns.map((pattern) => ['rule', pattern]),
  ])
  return patterns.length === 0 ? null : { patterns, url: `${url}/connect/rules?${query}` }
}
