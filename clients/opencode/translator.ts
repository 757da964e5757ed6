// The payload is what the plugin was called with, `{hook, input, output}`, and `cwd` and `rootSessionID`.

import type { Fields, HookEventDetails, ToolCall, Translator } from '@/cli/hook/events'
import {
  fieldsOf,
  optionalInteger,
  optionalText,
  originOf,
  present,
  readStart,
  requiredText,
} from '@/cli/hook/translation/payload'
import { describeCall, describeMcpCall, MCP_SERVER_NAME } from '@/cli/hook/translation/tools'
import { openCode } from './descriptor'

const OWN_PREFIX = `${MCP_SERVER_NAME}_`

function readCall(input: Fields, toolInput: unknown): ToolCall {
  const tool = requiredText(input, 'tool')
  const call = tool.startsWith(OWN_PREFIX)
    ? describeMcpCall(tool, fieldsOf(toolInput), MCP_SERVER_NAME, tool.slice(OWN_PREFIX.length))
    : describeCall(openCode.tools, tool, fieldsOf(toolInput))
  return { ...call, id: optionalText(input.callID) }
}

/** OpenCode marks as synthetic the parts that it, a plugin or an attached file added. */
function typedText(parts: unknown): string {
  const typed = (Array.isArray(parts) ? parts : []).map(fieldsOf).filter((part) => !part.synthetic)
  return typed
    .flatMap((part) => (part.type === 'text' && optionalText(part.text)) || [])
    .map(unquoted)
    .join('\n')
}

/** `opencode run` quotes an argument that has a space, and quoted text is never taken for a new requirement. */
function unquoted(text: string): string {
  const inside = text.slice(1, -1)
  const isQuoted =
    text.startsWith('"') && text.endsWith('"') && inside.includes(' ') && !/(?<!\\)"/.test(inside)
  return isQuoted ? inside.replaceAll('\\"', '"') : text
}

function readDetails(payload: Fields, input: Fields): HookEventDetails | null {
  const output = fieldsOf(payload.output)
  switch (payload.hook === 'event' ? input.type : payload.hook) {
    // The plugin's own events, since OpenCode has none for a conversation that is resumed or left.
    case 'session.opened':
      return readStart(input.isFork ? 'fork' : 'startup')
    case 'session.closed':
      return { type: 'end', cleared: false }
    case 'chat.message':
      return payload.rootSessionID
        ? { type: 'subagent_start' }
        : { type: 'prompt', text: typedText(output.parts) }
    case 'tool.execute.before':
      return { type: 'before_tool', call: readCall(input, output.args) }
    case 'tool.execute.after':
      return { type: 'after_tool', call: readCall(input, input.args) }
    case 'session.compacted':
      return { type: 'compacted' }
    case 'session.idle':
      return {
        type: 'turn_end',
        reply: optionalText(output.text) ?? '',
        wasSentBack: payload.wasSentBack === true,
      }
    default:
      return null
  }
}

export const translator: Translator = {
  client: openCode.name,
  hearsBeforeTool: false,
  read(payload) {
    const input = fieldsOf(payload.input)
    const details = readDetails(payload, input)
    if (!details) return null
    const sessionId = requiredText(payload.hook === 'event' ? fieldsOf(input.properties) : input, 'sessionID')
    return { ...originOf(sessionId, payload.cwd, payload.rootSessionID), ...details }
  },
  exitCodeOf: ({ output }) => optionalInteger(fieldsOf(fieldsOf(output).metadata).exit),
  write: (reply) => present({ ...reply }),
}
