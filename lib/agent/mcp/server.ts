import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js'
import { z } from 'zod'
import { type ActgateError, isActgateError } from '@/lib/domain/errors'
import type { Language } from '@/lib/domain/language'
import { SWITCH_MODE_DESCRIPTION, SWITCH_MODE_DESCRIPTION_ZH } from '@/lib/domain/mindsets'
import { planTemplate } from '@/lib/domain/plan/template'
import { MCP_TEXT } from '@/lib/i18n/catalogs/mcp'
import { translate } from '@/lib/i18n/translate'
import { version } from '@/package.json'
import { paragraphs, situation } from '../briefing/compose'
import type { ToolContext } from './context'
import { TOOL_INPUTS } from './inputs'
import type { ToolName } from './tool-name'
import { runIdFor, TOOLS, type ToolAnswer } from './tools'

export type { ToolContext } from './context'

/** A tool that works on the machine where `actgate mcp` runs, and so is not offered over HTTP. */
export interface LocalTool {
  name: string
  description: string
  inputSchema: z.ZodObject
  call(input: Record<string, unknown>, cancelled: AbortSignal): Promise<ToolAnswer>
}

interface LocalOptions {
  localTools?: readonly LocalTool[]
  /** How many seconds the client of this name lets one call last, if that is known. */
  patienceOf?(clientName: string, hearsOfProgress: boolean): number | undefined
  /** While this is false, no tool is listed. A server that exited instead would show as an error in the client. */
  isNeeded?(): boolean
  /** The conversation is in no gated repository, so the agent is not told to plan its work. */
  isIncidental?: boolean
}

const READ_ONLY_TOOLS: readonly ToolName[] = ['get_status', 'wait_for_review', 'switch_mode']

/**
 * The MCP server, over any way of calling the operations. It uses the SDK's plain `Server`, so that the
 * operations do the validating and a bad field gets the same words as over HTTP.
 */
export function createMcpServer(
  context: ToolContext,
  { localTools = [], patienceOf, isNeeded = () => true, isIncidental = false }: LocalOptions = {},
): Server {
  const server = new Server(
    { name: 'actgate', version },
    isIncidental
      ? { capabilities: { tools: { listChanged: true } } }
      : { capabilities: { tools: {} }, instructions: translate(MCP_TEXT, context.language, 'instructions') },
  )
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: isNeeded() ? [...listTools(context.language), ...localTools.map(listed)] : [],
  }))
  server.setRequestHandler(
    CallToolRequestSchema,
    ({ params: { name, arguments: input = {}, _meta } }, { signal, sendNotification }) => {
      const progressToken = _meta?.progressToken
      const keepAlive = async (): Promise<void> => {
        if (progressToken === undefined) return
        await sendNotification({
          method: 'notifications/progress',
          params: { progressToken, progress: Date.now() },
        })
      }
      const waitSeconds =
        context.waitSeconds ??
        patienceOf?.(server.getClientVersion()?.name ?? '', progressToken !== undefined)
      const local = localTools.find((tool) => tool.name === name)
      return local
        ? resultOf(context, name, input, () => local.call(input, signal))
        : callTool({ ...context, waitSeconds, call: { cancelled: signal, keepAlive } }, name, input)
    },
  )
  return server
}

export function listTools(language: Language): Tool[] {
  const names = Object.keys(TOOL_INPUTS) as ToolName[]
  return names.map((name) =>
    listed({ name, description: describeTool(name, language), inputSchema: TOOL_INPUTS[name] }),
  )
}

function describeTool(name: ToolName, language: Language): string {
  if (name !== 'switch_mode') return translate(MCP_TEXT, language, `descriptions.${name}`)
  // This one is published with the mindsets.
  return language === 'zh' ? SWITCH_MODE_DESCRIPTION_ZH : SWITCH_MODE_DESCRIPTION
}

function listed({ name, description, inputSchema }: Omit<LocalTool, 'call'>): Tool {
  const { $schema: _, ...schema } = z.toJSONSchema(inputSchema, { io: 'input' })
  const readOnlyHint = READ_ONLY_TOOLS.some((tool) => tool === name)
  return {
    name,
    description,
    inputSchema: schema as Tool['inputSchema'],
    annotations: { readOnlyHint, destructiveHint: false, openWorldHint: false },
  }
}

export async function callTool(
  context: ToolContext,
  name: string,
  input: Record<string, unknown>,
): Promise<CallToolResult> {
  if (!Object.hasOwn(TOOLS, name)) {
    throw new McpError(
      ErrorCode.InvalidParams,
      `There is no tool ${name}. The tools are: ${Object.keys(TOOLS).join(', ')}.`,
    )
  }
  return resultOf(context, name, input, () => TOOLS[name as ToolName](context, input as never))
}

async function resultOf(
  context: ToolContext,
  name: string,
  input: Record<string, unknown>,
  call: () => Promise<ToolAnswer>,
): Promise<CallToolResult> {
  try {
    const { text, data } = await call()
    return { content: [{ type: 'text', text }], structuredContent: data }
  } catch (error) {
    if (!isActgateError(error)) {
      throw error
    }
    const { code, details } = error
    const updates = name === 'switch_mode' ? '' : await explanationOfRefusal(context, input, error)
    const message = paragraphs(error.message, updates)
    return {
      isError: true,
      content: [{ type: 'text', text: `${code}: ${message}` }],
      structuredContent: { error: { code, message, details } },
    }
  }
}

/** Text to add to a refusal. The cause is often an event that has not been delivered to the agent yet, such as a Stop. */
async function explanationOfRefusal(
  context: ToolContext,
  input: Record<string, unknown>,
  { code, message }: ActgateError,
): Promise<string> {
  if (code === 'unavailable') {
    return ''
  }
  try {
    const id = await runIdFor(context, input)
    const { text, run } = await context.perform('getBriefing', { id, detail: 'news' })
    const needsNextStep = code === 'act_required' && !message.endsWith(planTemplate(run.project.language))
    return text || (needsNextStep ? situation(run) : '')
  } catch {
    // The explanation is optional, so the refusal is sent without it.
    return ''
  }
}
