// Edits a JSON file of settings in which `hooks` maps each event to groups of hooks, as most clients have it.
import type { ClientName } from '@/clients'
import type { Placement } from '../connection/store'
import { hookCommands } from './commands'
import type { Part } from './files/edits'
import { parseJson, removeJson, setJson } from './files/json'
import { listAt, readText, valueAt } from './files/text'
import type { HookCommand, HookFormat } from './hook-settings'

export interface InstalledHook {
  event: string
  group: number
  index: number
  matcher: unknown
  hook: HookCommand
}

/** Actgate's hooks, wherever the program was when they were written. */
export function installedHooks(settings: unknown, client: ClientName): InstalledHook[] {
  const ours = new RegExp(`actgate(\\.cjs)?['"]? hook ${client}([ ;]|$)`)
  return Object.keys(valueAt(settings, ['hooks']) ?? {}).flatMap((event) =>
    listAt(settings, ['hooks', event]).flatMap((entry, group) =>
      hooksIn(entry).flatMap((hook, index) =>
        ours.test(String(valueAt(hook, ['command'])))
          ? { event, group, index, matcher: valueAt(entry, ['matcher']), hook: hook as HookCommand }
          : [],
      ),
    ),
  )
}

/** In a flat file, an entry is itself the one hook of its group. */
function hooksIn(entry: unknown): unknown[] {
  return valueAt(entry, ['command']) === undefined ? listAt(entry, ['hooks']) : [entry]
}

/** Adds and removes Actgate's hooks in a settings file that needs no other Actgate setting. */
export function hooksPart(path: string, format: HookFormat, placement: Placement): Part {
  return {
    path,
    add: (text) => addHooks(text, format, placement),
    remove(text) {
      const rest = removeHooks(text, format.client)
      const isLeftEmpty = rest !== text && Object.keys(parseJson(rest)).join() === 'version'
      return isLeftEmpty ? removeJson(rest, ['version']) : rest
    },
  }
}

export function addHooks(text: string, { client, hooks, isFlat }: HookFormat, placement: Placement): string {
  const needsVersion = isFlat && valueAt(parseJson(text), ['version']) === undefined
  let edited = needsVersion ? setJson(text, ['version'], 1) : text
  for (const [event, [entry]] of Object.entries(hooks(hookCommands(client, placement)))) {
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
      edited = setJson(
        edited,
        ['hooks', event, found?.group ?? groups.length],
        isFlat ? entry?.hooks[0] : entry,
      )
    }
  }
  return edited
}

export function removeHooks(text: string, client: ClientName): string {
  let edited = text
  for (const { event, group, index } of installedHooks(parseJson(text), client).reverse()) {
    const path = ['hooks', event, group]
    const isAlone = hooksIn(valueAt(parseJson(edited), path)).length === 1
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
