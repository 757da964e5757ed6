import type { Translator } from '../hook/events'
import { claudeCode } from './claude-code'
import type { ClientName } from './clients'
import { codex } from './codex'
import { dsh } from './dsh'
import { geminiCli } from './gemini-cli'
import { openCode } from './opencode'

export const TRANSLATORS: Record<ClientName, Translator> = {
  'claude-code': claudeCode,
  codex,
  opencode: openCode,
  'gemini-cli': geminiCli,
  dsh,
}
