// The settings with which Claude Code skips Actgate's hooks or its MCP server.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { listAt, valueAt } from '@/cli/connect/files/text'
import { hasHooks, readSettings } from '@/cli/connect/hooks'
import type { Site } from '@/cli/connect/site'
import { type Finding, failed } from '@/cli/doctor/finding'
import { claudeCode } from './descriptor'
import { managedFiles, managedFolder, ownFiles } from './folders'

const ENFORCE = 'An administrator can add the hooks that `actgate connect --managed` prints.'
const NO_PLANS = 'so Claude Code does not start the MCP server, and no plan can be submitted'

interface Setting {
  path: string
  value: unknown
}

/** The value in the first of these files that has one. */
function strongest(paths: readonly string[], key: string): Setting | undefined {
  return paths
    .map((path) => ({ path, value: valueAt(readSettings(path), [key]) }))
    .find(({ value }) => value !== undefined)
}

/** The file in which `strictPluginOnlyCustomization` leaves this feature to plugins. */
function pluginOnly(feature: 'hooks' | 'mcp'): string | undefined {
  return managedFiles().find((path) => {
    const value = valueAt(readSettings(path), ['strictPluginOnlyCustomization'])
    return value === true || (Array.isArray(value) && value.includes(feature))
  })
}

/** `server` is the user's entry for the MCP server. */
export function examineRestrictions({ root, mainRoot }: Site, server: unknown): Finding[] {
  const own = ownFiles([...new Set([process.cwd(), root, mainRoot])])
  const hooks = whyHooksAreSkipped(own)
  const mcp = whyServerIsSkipped(own, [valueAt(server, ['command']), ...listAt(server, ['args'])])
  return [...(hooks ? [failed('enabled', hooks)] : []), ...(mcp ? [failed('mcp', mcp)] : [])]
}

function whyHooksAreSkipped(own: string[]): string | null {
  const managed = managedFiles()
  const isEnforced = managed.some((path) => hasHooks(path, claudeCode.name))
  const allOff = strongest(isEnforced ? managed : [...managed, ...own], 'disableAllHooks')
  if (allOff?.value === true)
    return `${allOff.path} sets disableAllHooks, so Claude Code skips the hooks. Remove it.`
  if (isEnforced) return null
  const onlyManaged = strongest(managed, 'allowManagedHooksOnly')
  if (onlyManaged?.value === true) {
    return `${onlyManaged.path} sets allowManagedHooksOnly, so Claude Code skips the hooks. ${ENFORCE}`
  }
  const locked = pluginOnly('hooks')
  return locked
    ? `${locked} sets strictPluginOnlyCustomization, so Claude Code skips the hooks. ${ENFORCE}`
    : null
}

function whyServerIsSkipped(own: string[], command: unknown[]): string | null {
  const managed = managedFiles()
  const fixedList = join(managedFolder(), 'managed-mcp.json')
  const addIt = `An administrator can add a server named actgate to ${fixedList}, with the command ${JSON.stringify(command)}.`
  const locked = pluginOnly('mcp')
  if (valueAt(readSettings(fixedList), ['mcpServers', 'actgate']) === undefined) {
    if (existsSync(fixedList)) return `${fixedList} leaves Actgate out, ${NO_PLANS}. ${addIt}`
    if (locked) return `${locked} sets strictPluginOnlyCustomization, ${NO_PLANS}. ${addIt}`
  }

  const byName = (entry: unknown): boolean => valueAt(entry, ['serverName']) === 'actgate'
  const byCommand = (entry: unknown): boolean =>
    JSON.stringify(valueAt(entry, ['serverCommand'])) === JSON.stringify(command)
  const denying = [...managed, ...own].find((path) =>
    listAt(readSettings(path), ['deniedMcpServers']).some((entry) => byName(entry) || byCommand(entry)),
  )
  if (denying) return `deniedMcpServers in ${denying} names Actgate, ${NO_PLANS}. Remove that entry.`

  const sources =
    strongest(managed, 'allowManagedMcpServersOnly')?.value === true ? managed : [...managed, ...own]
  const allowed = sources.flatMap((path) => listAt(readSettings(path), ['allowedMcpServers']))
  // Once the list has a command in it, a name is no longer enough.
  const needsCommand = allowed.some((entry) => valueAt(entry, ['serverCommand']) !== undefined)
  const list = strongest(sources, 'allowedMcpServers')
  if (!list || allowed.some(needsCommand ? byCommand : byName)) return null
  const entry = JSON.stringify(needsCommand ? { serverCommand: command } : { serverName: 'actgate' })
  return `allowedMcpServers in ${list.path} leaves Actgate out, ${NO_PLANS}. Add ${entry} to it.`
}
