// The one list of clients. Every other list of their names, paths or tools is derived from it.
import { claudeCode } from './claude-code/descriptor'
import { codex } from './codex/descriptor'
import { copilotCli } from './copilot-cli/descriptor'
import { cursor } from './cursor/descriptor'
import type { ClientDescriptor, ClientFiles } from './descriptor'
import { dsh } from './dsh/descriptor'
import { geminiCli } from './gemini-cli/descriptor'
import { openCode } from './opencode/descriptor'
import { vsCode } from './vscode/descriptor'

/** The dashboard suggests the first. When two could have sent a payload, the earlier one is taken for its sender. */
const DESCRIPTORS = [claudeCode, codex, openCode, geminiCli, dsh, cursor, vsCode, copilotCli] as const

export type ClientName = (typeof DESCRIPTORS)[number]['name']

export const CLIENT_NAMES: readonly ClientName[] = DESCRIPTORS.map(({ name }) => name)

export const CLIENTS = Object.fromEntries<ClientDescriptor>(
  DESCRIPTORS.map((client) => [client.name, client]),
) as Record<ClientName, ClientDescriptor>

export const CLIENT_FILES: readonly ClientFiles[] = DESCRIPTORS.map(({ files }) => files)

export function isClientName(name: string): name is ClientName {
  return Object.hasOwn(CLIENTS, name)
}

/** Which client sent this payload to a hook that was installed for `installedFor`. */
export function senderOf(installedFor: ClientName, payload: Readonly<Record<string, unknown>>): ClientName {
  const borrower = CLIENT_NAMES.find((name) => {
    const { borrowsHooks } = CLIENTS[name]
    return borrowsHooks?.of.includes(installedFor) && borrowsHooks.sent(payload)
  })
  return borrower ?? installedFor
}
