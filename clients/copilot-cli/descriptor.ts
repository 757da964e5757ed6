import type { ClientFiles } from '../descriptor'

export const copilotCliFiles: ClientFiles = {
  folders: ['.copilot'],
  hookSettings: [
    '.copilot/config.json',
    '.copilot/mcp-config.json',
    '.copilot/hooks',
    '.github/hooks',
    '.github/mcp.json',
    '.github/copilot/settings.json',
    '.github/copilot/settings.local.json',
  ],
}
