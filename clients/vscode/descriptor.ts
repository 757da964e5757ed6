import type { ClientFiles } from '../descriptor'

export const vsCodeFiles: ClientFiles = {
  // Most of `.vscode` configures the editor and has nothing to do with agents.
  folders: [],
  hookSettings: ['.vscode/mcp.json'],
}
