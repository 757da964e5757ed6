import { CLIENTS, type ClientName } from '@/clients'
import { ActgateError } from '@/lib/domain/errors'
import { createClient } from '@/sdk/client'
import { applyEdits } from '../connect/files/edits'
import { choosePlacement, planPlacement } from '../connect/install'
import { writeSharedLauncher } from '../connect/launcher'
import { SETUPS } from '../connect/setups'
import { type AgentToken, obtainToken } from '../connect/sign-in'
import { currentSite, type Site } from '../connect/site'
import { testCommands } from '../connect/test-rules'
import { PERSONAL_TOKEN, readStoredConnection, storeConnection } from '../connection/store'
import { examine } from '../doctor/examine'
import { warning, withShortHome } from '../doctor/finding'
import type { OutputOptions } from '../output'
import { reportFindings } from './doctor'

interface ConnectOptions extends OutputOptions {
  url?: string
  project?: string
  shared?: boolean
}

export async function connect(client: ClientName, options: ConnectOptions): Promise<void> {
  const site = currentSite()
  const stored = readStoredConnection(site.repository)
  const url = serverUrl(options.url ?? (process.env.ACTGATE_URL || stored?.url))
  const placement = choosePlacement(site, client, options.shared ?? false)
  // A file that cannot be edited is refused before anyone signs in.
  planPlacement(site, client, placement)
  const showLink = (link: string, code: string): void => {
    const text = `Open this link, and enter the code ${code}:\n\n  ${link}\n\nWaiting for you to confirm…\n`
    process.stderr.write(options.json ? `${JSON.stringify({ link, code })}\n` : `${text}\n`)
  }
  const agent = await obtainToken({ site, url, project: options.project, showLink })
  const { token, project } = agent

  const edits = planPlacement(site, client, placement)
  const clients = { ...readStoredConnection(site.repository)?.clients, [client]: placement }
  storeConnection(site.repository, { url, token, language: project.language, clients })
  if (placement === 'shared') writeSharedLauncher(sharedLauncherFiles())
  const changed = applyEdits(edits)
  // A person's token was only for making the agent's.
  const wasPersonal = (process.env.ACTGATE_TOKEN?.trim() || token) !== token
  if (wasPersonal) delete process.env.ACTGATE_TOKEN
  delete process.env.ACTGATE_URL

  const findings = await examine(site, [client])
  // Where tests can run in the sandbox, they need no rule.
  const hasSandbox = findings.some(({ check, status }) => check === 'sandbox' && status === 'ok')
  const rules = hasSandbox ? null : await proposeRules(site, url, agent)
  const { note } = SETUPS[client]
  const paragraphs = [
    [
      `Connected ${CLIENTS[client].title} to the project ${project.name}.`,
      ...changed.map((path) => withShortHome(`  wrote ${path}`)),
    ],
    changed.length > 0
      ? [...(note ? [note] : []), 'Conversations that are already open stay ungated until you restart them.']
      : [],
    options.shared
      ? [`Commit the files in the repository. Each teammate then runs \`actgate connect ${client}\` once.`]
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
    client,
    url,
    project: { id: project.id, name: project.name },
    placement,
    changed,
    proposed_rules: rules,
  }
  const reminder = wasPersonal ? [warning('token', PERSONAL_TOKEN)] : []
  reportFindings(options, [...reminder, ...findings], data, lines)
}

/** Those of every client, because a teammate may have committed the settings of another one too. */
function sharedLauncherFiles(): Record<string, string> {
  return Object.assign({}, ...Object.values(SETUPS).map((setup) => setup.sharedLauncherFiles?.()))
}

/** People paste whichever page of the dashboard they have open. */
function serverUrl(given: string | undefined): string {
  if (!given)
    throw new ActgateError('invalid_request', 'Name the server with --url, such as http://127.0.0.1:4870.')
  const text = given.trim().replace(/^(?=(localhost|127\.0\.0\.1)(:|$))/i, 'http://')
  const url = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : null
  if (!url || url.username || url.password) {
    throw new ActgateError(
      'invalid_request',
      '--url must look like https://actgate.example.com, with no password.',
    )
  }
  return url.origin
}

async function proposeRules(
  site: Site,
  url: string,
  { token, project }: AgentToken,
): Promise<{ patterns: string[]; url: string } | null> {
  const { policy } = await createClient({ url, token }).getPolicy({ project: project.id })
  const ruled = policy.rules.map(({ pattern }) => pattern.replace(/ \*$/, ''))
  const patterns = testCommands(site.root).filter((command) => !ruled.includes(command.replace(/ \*$/, '')))
  const query = new URLSearchParams([
    ['project', project.id],
    ...patterns.map((pattern) => ['rule', pattern]),
  ])
  return patterns.length === 0 ? null : { patterns, url: `${url}/connect/rules?${query}` }
}
