import type { ClientName } from '../../agents/clients'
import { claudeCode } from './claude-code'
import { codex } from './codex'
import { dsh } from './dsh'
import { geminiCli } from './gemini-cli'
import { openCode } from './opencode'
import type { ClientSetup } from './setup'

export const SETUPS: Record<ClientName, ClientSetup> = {
  'claude-code': claudeCode,
  codex,
  opencode: openCode,
  'gemini-cli': geminiCli,
  dsh,
}
