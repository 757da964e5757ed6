// Edits a JSON file of settings in which `hooks` maps each event to groups of hooks, as most clients have it.
import type { ClientName } from '@/clients'
import { parseJson, removeJson, setJson } from './files/json'
import { listAt, readText, valueAt } from './files/text'
import type { HookCommand, HookSettings } from './hook-settings'
import { type Launcher, ownLauncher, SHARED_LAUNCHER } from './launcher'
import { guardWords, type Placement } from './setup'

export interface InstalledHook {
  event: string
  group: number
  index: number
  matcher: unknown
  hook: HookCommand
}

export function launcherFor(placement: Placement): Launcher {
  return placement === 'shared' ? SHARED_LAUNCHER : ownLauncher()
}

export function hookCommand(client: ClientName, placement: Placement): string {
  return [launcherFor(placement).shell, 'hook', client, ...guardWords(placement)].join(' ')
}

export function mcpServer(client: ClientName, placement: Placement): { command: string; args: string[] } {
  const { command, argumentsFor } = launcherFor(placement)
  return { command, args: argumentsFor('mcp', ...guardWords(placement, client)) }
}

/** Actgate's hooks, wherever the program was when they were written. */
export function installedHooks(settings: unknown, client: ClientName): InstalledHook[] {
  const ours = new RegExp(`actgate(\\.cjs)?['"]? hook ${client}( |$)`)
  return Object.keys(valueAt(settings, ['hooks']) ?? {}).flatMap((event) =>
    listAt(settings, ['hooks', event]).flatMap((entry, group) =>
      listAt(entry, ['hooks']).flatMap((hook, index) =>
        ours.test(String(valueAt(hook, ['command'])))
          ? { event, group, index, matcher: valueAt(entry, ['matcher']), hook: hook as HookCommand }
          : [],
      ),
    ),
  )
}

export function addHooks(text: string, client: ClientName, hooks: HookSettings): string {
  let edited = text
  for (const [event, [entry]] of Object.entries(hooks)) {
    const settings = parseJson(edited)
    const groups = listAt(settings, ['hooks', event])
    const installed = installedHooks(settings, client).filter((each) => each.event === event)
    const [found] = installed
    const own = installed.filter(({ group }) => group === found?.group)
    const size = found ? listAt(groups[found.group], ['hooks']).length : 0
    // Updated where it stands, since Codex trusts each hook by its position.
    if (found && size > own.length) {
      for (const [order, hook] of entry?.hooks.entries() ?? []) {
        edited = setJson(
          edited,
          ['hooks', event, found.group, 'hooks', own[order]?.index ?? size + order - own.length],
          hook,
        )
      }
    } else {
      edited = setJson(edited, ['hooks', event, found?.group ?? groups.length], entry)
    }
  }
  return edited
}

export function removeHooks(text: string, client: ClientName): string {
  let edited = text
  for (const { event, group, index } of installedHooks(parseJson(text), client).reverse()) {
    const path = ['hooks', event, group]
    const isAlone = listAt(parseJson(edited), [...path, 'hooks']).length === 1
    edited = removeJson(edited, isAlone ? path : [...path, 'hooks', index])
  }
  return edited
}

/** Empty for a file that is missing or broken. */
export function readSettings(path: string): object {
  try {
    return parseJson(readText(path) ?? '')
  } catch {
    return {}
  }
}

export function hasHooks(path: string, client: ClientName): boolean {
  return installedHooks(readSettings(path), client).length > 0
}
