// Each client's own model configuration, and its names for the tools. Nothing here knows about hooks.
import type { ClientName } from '@/cli/agents/clients'
import type { ToolUse } from '../model/wires'

export interface TestClient {
  /** Files for the home folder. */
  home(model: string, repository: string): Record<string, string | object>
  env(model: string): Record<string, string>
  /** Headless, and allowed to edit and run commands, so that every refusal is the gate's. */
  command: string[]
  read(path: string): ToolUse
  write(path: string): ToolUse
  shell(command: string): ToolUse
  actgate(tool: string, input?: object): ToolUse
  subagent?(prompt: string): ToolUse
}

const CONTENT = 'written\n'
const OPENCODE_PACKAGES = { dependencies: { '@opencode-ai/plugin': '*' } }

export const CLIENTS: Record<ClientName, TestClient> = {
  'claude-code': {
    home: () => ({ '.claude.json': { hasCompletedOnboarding: true } }),
    env: (model) => ({
      ANTHROPIC_BASE_URL: model,
      ANTHROPIC_API_KEY: 'dummy',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    }),
    command: ['claude', '--allowedTools', 'Bash', '--permission-mode', 'acceptEdits', '-p'],
    read: (file_path) => ({ name: 'Read', input: { file_path } }),
    write: (file_path) => ({ name: 'Write', input: { file_path, content: CONTENT } }),
    shell: (command) => ({ name: 'Bash', input: { command } }),
    actgate: (tool, input = {}) => ({ name: `mcp__actgate__${tool}`, input }),
    subagent: (prompt) => ({
      name: 'Agent',
      input: { prompt, description: 'Sample', subagent_type: 'general-purpose', run_in_background: false },
    }),
  },
  codex: {
    home: (model) => ({
      '.codex/config.toml': `model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false

[features]
plugins = false
apps = false
daemon_auto_start = false

[model_providers.scripted]
name = "scripted"
base_url = "${model}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
`,
    }),
    env: () => ({ SCRIPTED_KEY: 'dummy' }),
    command: ['codex', 'exec', '--sandbox', 'workspace-write'],
    read: (path) => ({ name: 'exec_command', input: { cmd: `cat ${JSON.stringify(path)}` } }),
    write: (path) => ({
      name: 'apply_patch',
      input: `*** Begin Patch\n*** Add File: ${path}\n+${CONTENT}*** End Patch\n`,
    }),
    shell: (cmd) => ({ name: 'exec_command', input: { cmd } }),
    actgate: (name, input = {}) => ({ name, namespace: 'mcp__actgate', input }),
    subagent: (message) => ({ name: 'spawn_agent', namespace: 'multi_agent_v1', input: { message } }),
  },
  opencode: {
    home: (model) => ({
      '.config/opencode/opencode.json': {
        model: 'scripted/model',
        provider: {
          scripted: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${model}/v1`, apiKey: 'dummy' },
            models: { model: {} },
          },
        },
      },
      // Without these it spends over a minute trying to download its plugin types.
      '.config/opencode/package.json': OPENCODE_PACKAGES,
      '.config/opencode/package-lock.json': { packages: { '': OPENCODE_PACKAGES } },
      '.config/opencode/node_modules/.keep': '',
    }),
    env: () => ({
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    }),
    command: ['opencode', 'run'],
    read: (filePath) => ({ name: 'read', input: { filePath } }),
    write: (filePath) => ({ name: 'write', input: { filePath, content: CONTENT } }),
    shell: (command) => ({ name: 'bash', input: { command, description: 'Sample' } }),
    actgate: (tool, input = {}) => ({ name: `actgate_${tool}`, input }),
  },
  'gemini-cli': {
    home: (_model, repository) => ({
      '.gemini/settings.json': {
        model: { name: 'gemini-2.5-pro' },
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
      },
      // It refuses to run headless anywhere else.
      '.gemini/trustedFolders.json': { [repository]: 'TRUST_PARENT' },
    }),
    env: (model) => ({
      GEMINI_API_KEY: 'dummy',
      GOOGLE_GEMINI_BASE_URL: model,
      GEMINI_CLI_NO_RELAUNCH: 'true',
    }),
    command: ['gemini', '--approval-mode', 'yolo', '-p'],
    read: (file_path) => ({ name: 'read_file', input: { file_path } }),
    write: (file_path) => ({ name: 'write_file', input: { file_path, content: CONTENT } }),
    shell: (command) => ({ name: 'run_shell_command', input: { command } }),
    actgate: (tool, input = {}) => ({ name: `mcp_actgate_${tool}`, input }),
  },
  dsh: {
    home: () => ({}),
    env: (model) => ({ DEEPSEEK_API_KEY: 'dummy', DEEPSEEK_BASE_URL: model, DSH_TELEMETRY_DISABLED: '1' }),
    command: ['dsh', '--profile', 'headless'],
    read: (file_path) => ({ name: 'read', input: { file_path } }),
    write: (file_path) => ({ name: 'write', input: { file_path, content: CONTENT } }),
    shell: (command) => ({ name: 'bash', input: { command, description: 'Sample' } }),
    actgate: (tool, input = {}) => ({ name: `mcp__actgate__${tool}`, input }),
  },
}

/** Those of these clients that this run of the tests has installed. */
export function installed(...names: ClientName[]) {
  return names.filter((name) => process.env.ACTGATE_TEST_AGENTS?.split(',').includes(name))
}
