import type { Client } from '@modelcontextprotocol/sdk/client/index.js'

/** Calls a tool, and gives its answer as plain values. */
export function toolCaller(client: Client) {
  return async (name: string, input: Record<string, unknown> = {}) => {
    const result = JSON.parse(JSON.stringify(await client.callTool({ name, arguments: input })))
    return {
      text: result.content[0].text as string,
      data: result.structuredContent,
      isError: result.isError === true,
    }
  }
}
