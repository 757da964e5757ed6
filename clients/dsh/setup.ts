import { homedir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseDocument } from 'yaml'
import { behindBom, listAt, readText, valueAt, withLinesAdded } from '@/cli/connect/files/text'
import { launcherFile, type Plugin, pluginLoaderFile } from '@/cli/connect/launcher'
import type { ClientSetup } from '@/cli/connect/setup'
import { failed, unchecked } from '@/cli/doctor/finding'
import { examineMcpServer, judgeProbe } from '@/cli/doctor/hooks'
import { PROBE_SESSION } from '@/cli/hook/steps/probe'
import { dshPatch } from './patch'

const PLUGIN: Plugin = { file: 'dist/dsh.js', exports: ['name', 'inject', 'apply'] }
const BEGIN = '# actgate: begin'
const END = '# actgate: end'
const BLOCK = new RegExp(`^${BEGIN}\\r?\\n[^]*?^${END}(\\r?\\n|$)`, 'm')
const EMPTY_LIST = /^\[\s*\][ \t]*(\r?\n|$)/m

/** dsh lays this file over every profile. */
function patchFile(): string {
  return join(process.env.DSH_HOME || join(homedir(), '.dsh'), 'cordis.patch.yml')
}

function parsePatches(text: string): unknown[] {
  const document = parseDocument(text)
  const [error] = document.errors
  if (error) throw new Error(`it is not valid YAML (line ${error.linePos?.[0].line ?? 1})`)
  const patches: unknown = document.toJS() ?? []
  if (!Array.isArray(patches)) throw new Error('it does not hold a list of patches')
  return patches
}

function addPatch(text: string): string {
  parsePatches(text)
  const patch = dshPatch(pluginLoaderFile(PLUGIN), [launcherFile('actgate')], { ifConnected: true })
  const lines = [BEGIN, ...patch.trimEnd().split('\n'), END]
  const edited = behindBom(text, (body) =>
    withLinesAdded(body.replace(BLOCK, '').replace(EMPTY_LIST, ''), lines),
  )
  if (parseDocument(edited).errors.length > 0)
    throw new Error('write it as a list with one "- " for each patch')
  return edited
}

function removePatch(text: string): string {
  const rest = behindBom(text, (body) => body.replace(BLOCK, ''))
  // dsh refuses a file that holds comments alone.
  const needsList = rest !== text && rest.trim() !== '' && parsePatches(rest).length === 0
  return needsList ? withLinesAdded(rest, ['[]']) : rest
}

/** Loads the plugin as dsh does, and offers it a write. */
async function probe(entry: unknown, cwd: string): Promise<string | null> {
  const listeners = new Map<string, (...inputs: unknown[]) => Promise<unknown>>()
  const context = {
    on: listeners.set.bind(listeners),
    tools: { register() {} },
    systemPrompt: { section() {} },
  }
  const plugin = await import(pathToFileURL(String(valueAt(entry, ['name']))).href)
  plugin.apply(context, valueAt(entry, ['config']))
  const agent = { session: { header: { id: PROBE_SESSION, cwd } } }
  const call = { name: 'write', arguments: { file_path: 'probe.txt' }, callId: PROBE_SESSION, agent }
  const decision = await listeners.get('tools/pre-execute')?.(call, async () => ({ kind: 'allow' }))
  return valueAt(decision, ['kind']) === 'deny' ? String(valueAt(decision, ['reason'])) : null
}

export const setup: ClientSetup = {
  plugin: PLUGIN,
  userParts: () => [{ path: patchFile(), add: addPatch, remove: removePatch }],
  hasHooks: (path) => readText(path)?.includes(BEGIN) ?? false,
  async examine(site) {
    const patches = parsePatches(readText(patchFile()) ?? '')
    const entries = [...patches.flatMap((patch) => listAt(patch, ['insert'])), ...patches]
    const named = (id: string): unknown[] => entries.filter((entry) => valueAt(entry, ['id']) === id)
    const isDisabled = named('actgate').some((entry) => valueAt(entry, ['disabled']))
    return [
      judgeProbe(await probe(named('actgate')[0], site.root)),
      ...(isDisabled ? [failed('enabled', `${patchFile()} disables the plugin. Remove that.`)] : []),
      await examineMcpServer(site, patchFile(), valueAt(named('actgate-mcp'), [0, 'config'])),
      unchecked(
        'dsh was not started, so a profile or a --patch that disables the plugin would not be noticed.',
      ),
    ]
  },
  headless: {
    init: {
      args: ['--profile', 'headless'],
      grant: 'what its headless profile allows',
      promptIsArgument: true,
    },
    execute: {
      args: ['--profile', 'headless'],
      grant: 'what its headless profile allows',
      promptIsArgument: true,
    },
  },
}
