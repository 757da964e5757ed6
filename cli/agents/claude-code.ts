import type { Fields, Occasion, ToolCall, Translator } from '../hook/events'
import { fieldsOf, optionalText, requiredText } from './payload'
import { readCall, readOccasion, withOrigin, writeReply } from './shared-dialect'
import type { ToolTable } from './tools'

const TOOLS: ToolTable = {
  reads: [
    ...['Read', 'Glob', 'Grep', 'LS', 'LSP', 'NotebookRead', 'WebFetch', 'WebSearch', 'ToolSearch', 'Skill'],
    ...['ListMcpResourcesTool', 'ReadMcpResourceTool', 'ReadMcpResourceDirTool', 'RefreshMcpTools'],
    ...['TodoRead', 'TodoWrite', 'TaskCreate', 'TaskGet', 'TaskList', 'TaskUpdate', 'CronList'],
    ...['Agent', 'Task', 'Workflow', 'SendMessage', 'ListAgents', 'TaskOutput', 'TaskStop'],
    ...['BashOutput', 'KillShell', 'ScheduleWakeup', 'WaitForMcpServers', 'ReadNotifications'],
    ...['AskUserQuestion', 'PushNotification', 'ReportFindings', 'StructuredOutput', 'ProposeGoal'],
    ...['EnterPlanMode', 'ExitPlanMode'],
  ],
  writes: { Write: 'file_path', Edit: 'file_path', MultiEdit: 'file_path', NotebookEdit: 'notebook_path' },
  shells: ['Bash'],
}

/** The sources of prompts that nobody typed. */
const SCHEDULED = ['loop_wakeup', 'schedule_wakeup']

function readClaudeCall(payload: Fields): ToolCall {
  const { command, plan } = fieldsOf(payload.tool_input)
  const isCommand = payload.tool_name === 'Monitor' && optionalText(command) !== undefined
  const call = readCall(isCommand ? { ...TOOLS, shells: ['Monitor'] } : TOOLS, payload)
  const offersPlan = call.tool === 'ExitPlanMode' && !payload.agent_id
  return offersPlan ? { ...call, offeredPlan: optionalText(plan) ?? '' } : call
}

function readClaudeOccasion(payload: Fields): Occasion | null {
  if (payload.hook_event_name === 'ConfigChange') {
    return { type: 'settings_changed', file: requiredText(payload, 'file_path') }
  }
  if (payload.hook_event_name === 'UserPromptSubmit' && SCHEDULED.includes(String(payload.source))) {
    return { type: 'prompt', text: '' }
  }
  if (payload.hook_event_name === 'SessionEnd' && payload.reason === 'clear') return { type: 'clearing' }
  return readOccasion(payload, () => readClaudeCall(payload))
}

export const claudeCode: Translator = {
  client: 'claude-code',
  hearsBeforeTool: true,
  ownFolders(home) {
    const folder = process.env.CLAUDE_CONFIG_DIR || `${home}/.claude`
    return [`${folder}/plans`, `${folder}/projects/*/memory`, `${folder}/agent-memory`]
  },
  read(payload) {
    const event = withOrigin(readClaudeOccasion(payload), payload)
    return event && { ...event, inNativePlanMode: payload.permission_mode === 'plan' }
  },
  write: writeReply,
}
