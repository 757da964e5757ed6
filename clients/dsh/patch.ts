import type { PluginOptions } from '@/cli/connect/hook-settings'

/** The Cordis patch that adds the plugin and the MCP server. `actgate` is the program and its first words. */
export function dshPatch(
  plugin: string,
  [command, ...words]: readonly [string, ...string[]],
  { ifConnected = false }: PluginOptions = {},
): string {
  return `- insert:
    - id: actgate
      name: ${JSON.stringify(plugin)}
      config:
        ifConnected: ${ifConnected}
    - id: actgate-mcp
      name: "@deepseek-ai/dsh-mcp-client"
      config:
        transport: stdio
        serverName: actgate
        command: ${JSON.stringify(command)}
        args: ${JSON.stringify([...words, 'mcp', ...(ifConnected ? ['--if-connected', 'dsh'] : [])])}
`
}
