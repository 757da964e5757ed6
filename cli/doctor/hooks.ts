import { CLIENTS } from '@/clients'
import { version } from '@/package.json'
import { hookCommands } from '../connect/commands'
import { listAt, readText, valueAt } from '../connect/files/text'
import type { HookFormat } from '../connect/hook-settings'
import { installedHooks, readSettings } from '../connect/hooks'
import type { Site } from '../connect/site'
import { PROBE_ANSWER, PROBE_SESSION } from '../hook/steps/probe'
import { causeOf } from '../hook/text'
import { type Finding, failed, passed } from './finding'
import { askOverStdio, runShell } from './process'

const AGAIN = 'Run `actgate connect` again.'

/** Finds each event's hook in the file, and offers a write to the one that runs before tools. */
export async function examineHooks(site: Site, format: HookFormat, path: string): Promise<Finding[]> {
  const hooks = installedHooks(readSettings(path), format.client)
  const missing = Object.entries(format.hooks(hookCommands(format.client, 'user'))).filter(
    ([event, [entry]]) =>
      !hooks.some(
        (each) =>
          each.event === event &&
          each.matcher === entry?.matcher &&
          each.hook.onFailure === entry?.hooks[0]?.onFailure &&
          each.hook.failClosed === entry?.hooks[0]?.failClosed,
      ),
  )
  const gate = hooks.find(({ event }) => event === format.gateEvent)
  if (!gate || missing.length > 0) {
    const events = missing.map(([event]) => event).join(', ')
    return [failed('hooks', `In ${path}, these hooks are missing or were changed: ${events}. ${AGAIN}`)]
  }
  const payload = {
    ...format.trialWrite,
    hook_event_name: gate.event,
    session_id: PROBE_SESSION,
    cwd: site.root,
  }
  const { code, stdout, stderr } = await runShell(gate.hook.command, site.root, JSON.stringify(payload))
  const probe =
    code === 0
      ? judgeProbe(refusalIn(stdout, format))
      : failed(
          'gate',
          `The hook command fails: ${stderr.trim().split('\n')[0] || `exit code ${code}`}. ${AGAIN}`,
        )
  return [examineSyntax(format, path), probe]
}

/** `connect` keeps whatever it finds in a file, and a client drops the hooks of a file that it cannot read. */
function examineSyntax({ client, toStrictJson, syntaxErrors }: HookFormat, path: string): Finding {
  const text = readText(path) ?? ''
  try {
    JSON.parse(toStrictJson?.(text) ?? text)
    return passed('hooks', `The hooks are in ${path}.`)
  } catch {
    return failed(
      'hooks',
      `${CLIENTS[client].title} cannot read ${path} while it has ${syntaxErrors}. Remove that.`,
    )
  }
}

function refusalIn(stdout: string, format: HookFormat): string | null {
  try {
    return format.refusalIn(JSON.parse(stdout))
  } catch {
    return null
  }
}

export function judgeProbe(refusal: string | null): Finding {
  if (refusal === PROBE_ANSWER)
    return passed('gate', 'The installed hook reached the server and refused a trial write.')
  if (refusal === null) return failed('gate', `The installed hook let a trial write through. ${AGAIN}`)
  return failed('gate', `The installed hook refuses all work: ${refusal}`)
}

/** Starts the configured server, and asks it for its tools. */
export async function examineMcpServer(site: Site, path: string, entry: unknown): Promise<Finding> {
  const command = valueAt(entry, ['command'])
  if (typeof command !== 'string' || valueAt(entry, ['enabled']) === false) {
    return failed('mcp', `${path} starts no MCP server named actgate, so no plan can be submitted. ${AGAIN}`)
  }
  const hello = {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'actgate doctor', version },
  }
  try {
    const result = await askOverStdio(command, listAt(entry, ['args']).map(String), site.root, [
      { id: 1, method: 'initialize', params: hello },
      { method: 'notifications/initialized' },
      { id: 2, method: 'tools/list' },
    ])
    const takesPlans = listAt(result, ['tools']).some((tool) => valueAt(tool, ['name']) === 'submit_plan')
    if (!takesPlans) throw new Error('it does not offer submit_plan')
    return passed('mcp', 'The MCP server starts and takes plans.')
  } catch (error) {
    return failed('mcp', `The MCP server in ${path} does not work: ${causeOf(error)} ${AGAIN}`)
  }
}
