// The one list of clients. Every other list of their names, paths or tools is derived from it.
import { claudeCode } from './claude-code/descriptor'
import { codex } from './codex/descriptor'
import { copilotCliFiles } from './copilot-cli/descriptor'
import { cursorFiles } from './cursor/descriptor'
import type { ClientDescriptor, ClientFiles } from './descriptor'
import { dsh } from './dsh/descriptor'
import { geminiCli } from './gemini-cli/descriptor'
import { openCode } from './opencode/descriptor'
import { vsCodeFiles } from './vscode/descriptor'

/** The clients that Actgate connects. The dashboard suggests the first. */
const CONNECTABLE = [claudeCode, codex, openCode, geminiCli, dsh] as const

/** The clients that Actgate does not connect. Their hook settings can run programs, so they are protected too. */
const PROTECTED_ONLY = [cursorFiles, copilotCliFiles, vsCodeFiles]

export type ClientName = (typeof CONNECTABLE)[number]['name']

export const CLIENT_NAMES: readonly ClientName[] = CONNECTABLE.map(({ name }) => name)

export const CLIENTS = Object.fromEntries<ClientDescriptor>(
  CONNECTABLE.map((client) => [client.name, client]),
) as Record<ClientName, ClientDescriptor>

export const CLIENT_FILES: readonly ClientFiles[] = [
  ...CONNECTABLE.map(({ files }) => files),
  ...PROTECTED_ONLY,
]

export function isClientName(name: string): name is ClientName {
  return Object.hasOwn(CLIENTS, name)
}
