import type { Fields, HookEventDetails, ToolCall, Translator } from '@/cli/hook/events'
import {
  asFeedback,
  fieldsOf,
  optionalText,
  originOf,
  present,
  readStart,
  requiredText,
} from '@/cli/hook/translation/payload'
import { describeCall, describeMcpCall } from '@/cli/hook/translation/tools'
import { geminiCli } from './descriptor'

/** The message that follows each summary. A tool's output cannot pass for it, since its quotes are escaped. */
const COMPACTION_MARK = '"text":"Got it. Thanks for the additional context!"'

function readCall(payload: Fields): ToolCall {
  const tool = requiredText(payload, 'tool_name')
  const input = fieldsOf(payload.tool_input)
  if (!payload.mcp_context) return describeCall(geminiCli.tools, tool, input)
  const { server_name, tool_name } = fieldsOf(payload.mcp_context)
  return describeMcpCall(tool, input, server_name, tool_name)
}

function readDetails(payload: Fields): HookEventDetails | null {
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return readStart(payload.source)
    case 'SessionEnd':
      return { type: 'end', cleared: payload.reason === 'clear' }
    case 'PreCompress':
      return payload.trigger === 'manual' ? { type: 'compacted' } : null
    case 'BeforeAgent':
      return { type: 'prompt', text: optionalText(payload.prompt) ?? '' }
    case 'BeforeTool':
      return { type: 'before_tool', call: readCall(payload) }
    case 'AfterTool':
      return { type: 'after_tool', call: readCall(payload) }
    case 'AfterAgent': {
      const reply = optionalText(payload.prompt_response) ?? ''
      return { type: 'turn_end', reply, wasSentBack: payload.stop_hook_active === true }
    }
    default:
      return null
  }
}

export const translator: Translator = {
  client: geminiCli.name,
  hearsBeforeTool: false,
  read(payload) {
    const details = readDetails(payload)
    if (!details) return null
    const file = optionalText(payload.transcript_path)
    const compactionTrace = file === undefined ? undefined : { file, mark: COMPACTION_MARK }
    return { ...originOf(requiredText(payload, 'session_id'), payload.cwd), compactionTrace, ...details }
  },
  exitCodeOf({ tool_input: input, tool_response: response }) {
    const { llmContent, error } = fieldsOf(response)
    // These lines follow the output. The one with the code is left out when the code is 0.
    const ending =
      /(?:\nExit Code: (\d+))?(\nSignal: .*)?(?:\nBackground PIDs: .*)?\nProcess Group PGID: \d+\s*(?:<\/untrusted_context>\s*)?$/
    const [found, code, signal] = ending.exec(String(llmContent).slice(-1000)) ?? []
    if (!found || signal || fieldsOf(input).is_background) return undefined
    return code !== undefined ? Number(code) : error ? undefined : 0
  },
  write({ refusal, context, notice, input }, type, payload) {
    if (refusal) return { decision: 'deny', reason: type === 'turn_end' ? asFeedback(refusal) : refusal }
    const specific = present({ tool_input: input, additionalContext: type !== 'turn_end' && context })
    const hookEventName = payload.hook_event_name
    const hookSpecificOutput = Object.keys(specific).length > 0 && { hookEventName, ...specific }
    return present({ systemMessage: notice, hookSpecificOutput })
  },
}
