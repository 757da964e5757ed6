import type { ClientFiles } from '../descriptor'

export const cursorFiles: ClientFiles = {
  folders: ['.cursor'],
  hookSettings: ['.cursor/hooks.json', '.cursor/hooks', '.cursor/mcp.json'],
}
